#include "core/base/hash_set.h"
#include "core/base/registry.h"
#include "core/rules/analysis.h"

namespace levelweft {
namespace {

void inspect(const Inspection& inspection, Problems& problems) {
    const ObjectStore& objects = inspection.level.objects;
    HashSet seen(objects.count());
    ObjectIds repeats;
    objects.forEach([&](ObjectId id, const Object& object) {
        if (!seen.insert(object.hash())) {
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
