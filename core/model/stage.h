#pragma once

#include "core/model/layer_states.h"
#include "core/model/level.h"

#include <QSize>

namespace levelweft {

/// A picture that is drawn on one of a level's layers, under that layer's objects and with its look.
struct ImageLayer {
    QString layer;
    /// An absolute path.
    QString file;
    /// Where its top left corner lies on the working plane, in world units.
    QPointF corner;
    std::optional<QRgb> transparent;
    bool repeatsAcross = false;
    bool repeatsDown = false;

    bool operator==(const ImageLayer&) const = default;
};

/// What a level's picture has besides its objects. It is kept in the level's sections.
struct Stage {
    /// The level's size in cells, from the cell `corner` at its bottom left. Invalid when it has none.
    QSize size;
    Cell corner;
    /// How many pixels of any tile or image layer make a cell. If it is invalid, each tileset decides for
    /// itself.
    QSize cellPixels;
    std::optional<QRgb> background;
    /// How many cells the game's screen shows, for the editor's guide.
    QSize screen;
    /// Layers that pictures of the level and the playtest leave out.
    QStringList hiddenLayers;
    /// At most one for each layer, sorted by the layer's name.
    std::vector<ImageLayer> images;
    /// How many pixels of the last column and the bottom row of cells lie outside the level.
    QSize trim{0, 0};

    /// What `size` covers, less the `trim`; empty when there is none.
    Area area(const Grid& grid) const;
    /// Layer states in which the `hiddenLayers` are hidden.
    LayerStates layerStates() const;

    bool operator==(const Stage&) const = default;
};

Stage stageOf(const Level& level);
void setStage(Level& level, const Stage& stage);

} // namespace levelweft
