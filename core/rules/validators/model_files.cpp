#include "core/base/registry.h"
#include "core/model/meshes/model.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectModelFiles(const Inspection& inspection, Problems& problems) {
    if (std::ranges::all_of(inspection.prefabs.palette().prefabs, &ModelFile::isEmpty, &Prefab::model)) {
        return;
    }
    NameTable<bool> isSeen;
    inspection.level.objects.forEach([&](ObjectId id, const Object& object) {
        if (!std::exchange(isSeen[object.prefab], true)) {
            for (const QString& complaint : modelWarnings(inspection.prefabs[object.prefab])) {
                problems.push_back({Severity::Warning, "model-file", complaint, {id}});
            }
        }
    });
}

const Registration<Validator> registration([] { return Validator{93, inspectModelFiles}; });

} // namespace
} // namespace levelweft
