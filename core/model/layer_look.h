#pragma once

#include <QJsonObject>
#include <QPointF>
#include <QRgb>

namespace levelweft {

/// How a layer is drawn. It moves no object and means nothing to the checker.
struct LayerLook {
    double opacity = 1;
    /// How far it is shifted along the working plane, in world units.
    QPointF offset;
    /// How fast it passes a moving camera along each axis: 1 with the level, 0 not at all.
    QPointF parallax{1, 1};
    /// Multiplies its colors.
    QRgb tint = 0xffffffff;
    /// Other members of its JSON entry, written back unchanged: those that this version does not know, and
    /// notes left by importers.
    QJsonObject extraJson;

    bool operator==(const LayerLook&) const = default;
};

} // namespace levelweft
