#include "core/base/hash_set.h"
#include "core/base/registry.h"
#include "core/edit/layer_edits.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// Each object that equals an earlier one.
ObjectIds repeatsIn(const ObjectStore& objects) {
    // A sieve finds the few that may be repeats, so that only those need an exact set.
    HashSieve seen(objects.count());
    HashSieve suspected(objects.count() / 4);
    objects.forEach([&](ObjectId, const Object& object) {
        if (const std::uint64_t hash = object.hash(); !seen.insert(hash)) {
            suspected.insert(hash);
        }
    });
    ObjectIds ids =
        objects.idsWhere([&](const Object& object) { return suspected.mayContain(object.hash()); });
    HashSet exact;
    std::erase_if(ids, [&](ObjectId id) { return exact.insert(objects[id].hash()); });
    return ids;
}

/// An object that names its prefab's own layer is the same as one that names none.
Level withoutNeedlessLayers(Level level, const Palette& palette) {
    dropNeedlessLayers(level, palette, level.objects.idsWhere([](const Object& object) {
        return !object.fields.layer().isEmpty();
    }));
    return level;
}

void inspectDuplicates(const Inspection& inspection, Problems& problems) {
    const ObjectStore& objects = inspection.level.objects;
    const ObjectIds repeats =
        repeatsIn(withoutNeedlessLayers(inspection.level, inspection.prefabs.palette()).objects);
    const QuickFix fix =
        removalFix(repeats.size() == 1 ? "Remove the duplicate" : "Remove all duplicates", repeats);
    const auto shared = std::make_shared<const QuickFix>(fix);
    listProblems(problems, repeats, "duplicates", [&](ObjectId id) {
        return Problem{Severity::Warning,
                       "duplicate",
                       objectPhrase(objects[id]) + " is a duplicate",
                       {id},
                       {},
                       0,
                       QuickFix{fix.label, [shared](Level& level) { shared->apply(level); }}};
    });
}

const Registration<Validator> registration([] { return Validator{70, inspectDuplicates, true}; });

} // namespace
} // namespace levelweft
