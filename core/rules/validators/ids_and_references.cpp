#include "core/base/registry.h"
#include "core/edit/references.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void reportDoubledIds(const ObjectStore& objects, Problems& problems) {
    const IdTable table(objects);
    listProblems(problems, table.doubled, "ids are not unique", [&](ObjectId slot) {
        const QString id = idOf(objects[slot]);
        const ObjectId first = *table.find(id);
        return Problem{.code = "id-doubled",
                       .message = QString("%1 has id=%2, which %3 has already")
                                      .arg(objectPhrase(objects[slot]), id, objectPhrase(objects[first])),
                       .objects = {slot, first},
                       .fix = fieldFix("Give it a new id", slot, "id", newId())};
    });
}

void reportDanglingReferences(const Inspection& inspection, Problems& problems) {
    const ObjectStore& objects = inspection.level.objects;
    std::vector<Reference> dangling = referencesIn(objects, inspection.prefabs.palette());
    std::erase_if(dangling, [](const Reference& reference) { return reference.to.has_value(); });
    ObjectIds holders(dangling.size());
    std::ranges::transform(dangling, holders.begin(), &Reference::from);
    listProblems(problems, holders, "references dangle", [&, next = dangling.begin()](ObjectId slot) mutable {
        const Reference& reference = *next++;
        const Object& holder = objects[slot];
        const Object mended = withTargets(holder, inspection.prefabs[holder.prefab], [&](const QString& id) {
            return id == reference.id ? QString() : id;
        });
        return Problem{.code = "reference-dangling",
                       .message = QString("the %1 of %2 refers to nothing: no object has id=%3")
                                      .arg(reference.property, objectPhrase(holder), reference.id),
                       .objects = {slot},
                       .fix = fieldFix("Remove the reference", slot, reference.property,
                                       mended.fields.value(reference.property))};
    });
}

void inspectIdentities(const Inspection& inspection, Problems& problems) {
    reportDoubledIds(inspection.level.objects, problems);
    reportDanglingReferences(inspection, problems);
}

const Registration<Validator> registration([] { return Validator{94, inspectIdentities, true}; });

} // namespace
} // namespace levelweft
