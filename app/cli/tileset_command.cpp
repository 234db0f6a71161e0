#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/edit/tileset_edits.h"
#include "core/format/palette_file.h"

namespace levelweft {
namespace {

Result<ExitStatus> addSheet(const Invocation& invocation) {
    if (!invocation.given.contains("tile-size")) {
        return fail("say how large a tile is, as in --tile-size 16");
    }
    const QString& sheet = invocation.arguments[0];
    const Values& values = invocation.values;
    const Result<Tileset> tileset = tilesetAt(sheet).and_then([&](const Tileset& whole) {
        return cut(whole, values.size("tile-size"), static_cast<int>(values.integer("margin")),
                   static_cast<int>(values.integer("spacing")));
    });
    if (!tileset) {
        return fail(tileset.error().in(sheet));
    }
    // A new palette starts from the one that applied here, which it will hide.
    return loadPalette(findPaletteFile(".")).and_then([&](Palette palette) {
        const QString name = addTileset(palette, *tileset);
        return savePalette(palette, palettePlaces(".").first()).map([&] {
            printResult(QString("palette.json: %1, from %2_0").arg(counted(tileset->count(), "tile"), name));
            return ExitStatus::Done;
        });
    });
}

const Registration<Command> tilesetRegistration([] {
    const Parameter size{.name = "tile-size",
                         .type = Parameter::Size,
                         .initial = "16x16",
                         .minimum = 1,
                         .maximum = longestTileSide,
                         .help = "A tile's pixels; for a folder, a cell's. It must be given."};
    const Parameter margin{
        .name = "margin", .initial = 0, .maximum = longestTileSide, .help = "Pixels before the first tile."};
    const Parameter spacing{
        .name = "spacing", .initial = 0, .maximum = longestTileSide, .help = "Pixels between tiles."};
    return Command{45,
                   "tileset",
                   {"SHEET.png"},
                   "Add a tilesheet, or a folder of pictures, to ./palette.json.",
                   {size, margin, spacing},
                   addSheet};
});

} // namespace
} // namespace levelweft
