#pragma once

#include "core/edit/dressing/setup/sheet_layouts.h"

namespace levelweft {

/// How a sheet dresses some prefabs, which join each other.
struct SheetSetup {
    /// Spelled as `RuleTerm::what` is.
    QStringList prefabs;
    /// Cut into whole tiles. It need not be in the palette yet.
    Tileset sheet;
    /// With none, `joining` and `tiles` are a template that was filled in by hand.
    const SheetLayout* layout = nullptr;
    /// The column and row of the layout's top left tile.
    QPoint corner;

    Joining joining = Joining::Blob;
    /// By mask. Several are chosen among by chance. A mask that has none borrows those of the most like it.
    QMap<int, QList<int>> tiles;
};

/// The layer that the art of these prefabs is given.
QString artLayerFor(const QStringList& prefabs);

/// Adds the sheet to the palette, and rules that replace any on `layer`.
Result<> addSheetRules(Palette& palette, const SheetSetup& setup, const QString& layer);
/// What a set was made from, if that was a sheet which the palette still has.
std::optional<SheetSetup> sheetSetupOf(const RuleSet& set, const Palette& palette);

/// The tiles that a setup's layout gives each mask, as the start of a template.
QMap<int, QList<int>> tilesOfLayout(const SheetSetup& setup);

} // namespace levelweft
