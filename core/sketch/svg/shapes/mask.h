#pragma once

#include "core/sketch/svg/shapes/geometry.h"

namespace levelweft::svg {

/// Reads plain masks: those made of a few opaque shapes, each of which fully shows or fully hides what is
/// under it. Figma writes its inside and outside strokes and its mask groups this way.
class Masks {
public:
    Masks(const Tree& tree, Styler& styler) : tree_(tree), styler_(styler) {}

    bool hasPlainMask(const Style& style) { return contentOf(style).has_value(); }
    /// What the plain mask of an element lets through, in the user space in which it has the bounds `box`.
    QPainterPath areaOf(const Style& style, const QRectF& box);

private:
    struct Walk;

    Node maskOf(const Style& style) const;
    const std::optional<QPainterPath>& contentOf(const Style& style);
    /// Adds `node` to the mask's area. Returns false when that makes the mask not plain.
    bool add(Node node, const Style& parent, const QTransform& outer, Walk& walk);

    const Tree& tree_;
    Styler& styler_;
    /// The visible area of each mask element; empty for a mask that is not plain.
    std::unordered_map<Node, std::optional<QPainterPath>> contents_;
};

/// The part of `figure` that is in `area`; empty when there is none.
std::optional<Figure> partIn(const Figure& figure, const QPainterPath& area);

} // namespace levelweft::svg
