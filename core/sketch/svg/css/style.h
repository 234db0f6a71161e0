#pragma once

#include "core/sketch/svg/css/stylesheet.h"

#include <QRgb>
#include <QSizeF>

#include <map>

namespace levelweft::svg {

/// A value of `fill` or `stroke`.
struct Paint {
    /// Transparent for "none". With a `server`, this is the fallback color.
    QRgb color = 0;
    bool isCurrentColor = false;
    /// A gradient or a pattern.
    Node server = noNode;
};

/// The custom properties of an element, and those of the elements round it.
struct Variables {
    std::map<std::string, std::string, std::less<>> values;
    std::shared_ptr<const Variables> outer;
};

/// The properties that an element's children inherit.
struct InheritedStyle {
    Paint fill{0xff000000};
    Paint stroke;
    QRgb color = 0xff000000;
    double fillOpacity = 1;
    double strokeOpacity = 1;
    Qt::FillRule fillRule = Qt::WindingFill;
    Qt::FillRule clipRule = Qt::WindingFill;
    double strokeWidth = 1;
    double miterLimit = 4;
    /// The length of the first dash; 0 for a solid line.
    double dash = 0;
    Qt::PenCapStyle cap = Qt::FlatCap;
    Qt::PenJoinStyle join = Qt::SvgMiterJoin;
    double fontSize = 16;
    double rootFontSize = 16;
    bool isVisible = true;
    bool hasMarkers = false;
    /// What percentages refer to.
    QSizeF viewport;
    std::shared_ptr<const Variables> variables;

    /// 100% of a length that lies along neither axis.
    double diagonal() const;
};

/// The computed style of one element, limited to the properties that matter to a level.
struct Style : InheritedStyle {
    bool isDisplayed = true;
    bool overflows = false;
    bool isAlphaMask = false;
    bool hasFilter = false;
    bool transformsInOwnBox = false;
    double opacity = 1;
    Paint stopColor{0xff000000};
    std::string clipPath;
    std::string mask;
    std::string transform;
    std::string transformOrigin;

    bool hasMask() const { return !mask.empty(); }
};

/// Computes styles. An invalid value leaves the one of lower priority in force, as in CSS.
class Styler {
public:
    Styler(const Tree& tree, Skipped& skipped)
        : tree_(tree), skipped_(skipped), sheet_(tree, skipped), isNoted_(tree.size()) {}

    Style styleOf(Node node, const Style& parent);
    /// The style that an element inherits from its parents in the document, rather than from whatever refers
    /// to it. Clip paths and gradients inherit this way.
    Style styleInPlace(Node node, QSizeF viewport);
    /// The flat color of a paint: transparent when nothing is painted, and empty for a pattern without a
    /// fallback.
    std::optional<QRgb> colorOf(const Paint& paint, const Style& style);

private:
    QRgb firstStop(Node gradient);

    const Tree& tree_;
    Skipped& skipped_;
    Stylesheet sheet_;
    /// Flags the elements whose unsupported values have already been counted in `skipped_`.
    std::vector<bool> isNoted_;
    std::unordered_map<Node, QRgb> gradients_;
};

} // namespace levelweft::svg
