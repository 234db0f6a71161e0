#include "core/sketch/svg/shapes/mask.h"

#include "core/sketch/svg/syntax/scanner.h"
#include "core/sketch/svg/syntax/transform.h"

namespace levelweft::svg {
namespace {

/// Limits on a plain mask, since joining outlines takes time quadratic in their points.
constexpr int mostElements = 64;
constexpr int mostPoints = 4000;

using Operation = QPainterPath (QPainterPath::*)(const QPainterPath&) const;

/// Qt's set operations are tuned for pixels, so they work at a size of that order.
QPainterPath combined(const QPainterPath& one, Operation operation, const QPainterPath& other) {
    const QRectF box = one.boundingRect() | other.boundingRect();
    const double zoom = 1024 / std::max(box.width(), box.height());
    if (!std::isnormal(zoom)) {
        return {};
    }
    const QTransform enlarged =
        QTransform::fromTranslate(-box.x(), -box.y()) * QTransform::fromScale(zoom, zoom);
    return enlarged.inverted().map((enlarged.map(one).*operation)(enlarged.map(other)));
}

QTransform unitsOf(const QRectF& box) {
    return {box.width(), 0, 0, box.height(), box.x(), box.y()};
}

} // namespace

struct Masks::Walk {
    /// Whether opacity alone decides what shows, and not brightness too.
    bool isAlpha = false;
    QPainterPath area;
    int points = 0;

    /// Paints a path into the mask. Returns false when the paint is partly transparent, or the mask too
    /// complex.
    bool paint(const QPainterPath& path, QRgb color, double opacity) {
        constexpr int slack = 5;
        const double alpha = qAlpha(color) * opacity;
        const int brightness = isAlpha ? 255 : qGray(color);
        points += path.elementCount();
        if (alpha < slack) {
            return true;
        }
        if (alpha < 255 - slack || (brightness > slack && brightness < 255 - slack) || points > mostPoints) {
            return false;
        }
        area = combined(area, brightness > slack ? &QPainterPath::united : &QPainterPath::subtracted, path);
        return true;
    }
};

Node Masks::maskOf(const Style& style) const {
    const Node node = tree_.withId(linkedId(Scanner(style.mask).call().value_or(Call()).arguments));
    return node != noNode && tree_[node].tag == Tag::Mask ? node : noNode;
}

const std::optional<QPainterPath>& Masks::contentOf(const Style& style) {
    const Node mask = maskOf(style);
    const auto [content, isNew] = contents_.try_emplace(mask);
    if (isNew && mask != noNode && tree_[mask].end - mask <= mostElements) {
        const Style own = styler_.styleInPlace(mask, style.viewport);
        Walk walk{own.isAlphaMask};
        bool isPlain = !own.hasMask();
        tree_.forEachChild(mask, [&](Node child) { isPlain = isPlain && add(child, own, {}, walk); });
        content->second = isPlain ? std::optional(walk.area) : std::nullopt;
    }
    return content->second;
}

bool Masks::add(Node node, const Style& parent, const QTransform& outer, Walk& walk) {
    const Tag tag = tree_[node].tag;
    const Style style = styler_.styleOf(node, parent);
    if (!isGraphic(tag) || !style.isDisplayed) {
        return true;
    }
    if (style.hasMask() || style.hasFilter || !style.clipPath.empty() || style.fill.server != noNode ||
        style.stroke.server != noNode || style.opacity < 1) {
        return false;
    }
    const QTransform transform = transformOf(style) * outer;
    if (!isShape(tag)) {
        // Only a shape is followed from a `use`, so no cycle can form.
        const Node target = tag == Tag::Use ? tree_.target(node) : noNode;
        if (target != noNode && isShape(tree_[target].tag)) {
            const QPointF shift = Lengths{tree_, node, style}.point("x", "y");
            return add(target, style, QTransform::fromTranslate(shift.x(), shift.y()) * transform, walk);
        }
        bool isPlain = tag == Tag::Group;
        tree_.forEachChild(node,
                           [&](Node child) { isPlain = isPlain && add(child, style, transform, walk); });
        return isPlain;
    }
    const std::optional<Geometry> geometry =
        isPath(tag) ? pathGeometryOf(tree_, node) : geometryOf({tree_, node, style});
    if (!geometry || !style.isVisible) {
        return true;
    }
    const auto paint = [&](const Figure& figure, const Paint& with, double opacity) {
        return walk.paint(transform.map(figure.path()), styler_.colorOf(with, style).value_or(0), opacity);
    };
    const bool isStroked = style.strokeWidth > 0 && styler_.colorOf(style.stroke, style) != 0U;
    return paint(geometry->filled(style.fillRule), style.fill, style.fillOpacity) &&
           (!isStroked ||
            paint(geometry->stroked(geometry->stroke(style)), style.stroke, style.strokeOpacity));
}

QPainterPath Masks::areaOf(const Style& style, const QRectF& box) {
    const Node mask = maskOf(style);
    const bool contentFollowsBox = tree_.text(mask, "maskContentUnits") == "objectBoundingBox";
    const QPainterPath area = (contentFollowsBox ? unitsOf(box) : QTransform()).map(*contentOf(style));

    const bool regionFollowsBox = tree_.text(mask, "maskUnits") != "userSpaceOnUse";
    const QSizeF whole = regionFollowsBox ? QSizeF(1, 1) : style.viewport;
    const auto length = [&](std::string_view name, double side, double share) {
        return Lengths{tree_, mask, style}.of(name, side).value_or(side * share);
    };
    const QRectF stated(length("x", whole.width(), -0.1), length("y", whole.height(), -0.1),
                        length("width", whole.width(), 1.2), length("height", whole.height(), 1.2));
    const QRectF region = regionFollowsBox ? unitsOf(box).mapRect(stated) : stated;
    if (region.isEmpty() || region.contains(area.boundingRect())) {
        return region.isEmpty() ? QPainterPath() : area;
    }
    return combined(area, &QPainterPath::intersected, Figure::filling(Form::Rectangle, region).path());
}

std::optional<Figure> partIn(const Figure& figure, const QPainterPath& area) {
    if (area.contains(figure.bounds())) {
        return figure;
    }
    const QPainterPath part = combined(figure.path(), &QPainterPath::intersected, area);
    if (!enclosesArea(part)) {
        return std::nullopt;
    }
    // What is left of a circle is still one object.
    return figure.form == Form::Ellipse ? figure.withOutline(part)
                                        : Figure{.clip = figure.clip, .outline = part};
}

} // namespace levelweft::svg
