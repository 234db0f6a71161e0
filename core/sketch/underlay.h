#pragma once

#include "core/model/level.h"

#include <QImage>

namespace levelweft {

/// The section of a level that holds the values of `underlayParameters`.
constexpr const char* underlayKey = "underlay";

/// The settings of the picture that a designer traces over.
const Parameters& underlayParameters();
Values underlayOf(const Level& level);
/// Values without a file remove the underlay.
void setUnderlay(Level& level, const Values& values);

struct UnderlayPicture {
    QImage image;
    /// In the file's pixels or user units.
    QSizeF page;
    /// How many pixels or user units make a cell, unless the designer says otherwise.
    double likelyUnits = 1;
    /// Whether its pixels should stay sharp when it is enlarged.
    bool isPixelArt = false;

    /// Where the picture lies in `level`. A sketch that the level links lies exactly under its objects.
    Area areaIn(const Level& level) const;
};

/// Loads any PNG, BMP, GIF or SVG, photographs too. No file that an SVG refers to is opened.
Result<UnderlayPicture> loadUnderlay(const QString& path);

} // namespace levelweft
