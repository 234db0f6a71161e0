#include "core/base/parallel.h"
#include "core/base/recent.h"
#include "core/base/registry.h"
#include "core/model/ground/field.h"
#include "core/render/land/relief.h"
#include "core/render/level_picture.h"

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

/// A cache of pictures, with its capacity in bytes.
using RecentReliefs = Recent<QImage, 32 << 20>;

/// The relief of one piece. It is cached, since most changes to a recipe leave the ground as it was.
std::shared_ptr<const QImage> reliefOfPiece(const Lattice& piece, const Ground& ground, const Level& level) {
    const Relief relief = reliefOf(level);
    const QString key =
        textOf(piece) + ' ' + QString::number(static_cast<int>(relief)) + ' ' + ground.cacheKeyOver(piece);
    auto& recent = level.assets.part<RecentReliefs>();
    if (auto remembered = recent.find(key)) {
        return remembered;
    }
    const auto image = std::make_shared<const QImage>(reliefImage(ground, ground.patch(piece), relief));
    return recent.keep(key, image, image->sizeInBytes());
}

/// Pieces of about one size, so that even the few of a canvas tile keep every core busy.
std::vector<Lattice> evenPieces(const Lattice& lattice) {
    constexpr int longestSide = 100;
    const int columns = (lattice.width + longestSide - 1) / longestSide;
    const int rows = (lattice.depth + longestSide - 1) / longestSide;
    std::vector<Lattice> pieces;
    pieces.reserve(static_cast<std::size_t>(columns) * rows);
    for (int at = 0; at < columns * rows; ++at) {
        const auto columnOf = [&](int piece) { return lattice.width * piece / columns; };
        const auto rowOf = [&](int piece) { return lattice.depth * piece / rows; };
        const int column = columnOf(at % columns);
        const int row = rowOf(at / columns);
        pieces.push_back({lattice.xAt(column), lattice.zAt(row), columnOf(at % columns + 1) - column,
                          rowOf(at / columns + 1) - row, lattice.step});
    }
    return pieces;
}

/// The relief of a lattice, with one pixel per sample.
QImage reliefOver(const Lattice& lattice, const Ground& ground, const Level& level) {
    const std::vector<Lattice> pieces = evenPieces(lattice);
    std::vector<QImage> images(pieces.size());
    parallelFor(pieces.size(),
                [&](std::size_t index) { images[index] = *reliefOfPiece(pieces[index], ground, level); });
    QImage samples(lattice.width, lattice.depth, QImage::Format_RGB32);
    QPainter assembler(&samples);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        assembler.drawImage(static_cast<int>((pieces[index].x - lattice.x) / lattice.step),
                            static_cast<int>((pieces[index].z - lattice.z) / lattice.step), images[index]);
    }
    assembler.end();
    return samples;
}

void paint(QImage& image, const Viewport& view, const Level& level, const QString& levelPath) {
    const std::shared_ptr<const Ground> ground = groundOf(level, levelPath);
    const Area all = groundAreaOf(level);
    const QRectF shown = view.toPixels(all).intersected(QRectF(image.rect()));
    if (!ground || shown.isEmpty()) {
        return;
    }
    const Lattice lattice = latticeUnder(view.toWorld(shown), ground->spacing(), view.pixelsPerUnit);
    const QImage samples = reliefOver(lattice, *ground, level);
    const QPointF first =
        QPointF(static_cast<double>(lattice.x), static_cast<double>(lattice.z)) * ground->spacing();
    const double size = lattice.step * ground->spacing() * view.pixelsPerUnit;
    const QPointF corner = view.toPixels(first);
    QPainter painter(&image);
    painter.setClipRect(shown.toRect());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setTransform({size, 0, 0, -size * view.stretch, corner.x(), corner.y()});
    painter.drawImage(QPointF(-0.5, -0.5), samples);
}

const Registration<Backdrop> registration([] { return Backdrop{.area = groundAreaOf, .paint = paint}; });

} // namespace
} // namespace levelweft
