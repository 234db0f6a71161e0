#include "core/base/registry.h"
#include "core/edit/references.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// The objects whose id has the same hash as another's. A table of only these is small even when every object
/// has an id.
ObjectIds objectsThatMayShareIds(const ObjectStore& objects) {
    using Hashed = std::vector<std::uint64_t>;
    const auto note = [](Hashed& found, ObjectId slot, const Object& object) {
        if (const QString id = idOf(object); !id.isEmpty()) {
            found.push_back(std::uint64_t{qHash(id)} << 32 | slot);
        }
    };
    Hashed hashed;
    for (const Hashed& part : objects.gather<Hashed>(note)) {
        hashed.insert(hashed.end(), part.begin(), part.end());
    }
    std::ranges::sort(hashed);
    const auto sharesHashWithNext = [&](std::size_t at) {
        return at + 1 < hashed.size() && hashed[at] >> 32 == hashed[at + 1] >> 32;
    };
    ObjectIds sharing;
    for (std::size_t at = 0; at < hashed.size(); ++at) {
        if (sharesHashWithNext(at) || (at > 0 && sharesHashWithNext(at - 1))) {
            sharing.push_back(static_cast<ObjectId>(hashed[at]));
        }
    }
    std::ranges::sort(sharing);
    return sharing;
}

void reportDoubledIds(const ObjectStore& objects, Problems& problems) {
    const IdTable table(objects, objectsThatMayShareIds(objects));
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
