#include "core/base/registry.h"
#include "core/edit/layer_edits.h"
#include "core/rules/proof/analysis.h"

#include <QSet>

namespace levelweft {
namespace {

/// An object as a key of a set. Keys are equal only if the objects are: the quick fix deletes what matches,
/// so an equal hash is not enough. The hash is stored to save reading the object on most comparisons.
struct ObjectKey {
    std::uint64_t hash = 0;
    const Object* object = nullptr;

    bool operator==(const ObjectKey& other) const { return hash == other.hash && *object == *other.object; }
    friend std::size_t qHash(const ObjectKey& key, std::size_t /*seed*/) { return key.hash; }
};

/// Each object that equals an earlier one.
ObjectIds repeatsIn(const ObjectStore& objects) {
    QSet<ObjectKey> seen;
    seen.reserve(static_cast<qsizetype>(objects.count()));
    ObjectIds repeats;
    objects.forEach([&](ObjectId id, const Object& object) {
        const qsizetype before = seen.size();
        seen.insert({object.hash(), &object});
        if (seen.size() == before) {
            repeats.push_back(id);
        }
    });
    return repeats;
}

/// An object that names its prefab's own layer is the same as one that names none.
Level withoutNeedlessLayers(Level level, const Palette& palette) {
    dropRedundantLayerFields(level, palette, level.objects.idsWhere([](const Object& object) {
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
