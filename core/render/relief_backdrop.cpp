#include "core/base/registry.h"
#include "core/model/ground/field.h"
#include "core/render/level_picture.h"
#include "core/render/relief.h"

#include <QPainter>

#include <bit>

namespace levelweft {
namespace {

/// The samples under `area`, no more than about one to a pixel, on a lattice that neighboring areas share.
Lattice latticeUnder(const Area& area, double spacing, double pixelsPerUnit) {
    const double samplesPerPixel = std::clamp(1.4 / (pixelsPerUnit * spacing), 1.0, 1e6);
    const auto step = static_cast<int>(std::bit_floor(static_cast<unsigned>(samplesPerPixel)));
    const auto below = [&](double place) { return floorDivide(sampleBelow(place / spacing), step); };
    return {below(area.left) * step, below(area.bottom) * step,
            static_cast<int>(below(area.right) - below(area.left)) + 2,
            static_cast<int>(below(area.top) - below(area.bottom)) + 2, step};
}

void paint(QImage& image, const Viewport& view, const Level& level, const QString& levelPath) {
    const std::shared_ptr<const Ground> ground = groundOf(level, levelPath);
    const Area all = groundAreaOf(level);
    const QRectF shown = view.toPixels(all).intersected(QRectF(image.rect()));
    if (!ground || shown.isEmpty()) {
        return;
    }
    const Lattice lattice = latticeUnder(view.toWorld(shown), ground->spacing(), view.pixelsPerUnit);
    QImage samples(lattice.width, lattice.depth, QImage::Format_RGB32);
    QPainter assembler(&samples);
    for (const Lattice& piece : lattice.pieces()) {
        assembler.drawImage(static_cast<int>((piece.x - lattice.x) / lattice.step),
                            static_cast<int>((piece.z - lattice.z) / lattice.step),
                            reliefImage(*ground, ground->patch(piece), reliefOf(level)));
    }
    assembler.end();

    const QPointF first =
        QPointF(static_cast<double>(lattice.x), static_cast<double>(lattice.z)) * ground->spacing();
    const double size = lattice.step * ground->spacing() * view.pixelsPerUnit;
    const QPointF corner = view.toPixels(first);
    QPainter painter(&image);
    painter.setClipRect(shown.toRect());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform({size, 0, 0, -size, corner.x(), corner.y()});
    painter.drawImage(QPointF(-0.5, -0.5), samples);
}

const Registration<Backdrop> registration([] { return Backdrop{.area = groundAreaOf, .paint = paint}; });

} // namespace
} // namespace levelweft
