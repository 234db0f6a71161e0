#include "core/base/hash_set.h"
#include "core/base/registry.h"
#include "core/rules/analysis.h"

namespace levelweft {
namespace {

void inspect(const Inspection& inspection, Problems& problems) {
    const ObjectStore& objects = inspection.level.objects;
    std::vector<std::uint64_t> hashes;
    hashes.reserve(objects.count());
    objects.forEach([&](ObjectId, const Object& object) { hashes.push_back(object.hash()); });
    const std::vector<bool> isRepeat = HashSet(hashes.size()).insert(hashes);
    ObjectIds repeats;
    std::size_t at = 0;
    objects.forEach([&](ObjectId id, const Object&) {
        if (isRepeat[at++]) {
            repeats.push_back(id);
        }
    });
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

const Registration<Validator> registration([] { return Validator{70, inspect}; });

} // namespace
} // namespace levelweft
