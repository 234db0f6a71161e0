#include "app/cli/application.h"
#include "app/cli/command.h"
#include "core/base/png.h"
#include "core/model/meshes/model.h"
#include "core/model/objects/outline.h"
#include "core/project/hand_edit_backup.h"
#include "core/project/safe_export.h"
#include "core/render/level_picture.h"
#include "core/render/native_picture.h"

namespace levelweft {
namespace {

bool showsText(const Level& level, const Palette& palette) {
    PrefabTable prefabs(palette);
    const ObjectIds outlined =
        level.objects.idsWhere([](const Object& object) { return object.fields.hasOutlineKey(); });
    return std::ranges::any_of(outlined, [&](ObjectId id) {
        const auto outline = shownOutline(level.objects[id], prefabs[level.objects[id].prefab], level.grid);
        return outline && !outline->text.isEmpty();
    });
}

Result<ExitStatus> render(const Invocation& invocation) {
    const QString& output = invocation.arguments[1];
    if (!output.endsWith(".png", Qt::CaseInsensitive)) {
        return fail("the picture's name must end in .png", output);
    }
    const bool isNative = invocation.values.flag("native");
    if (isNative && invocation.given.contains("size")) {
        return fail("--native sets the picture's size, so it cannot go with --size");
    }
    FormatOptions options{.originalText = OriginalText::Drop};
    return readInput(invocation, invocation.arguments[0], options)
        .and_then([&](const Level& level) -> Result<ExitStatus> {
            if (const Result<> checked = checkNothingDependsOn(output, level, options); !checked) {
                return fail(checked.error());
            }
            if (!isNative && showsText(level, options.palette)) {
                Application::loadFonts();
            }
            const int size = static_cast<int>(invocation.values.integer("size"));
            const Result<QImage> drawn =
                isNative ? renderNative(level, options.palette)
                         : renderLevel(level, options.palette, size, options.levelPath).image;
            if (!drawn) {
                return fail(drawn.error().in(invocation.arguments[0]));
            }
            printNotes(isNative ? QStringList() : modelNotes(level, options.palette));
            const QImage& image = *drawn;
            const auto write = [&] { return writeLargePng(image, output).map([] { return QStringList(); }); };
            return withExportBackup(output, write).map([&](const QStringList& notes) {
                printNotes(notes);
                printResult(
                    QString("%1: %2 x %3 pixels")
                        .arg(output, QString::number(image.width()), QString::number(image.height())));
                return ExitStatus::Done;
            });
        });
}

const Registration<Command> registration([] {
    const Parameter size{.name = "size",
                         .initial = 1024,
                         .minimum = 1,
                         .maximum = 8000,
                         .help = "Pixels along the longer side."};
    const Parameter native{.name = "native",
                           .type = Parameter::Flag,
                           .initial = false,
                           .help = "Only tiles, sprites and image layers, pixel for pixel, on transparency."};
    return Command{
        40,    "render", {"IN", "OUT.png"}, "Draw a picture of a level.", {size, native, paletteParameter()},
        render};
});

} // namespace
} // namespace levelweft
