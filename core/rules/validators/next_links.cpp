#include "core/base/registry.h"
#include "core/rules/next_level.h"
#include "core/rules/proof/analysis.h"

#include <QFileInfo>

namespace levelweft {
namespace {

void inspectNextLinks(const Inspection& inspection, Problems& problems) {
    ObjectIds broken = inspection.path.isEmpty() ? ObjectIds() : inspection.roles.exits;
    std::erase_if(broken, [&](ObjectId id) {
        const QString next = nextLevelPath(inspection.level.objects[id], inspection.path);
        return next.isEmpty() || QFileInfo(next).isFile();
    });
    listProblems(problems, broken, "exits lead nowhere", [&](ObjectId id) {
        const Object& exit = inspection.level.objects[id];
        const QuickFix unlink = fieldFix("Remove the link", id, "next", std::nullopt);
        return Problem{
            Severity::Warning,
            "next-missing",
            QString("the link next=%1 leads nowhere: there is no %2")
                .arg(*exit.fields.value("next"), QFileInfo(nextLevelPath(exit, inspection.path)).fileName()),
            {id},
            {},
            0,
            unlink};
    });
}

const Registration<Validator> registration([] { return Validator{90, inspectNextLinks}; });

} // namespace
} // namespace levelweft
