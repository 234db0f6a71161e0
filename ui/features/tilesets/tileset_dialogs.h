#pragma once

#include "core/model/art/tileset.h"

#include <functional>

class QWidget;

namespace levelweft {

struct CuttingAnswer {
    std::optional<Tileset> tileset;
    /// The picture is to be imported as a sketch instead.
    bool isSketch = false;
};

/// Asks how to cut a sheet, over a preview.
CuttingAnswer askHowToCut(QWidget* parent, const Tileset& whole, bool mayBeSketch);

/// Shows the form for the listed tiles, and returns a function that applies the designer's changes to a tile;
/// null if they cancelled.
std::function<void(TileTraits&)> askAboutTiles(QWidget* parent, const Tileset& tileset,
                                               const QList<int>& ids);

} // namespace levelweft
