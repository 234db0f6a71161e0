#pragma once

#include "core/edit/dressing/setup/sheet_layouts.h"

namespace levelweft {

/// How a sheet dresses some prefabs, which join each other.
struct SheetSetup {
    /// Spelled as `RuleTerm::what` is.
    QStringList prefabs;
    /// Cut into whole tiles. It need not be in the palette yet.
    Tileset sheet;
    /// If this is null, `joining` and `tiles` are a template that was filled in by hand.
    const SheetLayout* layout = nullptr;
    /// The column and row of the layout's top left tile.
    QPoint corner;

    Joining joining = Joining::Blob;
    /// The tiles for each mask, of which one is chosen at random. A mask that has none uses those of the most
    /// similar mask.
    QMap<int, QList<int>> tiles;
};

/// The layer that the art of these prefabs is given.
QString artLayerFor(const QStringList& prefabs);

/// Adds the sheet to the palette, and rules that replace any on `layer`.
Result<> addSheetRules(Palette& palette, const SheetSetup& setup, const QString& layer);
/// The setup that a set was made from. Null unless it was made from a sheet that the palette still has.
std::optional<SheetSetup> sheetSetupOf(const RuleSet& set, const Palette& palette);

/// The tiles that a setup's layout gives each mask, as the start of a template.
QMap<int, QList<int>> tilesOfLayout(const SheetSetup& setup);

} // namespace levelweft
