#include "core/base/decimal.h"
#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

bool hasUnreadableScale(const Fields& fields) {
    const bool isPlainlySound =
        fields.view().find(',') == std::string_view::npos && fields.scale() != Vec3{1, 1, 1};
    if (isPlainlySound) {
        return false;
    }
    const auto entries = fields.entries();
    const auto scale = std::ranges::find(entries, "scale", &std::pair<QString, QString>::first);
    if (scale == entries.end()) {
        return false;
    }
    const auto areNumbers = [](const QString& text) {
        return std::ranges::all_of(text.split(' ', Qt::SkipEmptyParts), [](const QString& part) {
            return parseDecimal(part.toStdString()).has_value();
        });
    };
    // A decimal comma splits it into two fields, the second of which is bare numbers.
    const bool isSplit = scale + 1 != entries.end() && scale[1].second.isNull() && areNumbers(scale[1].first);
    const qsizetype count = scale->second.split(' ', Qt::SkipEmptyParts).size();
    return isSplit || !areNumbers(scale->second) || (count != 1 && count != 3);
}

void inspectScales(const Inspection& inspection, Problems& problems) {
    ObjectIds unreadable;
    Fields lastSound;
    inspection.level.objects.forEach([&](ObjectId id, const Object& object) {
        if (!object.fields.hasScaleKey() || object.fields == lastSound) {
            return;
        }
        if (hasUnreadableScale(object.fields)) {
            unreadable.push_back(id);
        } else {
            lastSound = object.fields;
        }
    });
    listProblems(problems, unreadable, "scales cannot be read", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "bad-scale",
                       objectPhrase(inspection.level.objects[id]) +
                           " has a scale that is not one or three numbers, such as scale=1.5 1 1",
                       {id}};
    });
}

const Registration<Validator> registration([] { return Validator{85, inspectScales, true}; });

} // namespace
} // namespace levelweft
