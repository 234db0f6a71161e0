#include "app/cli/command.h"
#include "core/base/words.h"
#include "core/edit/dressing/setup/sheet_rules.h"
#include "core/edit/dressing/setup/terrain_rules.h"
#include "core/edit/tileset_edits.h"
#include "core/format/palette_file.h"
#include "core/format/tmx/tilesets/terrain_sets.h"
#include "core/project/engines/art/game_art.h"

namespace levelweft {
namespace {

QStringList layoutNames() {
    QStringList names;
    std::ranges::transform(sheetLayouts(), std::back_inserter(names), &SheetLayout::name);
    return names;
}

// Each of these three returns what to print.

Result<QString> addTiles(Palette& palette, const Tileset& tileset) {
    return QString("%1, from %2_0").arg(counted(tileset.count(), "tile"), addTileset(palette, tileset));
}

Result<QString> addTilesWithRules(Palette& palette, const Tileset& tileset, const Values& values) {
    SheetSetup setup{values.list("auto"), tileset, findSheetLayout(values.text("layout")),
                     values.point("block")};
    if (!setup.layout) {
        const std::optional<LayoutGuess> guess = guessLayout(tileset, true);
        if (!guess) {
            return fail("its layout is not recognized; name it with --layout " + layoutNames().join('|'));
        }
        setup.layout = guess->layout;
        setup.corner = setup.corner.isNull() ? guess->corner : setup.corner;
    }
    const QString layer = artLayerFor(setup.prefabs);
    return addSheetRules(palette, setup, layer).map([&] {
        return QString("%1 dressed as %2, on the layer \"%3\"")
            .arg(listed(setup.prefabs), setup.layout->name, layer);
    });
}

Result<QString> addTerrains(Palette& palette, const Tileset& tileset) {
    return addTerrainRules(palette, tileset).map([](const std::vector<Name>& prefabs) {
        QStringList names;
        std::ranges::transform(prefabs, std::back_inserter(names), &Name::text);
        return "rules for the terrains " + listed(names, 8);
    });
}

Result<Tileset> tilesetNamedIn(const Invocation& invocation) {
    const QString& sheet = invocation.arguments[0];
    if (tmx::isTilesetFile(sheet)) {
        return tmx::readTilesetFile(sheet, Palette::builtIn());
    }
    if (!invocation.given.contains("tile-size")) {
        return fail("say how large a tile is, as in --tile-size 16");
    }
    const Values& values = invocation.values;
    return tilesetAt(sheet).and_then([&](const Tileset& whole) {
        return cut(whole, values.size("tile-size"), static_cast<int>(values.integer("margin")),
                   static_cast<int>(values.integer("spacing")));
    });
}

Result<ExitStatus> addSheet(const Invocation& invocation) {
    const QString& sheet = invocation.arguments[0];
    const Values& values = invocation.values;
    const bool addsRules = invocation.given.contains("auto");
    if (!addsRules && (invocation.given.contains("layout") || invocation.given.contains("block"))) {
        return fail("say which prefab the layout is for, as in --auto Wall");
    }
    const Result<Tileset> tileset = tilesetNamedIn(invocation);
    if (!tileset) {
        return fail(tileset.error().in(sheet));
    }
    // A new ./palette.json starts as a copy of the palette that applied here, since it will take that one's
    // place.
    return loadPalette(findPaletteFile(".")).and_then([&](Palette palette) -> Result<ExitStatus> {
        const Result<QString> added = addsRules ? addTilesWithRules(palette, *tileset, values)
                                      : hasTerrainSets(*tileset) ? addTerrains(palette, *tileset)
                                                                 : addTiles(palette, *tileset);
        if (!added) {
            return fail(added.error().in(sheet));
        }
        return savePalette(palette, palettePlaces(".").first()).map([&] {
            printNotes(renewGameArt("."));
            printResult("palette.json: " + *added);
            return ExitStatus::Done;
        });
    });
}

const Registration<Command> tilesetRegistration([] {
    const Parameter size{
        .name = "tile-size",
        .type = Parameter::Size,
        .initial = "16x16",
        .minimum = 1,
        .maximum = longestTileSide,
        .help = "A tile's pixels; for a folder, a cell's. It must be given, except for a Tiled tileset."};
    const Parameter margin{
        .name = "margin", .initial = 0, .maximum = longestTileSide, .help = "Pixels before the first tile."};
    const Parameter spacing{
        .name = "spacing", .initial = 0, .maximum = longestTileSide, .help = "Pixels between tiles."};
    const Parameter prefabs{.name = "auto",
                            .type = Parameter::List,
                            .help = "A prefab to dress in this sheet. Several join each other."};
    const Parameter layout{.name = "layout",
                           .type = Parameter::Choice,
                           .initial = "recognize",
                           .choices = QStringList("recognize") + layoutNames(),
                           .help = "How the tiles for --auto are arranged."};
    const Parameter block{.name = "block",
                          .type = Parameter::Point,
                          .initial = "0,0",
                          .maximum = 32768,
                          .help = "The column and row of the layout's first tile, in a larger sheet."};
    return Command{
        45,
        "tileset",
        {"SHEET.png"},
        "Add a tilesheet, a folder of pictures, or a Tiled tileset with its terrains, to ./palette.json.",
        {size, margin, spacing, prefabs, layout, block},
        addSheet};
});

} // namespace
} // namespace levelweft
