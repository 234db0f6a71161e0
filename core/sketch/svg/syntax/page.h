#pragma once

#include "core/sketch/svg/syntax/tree.h"

#include <QTransform>

namespace levelweft::svg {

/// The page, as the root element describes it.
struct Page {
    /// What a viewer shows, in the root's user units. A side that the file leaves open is 0.
    QRectF area;
    /// What percentages refer to.
    QSizeF viewport;
    /// Scales the drawing vertically, when `preserveAspectRatio` lets it lose its proportions.
    QTransform stretch;

    /// `area` with any width or height that the file leaves open extended to `corner`.
    QRectF closedAt(QPointF corner) const;
};

Page pageOf(const Tree& tree);

} // namespace levelweft::svg
