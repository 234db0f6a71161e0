#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectBypassedDoors(const Inspection& inspection, Problems& problems) {
    listProblems(problems, inspection.analysis ? inspection.analysis->bypassedLocks() : ObjectIds(),
                 "doors can be walked round", [&](ObjectId id) {
                     return Problem{Severity::Warning,
                                    "door-bypassed",
                                    objectPhrase(inspection.level.objects[id]) + " can be walked round",
                                    {id}};
                 });
}

const Registration<Validator> registration([] { return Validator{50, inspectBypassedDoors}; });

} // namespace
} // namespace levelweft
