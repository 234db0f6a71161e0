#pragma once

#include "core/edit/dressing/setup/neighbor_masks.h"

namespace levelweft {

/// A usual way to arrange the tiles of one terrain in a block of a sheet.
struct SheetLayout {
    static constexpr int unused = -1;

    /// As the command line spells it.
    QString name;
    QString label;
    Joining joining = Joining::Blob;
    /// In tiles.
    QSize size;
    /// The mask of each tile, row by row.
    std::vector<int> masks;
    /// Each cell is put together from four quarter tiles, as RPG Maker does.
    bool usesQuarters = false;
};

const std::vector<SheetLayout>& sheetLayouts();
/// Null when there is none of that name.
const SheetLayout* findSheetLayout(const QString& name);

struct LayoutGuess {
    const SheetLayout* layout = nullptr;
    /// The sheet, with the tile size that suits the layout.
    Tileset sheet;
    /// The column and row of the block's top left tile.
    QPoint corner;
};

/// The layout that a sheet's shape suggests. Where it suits several, or has room for more than one block, the
/// edges of its tiles decide. With `isCut` its tile size is kept, and otherwise that is guessed too.
std::optional<LayoutGuess> guessLayout(const Tileset& sheet, bool isCut);

} // namespace levelweft
