#include "core/sketch/svg/svg_sketch.h"

#include "core/sketch/svg/drawing_objects.h"
#include "core/sketch/svg/unit_guess.h"

#include <QPainter>

namespace levelweft {
namespace {

using namespace svg;

class SvgSketch : public Sketch {
public:
    explicit SvgSketch(Drawing drawing) : drawing_(std::move(drawing)) {
        edition = drawing_.edition;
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

    double likelyUnits() const override { return guessedUnits(drawing_); }

    /// The color of the first shape, if it covers the page. Otherwise there is no background, and even white
    /// is taken as drawn on purpose.
    std::optional<std::size_t> likelyBackground() const override {
        if (drawing_.shapes.size() > 1 && drawing_.shapes.front().strokeWidth == 0) {
            const QRectF covered = drawing_.boundsOf(drawing_.shapes.front().figure) & drawing_.page;
            if (covered.width() * covered.height() > 0.9 * page.width() * page.height()) {
                return drawing_.shapes.front().color;
            }
        }
        return std::nullopt;
    }

    QImage picture(QSize size, const std::vector<bool>& highlighted) const override {
        const QRectF all = drawing_.page | drawing_.bounds();
        const QSizeF fitted = all.isEmpty() ? QSizeF() : all.size().scaled(size, Qt::KeepAspectRatio);
        QImage image(fitted.toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        const double zoom = fitted.width() / all.width();
        const QTransform toPixels =
            QTransform::fromTranslate(-all.x(), -all.y()) * QTransform::fromScale(zoom, zoom);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        paintShapes(painter, toPixels, {});
        if (!highlighted.empty()) {
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(image.rect(), QColor(0, 0, 0, faintAlpha));
            painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
            paintShapes(painter, toPixels, highlighted);
        }
        return image;
    }

private:
    bool hasKey(const Shape& shape, const std::vector<bool>& wanted) const {
        int label = shape.label;
        while (label != none && !wanted[drawing_.labels[label].key]) {
            label = drawing_.labels[label].outer;
        }
        return wanted[shape.color] || label != none;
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

    void paintShapes(QPainter& painter, const QTransform& toPixels, const std::vector<bool>& onlyKeys) const {
        int clip = none;
        for (const Shape& shape : drawing_.shapes) {
            if (!onlyKeys.empty() && !hasKey(shape, onlyKeys)) {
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

Result<std::shared_ptr<const Sketch>> readSvgSketch(const QByteArray& bytes, SketchEdition edition) {
    return readDrawing(bytes, edition).map([](Drawing drawing) -> std::shared_ptr<const Sketch> {
        return std::make_shared<SvgSketch>(std::move(drawing));
    });
}

} // namespace levelweft
