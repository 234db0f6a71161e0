#include "core/base/registry.h"
#include "core/model/objects/identity.h"
#include "core/rules/proof/analysis.h"

#include <QDir>
#include <QFileInfo>

#include <unordered_map>

namespace levelweft {
namespace {

/// A declared property with an invalid value.
struct Fault {
    const Property* property = nullptr;
    QString value;
    /// Why the value is invalid. Empty when it is well formed but names a file that does not exist.
    QString cause;
};

std::vector<Fault> faultsOf(const Object& object, const Inspection& inspection) {
    const auto isMissing = [&](const QString& file) {
        return !file.isEmpty() && !QFileInfo(inspection.path).dir().exists(file);
    };
    std::vector<Fault> faults;
    for (const Property& property : inspection.prefabs[object.prefab].properties) {
        const std::optional<QString> value = object.fields.value(property.name);
        if (const QString cause = value ? property.problemWith(*value) : QString(); !cause.isEmpty()) {
            faults.push_back({&property, *value, cause});
        } else if (value && property.valueType() == Property::File && !inspection.path.isEmpty() &&
                   std::ranges::any_of(property.itemsIn(*value), isMissing)) {
            faults.push_back({&property, *value, {}});
        }
    }
    return faults;
}

Problem problemOf(const Object& object, ObjectId id, const Fault& fault) {
    constexpr qsizetype longestShown = 60;
    const Property& property = *fault.property;
    const QString has =
        QString("%1 has %2=%3")
            .arg(objectPhrase(object), property.name, fault.value.left(longestShown).simplified());
    if (fault.cause.isEmpty()) {
        return {Severity::Warning, "file-missing", has + ", which is not there", {id}};
    }
    const std::optional<QString> corrected = property.corrected(fault.value);
    const QString label =
        corrected ? "Make it " + *corrected
                  : (property.initial.isEmpty() ? "Remove it" : "Use the default, " + property.initial);
    return {.severity = Severity::Error,
            .code = "bad-property",
            .message = QString("%1, but %2 %3").arg(has, property.name, fault.cause),
            .objects = {id},
            .fix = fieldFix(label, id, property.name, corrected)};
}

void inspectPropertyValues(const Inspection& inspection, Problems& problems) {
    const ObjectStore& objects = inspection.level.objects;
    ObjectIds ids =
        objectsWithProperties(objects, inspection.prefabs.palette(), [](const Property& property) {
            return property.valueType() != Property::Text && !holdsReferences(property);
        });
    // Most objects share a few sets of fields, and each of those is read once.
    std::unordered_map<std::uint64_t, bool> isSound;
    std::erase_if(ids, [&](ObjectId id) {
        const Object& object = objects[id];
        const auto [known, isNew] =
            isSound.try_emplace(std::uint64_t{object.prefab.number()} << 32 | object.fields.number());
        return known->second = isNew ? faultsOf(object, inspection).empty() : known->second;
    });
    // An object is listed once for each of its faults up to `mostListed`, and just once after that.
    ObjectIds listed;
    std::vector<Fault> faults;
    for (const ObjectId id : ids) {
        for (const Fault& fault :
             faults.size() <= mostListed ? faultsOf(objects[id], inspection) : std::vector<Fault>()) {
            faults.push_back(fault);
            listed.push_back(id);
        }
        if (faults.size() > mostListed && listed.back() != id) {
            listed.push_back(id);
        }
    }
    listProblems(
        problems, listed, "properties have faults",
        [&, fault = faults.begin()](ObjectId id) mutable { return problemOf(objects[id], id, *fault++); });
}

const Registration<Validator> registration([] { return Validator{92, inspectPropertyValues, true}; });

} // namespace
} // namespace levelweft
