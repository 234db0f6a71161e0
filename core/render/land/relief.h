#pragma once

#include "core/model/ground/ground.h"

#include <QImage>

#include <array>

namespace levelweft {

/// What a picture of the ground shows.
enum class Relief { Shaded, Height, Slope, Splat };

/// The reliefs as the recipe file spells them, in the order of the enum.
const QStringList& reliefNames();
/// What the canvas and thumbnails show of the level's terrain.
Relief reliefOf(const Level& level);
void setRelief(Level& level, Relief relief);

/// The unit vector toward the sun, which lights the relief and the 3D view alike.
constexpr std::array<float, 3> towardSun = {-0.66F, 0.64F, -0.39F};
/// Red, green and blue: a cool sky and a warm sun.
constexpr std::array<float, 3> skyLight = {0.44F, 0.48F, 0.58F};
constexpr std::array<float, 3> sunLight = {0.80F, 0.75F, 0.60F};
constexpr QRgb waterColor = 0xff2f7fb0;

/// What `groundColors` adds to the colors of the layers.
struct GroundLook {
    bool lit = true;
    /// Whether flooded ground is shown through the water's surface.
    bool water = false;
    /// Whether steep ground is mottled too. Seen from the side, that would be drawn out into streaks.
    bool mottlesCliffs = true;
};

/// These give one opaque pixel per sample of the patch, with the top row at minimum Z.
QImage groundColors(const Ground& ground, const Patch& patch, GroundLook look);
/// The same, for a caller that already has the patch's splat.
QImage groundColors(const Ground& ground, const Patch& patch, const Splat& splat, GroundLook look);
QImage reliefImage(const Ground& ground, const Patch& patch, Relief relief);

} // namespace levelweft
