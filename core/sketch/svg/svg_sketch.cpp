#include "core/sketch/svg/svg_sketch.h"

#include "core/sketch/svg/drawing_objects.h"

#include <QPainter>

#include <set>

namespace levelweft {
namespace {

using namespace svg;

/// To four significant digits, so that sizes which differ by an editor's rounding are the same.
double rounded(double size) {
    return QString::number(size, 'g', 4).toDouble();
}

/// The unit of a drawing that was made on a grid: the longest of its rectangles' short sides, or half of one,
/// that most sides are multiples of.
std::optional<double> gridUnitOf(const Drawing& drawing, double extent) {
    constexpr std::size_t enough = 1000;
    std::vector<double> sides;
    std::set<double, std::greater<>> candidates;
    for (auto shape = drawing.shapes.begin(); shape != drawing.shapes.end() && sides.size() < enough;
         ++shape) {
        if (shape->figure.isBox()) {
            const QSizeF size = shape->figure.bounds().size();
            const double shortSide = rounded(std::min(size.width(), size.height()));
            sides.insert(sides.end(), {size.width(), size.height()});
            candidates.insert({shortSide, shortSide / 2});
        }
    }
    for (const double unit : candidates) {
        const auto fitting = std::ranges::count_if(sides, [&](double side) {
            return side > unit / 2 && std::abs(std::remainder(side, unit)) < unit * 0.02;
        });
        if (fitting * 10 >= std::ssize(sides) * 9 && extent / unit >= 8 && extent / unit <= 2048) {
            return unit;
        }
    }
    return std::nullopt;
}

/// The median short side of the filled shapes.
double typicalThickness(const Drawing& drawing) {
    std::vector<double> sides;
    for (const Shape& shape : drawing.shapes) {
        if (const QSizeF size = shape.figure.bounds().size(); shape.figure.form != Form::Ellipse) {
            sides.push_back(std::min(size.width(), size.height()));
        }
    }
    const auto middle = sides.begin() + std::ssize(sides) / 2;
    std::ranges::nth_element(sides, middle);
    return sides.empty() ? std::numeric_limits<double>::infinity() : *middle;
}

class SvgSketch : public Sketch {
public:
    explicit SvgSketch(Drawing drawing) : drawing_(std::move(drawing)) {
        keys = drawing_.keys;
        page = drawing_.page.size();
        hints = drawing_.hints;
        notes = drawing_.notes;
    }

    bool isDrawing() const override { return true; }

    Result<RecipeOutput> objects(const Legend& legend, const SketchLayout& layout,
                                 const Progress& progress) const override {
        return objectsOf(drawing_, legend, layout, progress);
    }

    /// The drawing's own grid, or else a round number at which typical shapes show and the level is not huge.
    double likelyUnits() const override {
        const QRectF all = drawing_.page | drawing_.bounds();
        const double extent = std::clamp(std::max(all.width(), all.height()), 1e-3, 1e11);
        const double least = std::clamp(typicalThickness(drawing_) / 2, extent / 640, extent / 160);
        const double power = std::pow(10, std::floor(std::log10(least)));
        const double digit = least / power;
        return gridUnitOf(drawing_, extent)
            .value_or(rounded(power * (digit <= 1 ? 1 : (digit <= 2 ? 2 : (digit <= 5 ? 5 : 10)))));
    }

    /// The color of a first shape that covers the page. Without one, whatever is drawn is meant, white too.
    std::optional<std::size_t> likelyBackground() const override {
        if (drawing_.shapes.size() > 1 && drawing_.shapes.front().strokeWidth == 0) {
            const QRectF covered = drawing_.boundsOf(drawing_.shapes.front().figure) & drawing_.page;
            if (covered.width() * covered.height() > 0.9 * page.width() * page.height()) {
                return drawing_.shapes.front().color;
            }
        }
        return std::nullopt;
    }

    QImage picture(QSize size, std::optional<std::size_t> highlighted) const override {
        const QRectF all = drawing_.page | drawing_.bounds();
        const QSizeF fitted = all.isEmpty() ? QSizeF() : all.size().scaled(size, Qt::KeepAspectRatio);
        QImage image(fitted.toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        const double zoom = fitted.width() / all.width();
        const QTransform toPixels =
            QTransform::fromTranslate(-all.x(), -all.y()) * QTransform::fromScale(zoom, zoom);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        paintShapes(painter, toPixels, std::nullopt);
        if (highlighted) {
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(image.rect(), QColor(0, 0, 0, faintAlpha));
            painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
            paintShapes(painter, toPixels, static_cast<int>(*highlighted));
        }
        return image;
    }

private:
    bool hasKey(const Shape& shape, int key) const {
        int label = shape.label;
        while (label != none && drawing_.labels[label].key != key) {
            label = drawing_.labels[label].outer;
        }
        return shape.color == key || label != none;
    }

    void setClip(QPainter& painter, const QTransform& toPixels, int clip) const {
        painter.setClipping(false);
        for (; clip != none; clip = drawing_.clips[clip].outer) {
            const std::vector<Figure>& figures = drawing_.clips[clip].figures;
            QPainterPath area;
            for (const Figure& figure : figures) {
                area.addPath(figure.path());
            }
            area.setFillRule(figures.size() == 1 ? figures.front().outline.fillRule() : Qt::WindingFill);
            painter.setClipPath(toPixels.map(area),
                                painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
        }
    }

    void paintShapes(QPainter& painter, const QTransform& toPixels, std::optional<int> onlyKey) const {
        int clip = none;
        for (const Shape& shape : drawing_.shapes) {
            if (onlyKey && !hasKey(shape, *onlyKey)) {
                continue;
            }
            if (std::exchange(clip, shape.figure.clip) != shape.figure.clip) {
                setClip(painter, toPixels, clip);
            }
            painter.fillPath(toPixels.map(shape.figure.path()), QColor(keys[shape.color].color));
        }
        painter.setClipping(false);
    }

    Drawing drawing_;
};

} // namespace

Result<std::shared_ptr<const Sketch>> readSvgSketch(const QByteArray& bytes) {
    return readDrawing(bytes).map([](Drawing drawing) -> std::shared_ptr<const Sketch> {
        return std::make_shared<SvgSketch>(std::move(drawing));
    });
}

} // namespace levelweft
