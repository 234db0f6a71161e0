#pragma once

#include "core/render/level_painter.h"

#include <functional>

namespace levelweft {

/// Something drawn under the objects wherever a level is pictured, such as terrain relief. Register one with
/// `Registration<Backdrop>`. `paint` is called on any thread, for a tile of the canvas or a whole picture.
struct Backdrop {
    int order = 0;
    /// The area that the backdrop covers in a level. Empty when the level does not have it.
    std::function<Area(const Level&)> area;
    /// `levelPath` is empty for a level that has not been saved.
    std::function<void(QImage& image, const Viewport&, const Level&, const QString& levelPath)> paint;
};

/// The box round the level's backdrops.
Area backdropArea(const Level& level);
/// Draws the level's background color, and over it the backdrops.
void paintBackdrops(QImage& image, const Viewport& view, const Level& level, const QString& levelPath);

/// The box round all that a picture of the level shows: its size, backdrops, image layers and objects.
Area pictureBounds(const Level& level, const Palette& palette, const LayerList& layers);

constexpr QRgb pictureBackground = 0xff1b1e24;

struct LevelPicture {
    QImage image;
    Viewport view;
};

/// The whole level, `longSide` pixels along its longer side.
LevelPicture renderLevel(const Level& level, const Palette& palette, int longSide,
                         const QString& levelPath = {}, QRgb background = pictureBackground);

} // namespace levelweft
