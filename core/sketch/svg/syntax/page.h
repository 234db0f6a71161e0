#pragma once

#include "core/sketch/svg/syntax/tree.h"

#include <QTransform>

namespace levelweft::svg {

/// What the root element says about the sheet that the drawing is on.
struct Page {
    /// What a viewer shows, in the root's user units. A side that the file leaves open is 0.
    QRectF area;
    /// What percentages refer to.
    QSizeF viewport;
    /// Squeezes the drawing upright, when `preserveAspectRatio` lets it lose its proportions.
    QTransform stretch;

    /// `area` with its open sides reaching to `corner`.
    QRectF closedAt(QPointF corner) const;
};

Page pageOf(const Tree& tree);

} // namespace levelweft::svg
