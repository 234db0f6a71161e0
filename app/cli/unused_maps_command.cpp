#include "app/cli/command.h"
#include "core/format/terrain/unused_maps.h"

namespace levelweft {
namespace {

Result<ExitStatus> listUnusedMaps(const Invocation& invocation) {
    return unusedMapFolders(invocation.arguments[0]).map([](const QStringList& folders) {
        std::ranges::for_each(folders, printResult);
        return ExitStatus::Done;
    });
}

const Registration<Command> registration([] {
    return Command{120,     "unused-maps",
                   {"DIR"}, "List the folders of terrain maps in or below DIR that no level there uses.",
                   {},      listUnusedMaps};
});

} // namespace
} // namespace levelweft
