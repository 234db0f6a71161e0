#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/format/palette_file.h"
#include "core/project/engines/art/game_art.h"
#include "core/project/models/model_kit.h"

#include <QDir>

namespace levelweft {
namespace {

Result<ExitStatus> addModelFiles(const Invocation& invocation) {
    const QString folder = QDir::currentPath();
    const auto copied = [&](const ModelKit& kit) -> Result<ModelKit> {
        printNotes(kit.notes);
        const QString target = copyFolderOf(kit, folder);
        if (target.isEmpty() || invocation.values.flag("no-copy")) {
            return kit;
        }
        printNotes({"The models are copied to " + QDir(folder).relativeFilePath(target) + '.'});
        return copyIntoProject(kit, folder);
    };
    // A new ./palette.json starts as a copy of the palette that applied here, since it will take that one's
    // place.
    return loadPalette(findPaletteFile(folder)).and_then([&](Palette palette) {
        return surveyModels(invocation.arguments, folder).and_then(copied).and_then([&](const ModelKit& kit) {
            const std::vector<Name> names = addModels(palette, kit, folder);
            return savePalette(palette, palettePlaces(folder).first()).map([&] {
                printNotes(renewGameArt(folder));
                printResult(QString("palette.json: %1; suggested cell size %2")
                                .arg(counted(std::ssize(names), "model"), QString::number(kit.cellSize)));
                return ExitStatus::Done;
            });
        });
    });
}

const Registration<Command> registration([] {
    const Parameter noCopy{.name = "no-copy",
                           .type = Parameter::Flag,
                           .initial = false,
                           .help = "Use models from outside the project where they are."};
    return Command{47,          "models",
                   {"PATH..."}, "Add glTF, GLB, OBJ and FBX files, or folders of them, to ./palette.json.",
                   {noCopy},    addModelFiles};
});

} // namespace
} // namespace levelweft
