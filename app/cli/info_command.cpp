#include "app/cli/command.h"
#include "core/base/decimal.h"
#include "core/base/json.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/layers.h"
#include "core/model/level_settings.h"

#include <QJsonArray>

namespace levelweft {
namespace {

QJsonObject boundsJson(const Level& level) {
    constexpr float far = std::numeric_limits<float>::max();
    Vec3 low{far, far, far};
    Vec3 high{-far, -far, -far};
    level.objects.forEach([&](ObjectId, const Object& object) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], object.position[axis]);
            high[axis] = std::max(high[axis], object.position[axis]);
        }
    });
    const auto json = [](Vec3 point) {
        return QJsonArray{exactValue(point.x), exactValue(point.y), exactValue(point.z)};
    };
    return {{"min", json(low)}, {"max", json(high)}};
}

QJsonObject describe(const Level& level, const Palette& palette) {
    QJsonObject prefabs;
    for (const auto& [name, count] : prefabCounts(level)) {
        prefabs[name.text()] = static_cast<qint64>(count);
    }
    QJsonArray recipes;
    for (const auto& state : level.recipes) {
        recipes += QJsonObject{{"name", state->name}, {"kind", state->kind}};
    }
    if (isDressed(level)) {
        recipes += QJsonObject{{"name", dressingRecipeName}, {"kind", dressingRecipeName}};
    }
    return {{"title", level.title},
            {"objects", static_cast<qint64>(level.objects.count())},
            {"prefabs", prefabs},
            {"layers", QJsonArray::fromStringList(layersOf(level, palette).names)},
            {"plane", planeNames()[static_cast<int>(level.grid.plane)]},
            {"cellSize", level.grid.cellSize},
            {"movement", movementNames()[static_cast<int>(movementOf(level, palette))]},
            {"recipe", recipes.isEmpty() ? QJsonValue() : recipes.first().toObject().value("kind")},
            {"recipes", recipes},
            {"bounds", level.objects.isEmpty() ? QJsonValue() : boundsJson(level)}};
}

void printFacts(const QJsonObject& facts) {
    for (const char* key : {"title", "plane", "cellSize", "movement", "recipe", "objects"}) {
        if (const QJsonArray recipes = facts["recipes"].toArray(); key == QLatin1StringView("recipe")) {
            for (const QJsonValue recipe : recipes) {
                const QString name =
                    recipe["name"] == recipe["kind"] ? QString() : ' ' + recipe["name"].toString();
                printResult(QString(key).leftJustified(10) + recipe["kind"].toString() + name);
            }
            continue;
        }
        if (const QString text = valueText(facts[key]); !text.isEmpty()) {
            printResult(QString(key).leftJustified(10) + text);
        }
    }
    const QJsonObject prefabs = facts["prefabs"].toObject();
    for (const QString& name : prefabs.keys()) {
        printResult(valueText(prefabs[name]).rightJustified(9) + ' ' + name);
    }
}

Result<ExitStatus> info(const Invocation& invocation) {
    FormatOptions options{.originalText = OriginalText::Drop};
    return readInput(invocation, invocation.arguments[0], options).map([&](const Level& level) {
        const QJsonObject facts = describe(level, options.palette);
        if (invocation.values.flag("json")) {
            printResult(QString::fromUtf8(lineOrientedJson(facts).trimmed()));
        } else {
            printFacts(facts);
        }
        return ExitStatus::Done;
    });
}

const Registration<Command> registration([] {
    return Command{20,
                   "info",
                   {"FILE"},
                   "Count a level's objects, and show its plane, cell size and movement.",
                   {jsonParameter(), paletteParameter()},
                   info};
});

} // namespace
} // namespace levelweft
