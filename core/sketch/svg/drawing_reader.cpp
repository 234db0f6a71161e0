#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/sketch/svg/drawing_keys.h"
#include "core/sketch/svg/shapes/mask.h"
#include "core/sketch/svg/shapes/path_store.h"
#include "core/sketch/svg/syntax/basic_shape.h"
#include "core/sketch/svg/syntax/expansion.h"
#include "core/sketch/svg/syntax/page.h"
#include "core/sketch/svg/syntax/scanner.h"
#include "core/sketch/svg/syntax/transform.h"

#include <QScopedValueRollback>

namespace levelweft::svg {
namespace {

/// Paint fainter than this cannot be seen.
constexpr double leastOpacity = 0.01;
/// Past this, copies of long paths would take hours.
constexpr std::int64_t mostPathPoints = 100'000'000;
constexpr std::size_t strokesAtOnce = 1024;

/// The state that an element inherits from its ancestors.
struct Context {
    /// From the element's user space to the page.
    QTransform transform;
    int clip = none;
    int label = none;
    double opacity = 1;
    /// While a <clipPath> is read: the clip to which shapes are added, instead of being drawn.
    int clipBeingBuilt = none;
    /// The <use> element that refers directly to this element, if any.
    Node useNode = noNode;
};

/// Walks the tree as a renderer would. Each `draw` function returns the bounding box of what it drew.
class DrawingReader {
public:
    DrawingReader(const Tree& tree, SketchEdition edition)
        : tree_(tree), styler_(tree, skipped_), drawing_{edition}, keys_(tree, drawing_), paths_(tree),
          masks_(tree, styler_), active_(tree.size()) {}

    Result<Drawing> read() {
        const Page page = pageOf(tree_);
        draw(0, {{.viewport = page.viewport}}, {page.stretch});
        outlineStrokes();
        if (problem_) {
            return fail(*problem_);
        }
        drawing_.page = page.area.isEmpty() ? page.closedAt(drawing_.bounds().bottomRight()) : page.area;
        drawing_.hints = SketchHints::from(textOf(tree_.text(0, hintsAttribute)));
        for (const auto& [noun, count] : skipped_) {
            drawing_.notes += "Skipped " + counted(count, noun) + '.';
        }
        return std::move(drawing_);
    }

private:
    bool withinLimits() {
        if (depth_ > 2 * limits::svgNesting) {
            problem_ = nestedTooDeeply();
        } else if (++elements_ > mostDrawnElements || figures_ > limits::svgShapes) {
            problem_ = tooManyShapes();
        } else if (pathPoints_ > mostPathPoints) {
            problem_ = Error{"the drawing passes the limit of 100 million path points"};
        }
        return !problem_;
    }

    bool isDrawn(Node node, const Context& context) const {
        const Tag tag = tree_[node].tag;
        if (context.clipBeingBuilt != none) {
            return tag >= Tag::Text || (tag == Tag::Use && context.useNode == noNode);
        }
        return isGraphic(tag) || (tag == Tag::Symbol && context.useNode != noNode);
    }

    QRectF draw(Node node, const Style& parent, Context context) {
        if (!withinLimits() || !isDrawn(node, context) || !meetsConditions(tree_, node)) {
            return {};
        }
        const Tag tag = tree_[node].tag;
        const Style style = styler_.styleOf(node, parent);
        if (!style.isDisplayed && tag != Tag::Symbol) {
            return {};
        }
        const bool isMasked = style.hasMask() && drawing_.edition > SketchEdition::First &&
                              context.clipBeingBuilt == none && masks_.hasPlainMask(style);
        noteSkipped(tag, style, isMasked);
        const std::optional<Geometry> geometry = isShape(tag) ? geometryAt(node, style) : std::nullopt;
        const std::optional<QRectF> ownBox =
            geometry ? std::optional(geometry->figure.bounds()) : std::nullopt;
        const QTransform own = (tag == Tag::Use ? shiftOf(node, style) : QTransform()) *
                               (tag == Tag::Symbol ? QTransform() : transformOf(style, ownBox));
        context.transform = own * context.transform;
        context.opacity *= style.opacity;
        context.label =
            node == 0 || context.clipBeingBuilt != none ? none : keys_.labelsOf(node, context.label);
        // A clip's units may be relative to the box of what it clips, so its figures are added after the
        // contents.
        const int maskClip = isMasked && !geometry ? newClip(context.clip) : none;
        context.clip = maskClip == none ? context.clip : maskClip;
        const bool isClipped = hasClip(style);
        context.clip = isClipped ? newClip(context.clip) : context.clip;

        const QScopedValueRollback deeper(depth_, depth_ + 1);
        if (geometry && style.isVisible) {
            addShape(node, *geometry, style, context, isMasked);
        }
        const QRectF box = ownBox ? *ownBox : drawContents(node, style, context);
        if (isClipped) {
            fillClip(context.clip, style, box, context.transform);
        }
        if (maskClip != none) {
            addToClip(maskClip, {.outline = masks_.areaOf(style, box)}, context.transform);
        }
        return own.mapRect(box);
    }

    QTransform shiftOf(Node use, const Style& style) const {
        const QPointF shift = Lengths{tree_, use, style}.point("x", "y");
        return QTransform::fromTranslate(shift.x(), shift.y());
    }

    void noteSkipped(Tag tag, const Style& style, bool isMasked) {
        const auto note = [&](bool applies, const char* noun) {
            if (applies) {
                ++skipped_[noun];
            }
        };
        note(tag == Tag::Text, "text element");
        note(tag == Tag::Image, "image");
        note(style.hasMask() && !isMasked, "mask");
        note(style.hasFilter, "filter");
        note(style.hasMarkers && tag >= Tag::Line, "line marker");
    }

    QRectF drawContents(Node node, const Style& style, Context context) {
        const Node useNode = std::exchange(context.useNode, noNode);
        switch (tree_[node].tag) {
        case Tag::Use:
            return drawUse(node, style, context);
        case Tag::Switch: {
            const Node child = chosenChild(tree_, node);
            return child == noNode ? QRectF() : draw(child, style, context);
        }
        case Tag::Svg:
        case Tag::Symbol:
            return node == 0 ? drawChildren(node, style, context)
                             : drawViewport(node, useNode, style, context);
        case Tag::Group:
            return drawChildren(node, style, context);
        default:
            return {};
        }
    }

    QRectF drawChildren(Node node, const Style& style, const Context& context) {
        QRectF box;
        tree_.forEachChild(node, [&](Node child) { box |= draw(child, style, context); });
        return box;
    }

    QRectF drawUse(Node node, const Style& style, Context context) {
        const Node target = tree_.target(node);
        if (target == noNode || active_[target] || tree_.encloses(target, node)) {
            ++skipped_[target == noNode ? "missing or external <use> target" : "<use> cycle"];
            return {};
        }
        context.useNode = node;
        active_[target] = true;
        const QRectF box = draw(target, style, context);
        active_[target] = false;
        return box;
    }

    QRectF drawViewport(Node node, Node useNode, Style style, Context context) {
        const Lengths own{tree_, node, style};
        const auto side = [&](std::string_view name, double whole) {
            const auto given =
                useNode == noNode ? std::nullopt : Lengths{tree_, useNode, style}.of(name, whole);
            return given.value_or(own.of(name, whole).value_or(whole));
        };
        const QRectF viewport(own.point("x", "y"), QSizeF(side("width", style.viewport.width()),
                                                          side("height", style.viewport.height())));
        if (viewport.isEmpty()) {
            return {};
        }
        // As in common renderers, a nested <svg> that states no size is not clipped.
        const auto states = [&](Node element) {
            return element != noNode &&
                   (tree_.attribute(element, "width") || tree_.attribute(element, "height"));
        };
        if (!style.overflows && (tree_[node].tag == Tag::Symbol || states(node) || states(useNode))) {
            context.clip = newClip(context.clip);
            addToClip(context.clip, Figure::filling(Form::Rectangle, viewport), context.transform);
        }
        const QRectF viewBox =
            parseViewBox(tree_.text(node, "viewBox")).value_or(QRectF({}, viewport.size()));
        const QTransform fit = viewBoxTransform(viewBox, viewport, tree_.text(node, "preserveAspectRatio"));
        style.viewport = viewBox.size();
        context.transform = fit * context.transform;
        return fit.mapRect(drawChildren(node, style, context));
    }

    std::optional<Geometry> geometryAt(Node node, const Style& style) {
        return isPath(tree_[node].tag) ? paths_.geometryAt(node) : geometryOf({tree_, node, style});
    }

    std::optional<QRgb> visibleColor(const Paint& paint, double opacity, const Style& style) {
        const std::optional<QRgb> color = styler_.colorOf(paint, style);
        if (!color) {
            ++skipped_["pattern"];
        }
        return color && qAlpha(*color) * opacity >= 255 * leastOpacity ? std::optional(*color | 0xff000000)
                                                                       : std::nullopt;
    }

    /// Moves the figure to the page. False when nothing of it is left there.
    bool placeOnPage(Figure& figure, const QTransform& transform) {
        figure.place *= transform;
        figure.cacheBounds();
        ++figures_;
        pathPoints_ += figure.outline.elementCount();
        const QTransform& place = figure.place;
        const double size = std::abs(place.m11()) + std::abs(place.m12()) + std::abs(place.m21()) +
                            std::abs(place.m22()) + std::abs(place.dx()) + std::abs(place.dy());
        return size < 1e60 && place.determinant() != 0 &&
               (figure.form != Form::Other || !figure.outline.isEmpty());
    }

    void addShape(Node node, const Geometry& geometry, const Style& style, const Context& context,
                  bool isMasked) {
        if (context.clipBeingBuilt != none) {
            Figure figure = geometry.filled(style.clipRule);
            figure.clip = context.clip;
            addToClip(context.clipBeingBuilt, figure, context.transform);
            return;
        }
        Shape shape{.label = context.label};
        std::optional<Stroke> waiting;
        std::optional<QRgb> color = visibleColor(style.fill, context.opacity * style.fillOpacity, style);
        if (color && geometry.hasArea) {
            shape.figure = geometry.filled(style.fillRule);
        } else if (color = visibleColor(style.stroke, context.opacity * style.strokeOpacity, style);
                   color && style.strokeWidth > 0) {
            const double zoom = std::sqrt(std::abs(context.transform.determinant()));
            Stroke stroke = geometry.stroke(style);
            if (geometry.figure.form != Form::Ellipse && !isMasked && stroke.surelyShows()) {
                // The line stands in for the outline until `outlineStrokes`.
                shape.figure = {.place = stroke.place, .outline = stroke.line};
                waiting = std::move(stroke);
            } else {
                shape.figure = geometry.stroked(stroke);
            }
            shape.strokeWidth = style.strokeWidth * zoom;
            shape.dash = style.dash * zoom;
        } else {
            return;
        }
        // A masked shape is intersected exactly: a clip samples cell centers, and would drop a thin stroke
        // along the mask's edge.
        if (isMasked) {
            const QPainterPath area = masks_.areaOf(style, geometry.figure.bounds());
            pathPoints_ += area.elementCount();
            shape.figure = partIn(shape.figure, area).value_or(Figure());
        }
        shape.figure.clip = context.clip;
        if (placeOnPage(shape.figure, context.transform)) {
            keys_.describe(shape, node, *color);
            if (waiting) {
                strokes_.emplace_back(drawing_.shapes.size(), std::move(*waiting));
            }
            drawing_.shapes.push_back(std::move(shape));
        }
        // A long path is outlined at once, so that the limit on points is kept.
        if (strokes_.size() >= strokesAtOnce ||
            (!strokes_.empty() && strokes_.back().second.line.elementCount() > 1000)) {
            outlineStrokes();
        }
    }

    void outlineStrokes() {
        parallelFor(strokes_.size(), [&](std::size_t at) {
            Figure& figure = drawing_.shapes[strokes_[at].first].figure;
            figure.outline = strokes_[at].second.outline();
            figure.cacheBounds();
        });
        for (const auto& [shape, stroke] : strokes_) {
            pathPoints_ += drawing_.shapes[shape].figure.outline.elementCount() - stroke.line.elementCount();
        }
        strokes_.clear();
    }

    Node clipPathOf(const Style& style) const {
        const Node node = tree_.withId(linkedId(Scanner(style.clipPath).call().value_or(Call()).arguments));
        return node != noNode && tree_[node].tag == Tag::ClipPath && !active_[node] ? node : noNode;
    }

    bool hasClip(const Style& style) const {
        return !style.clipPath.empty() && (clipPathOf(style) != noNode || basicShape(style, {}));
    }

    int newClip(int outer) {
        drawing_.clips.push_back({.outer = outer});
        ++figures_;
        return static_cast<int>(drawing_.clips.size()) - 1;
    }

    void addToClip(int clip, Figure figure, const QTransform& transform) {
        if (placeOnPage(figure, transform)) {
            drawing_.clips[clip].bounds |= figure.bounds();
            drawing_.clips[clip].figures.push_back(std::move(figure));
        }
    }

    /// `clipped` is the style of the element that asks for the clip, and `box` is in its user space.
    void fillClip(int clip, const Style& clipped, const QRectF& box, const QTransform& transform) {
        const Node node = clipPathOf(clipped);
        if (node == noNode) {
            addToClip(clip, basicShape(clipped, box).value_or(Figure()), transform);
            return;
        }
        const Style style = styler_.styleInPlace(node, clipped.viewport);
        const bool isRelative = tree_.text(node, "clipPathUnits") == "objectBoundingBox";
        const QTransform units =
            isRelative ? QTransform(box.width(), 0, 0, box.height(), box.x(), box.y()) : QTransform();
        const QScopedValueRollback deeper(depth_, depth_ + 1);
        active_[node] = true;
        drawChildren(node, style,
                     {.transform = units * transformOf(style) * transform, .clipBeingBuilt = clip});
        if (withinLimits() && hasClip(style)) {
            const int outer = newClip(drawing_.clips[clip].outer);
            drawing_.clips[clip].outer = outer;
            fillClip(outer, style, box, transform);
        }
        active_[node] = false;
    }

    const Tree& tree_;
    Skipped skipped_;
    Styler styler_;
    Drawing drawing_;
    DrawingKeys keys_;
    PathStore paths_;
    Masks masks_;
    /// The shapes, by number, whose strokes are still to be outlined on all threads.
    std::vector<std::pair<std::size_t, Stroke>> strokes_;
    /// Flags the targets of `use` and `clip-path` that are being drawn, to detect cycles.
    std::vector<bool> active_;
    std::optional<Error> problem_;
    int depth_ = 0;
    std::int64_t elements_ = 0;
    std::int64_t figures_ = 0;
    std::int64_t pathPoints_ = 0;
};

} // namespace

Result<Drawing> readDrawing(const QByteArray& bytes, SketchEdition edition) {
    return unpacked(bytes).and_then(Tree::read).and_then([&](const std::unique_ptr<const Tree>& tree) {
        return checkExpansion(*tree).and_then([&] { return DrawingReader(*tree, edition).read(); });
    });
}

} // namespace levelweft::svg
