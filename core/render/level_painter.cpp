#include "core/render/level_painter.h"

#include "core/base/prefetch.h"
#include "core/render/clear_image.h"
#include "core/render/object_marks.h"
#include "core/render/prefab_art.h"

#include <QPainter>

#include <bit>
#include <cmath>
#include <map>

namespace levelweft {
namespace {

/// Below this many pixels a cell, a picture says no more than its color.
constexpr double smallestPicture = 5;
constexpr int largestPicture = 512;
constexpr qsizetype mostPictureBytes = 64 << 20;

QRgb tinted(QRgb color) {
    return 0xff000000 | (((color & 0xfefefe) >> 1) + ((LevelPainter::selectionColor & 0xfefefe) >> 1));
}

QRgb faded(QRgb color, double opacity) {
    return qPremultiply(
        qRgba(qRed(color), qGreen(color), qBlue(color), static_cast<int>(qAlpha(color) * opacity)));
}

/// The first pixel whose center is at or past `edge`, kept within a range that an int holds.
int pixelAt(double edge) {
    constexpr int far = 1 << 24;
    // Shifted to be positive, where truncating rounds down; this runs four times for every object.
    constexpr double shift = far + 0.5;
    const double shifted = std::clamp<double>(edge, -far, far) + shift;
    return static_cast<int>(shifted) - far;
}

} // namespace

LevelPainter::LevelPainter(const Palette& palette, LayerStates layers, PaintStyle style)
    : palette_(palette), layers_(std::move(layers)), style_(style) {}

const LevelPainter::Look& LevelPainter::learn(Name name) {
    const Prefab prefab = palette_.describe(name);
    const LayerState layer = layers_.value(prefab.layer);
    const bool shown = layer.visible && (prefab.art != "none" || !prefab.sprite.isEmpty());
    const QRgb color = style_ == PaintStyle::Art ? distantColor(prefab) : prefab.color();
    looks_.resize(std::max<std::size_t>(looks_.size(), name.number() + 1));
    looks_[name.number()] = std::make_shared<const Look>(
        Look{prefab, faded(color, layer.opacity), std::min(palette_.layerRank(prefab.layer), 254),
             shown ? layer.opacity : 0,
             prefab.sprite.isEmpty() &&
                 QStringList{"tree", "grass", "flower"}.contains(prefab.art.section('-', 0, 0))});
    return *looks_[name.number()];
}

const QImage& LevelPainter::picture(const Look& look, int size, int quarterTurns) {
    const quint64 key =
        quint64{look.prefab.name.number()} << 32 | static_cast<quint64>(size * 4 + quarterTurns);
    if (const auto found = pictures_.constFind(key); found != pictures_.constEnd()) {
        return *found;
    }
    if (pictureBytes_ > mostPictureBytes) {
        pictures_.clear();
        pictureBytes_ = 0;
    }
    const QImage image = prefabImage(look.prefab, size).transformed(QTransform().rotate(quarterTurns * 90));
    pictureBytes_ += image.sizeInBytes();
    return *pictures_.insert(key, image);
}

std::uint32_t LevelPainter::depthOf(const Grid& grid, const Object& object) {
    const auto bits = std::bit_cast<std::uint32_t>(grid.nearnessOf(object.position) + 0.0F);
    const std::uint32_t ordered = bits >> 31 ? ~bits : bits | 0x80000000;
    return static_cast<std::uint32_t>(look(object.prefab).rank + 1) << 24 | ordered >> 8;
}

void LevelPainter::paint(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                         const Selection& selection) {
    if (ids.empty()) {
        return;
    }
    if (view.pixelsPerUnit * level.grid.cellSize < smallestPicture) {
        paintDots(image, view, level, ids, selection);
    } else {
        paintInOrder(image, view, level, withoutBuried(image, view, level, ids), selection);
    }
}

void LevelPainter::paintDots(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                             const Selection& selection) {
    const Grid& grid = level.grid;
    const int width = image.width();
    const int height = image.height();
    // The slot breaks ties, so the picture does not depend on the order of `ids`.
    std::vector<std::uint64_t> depths(static_cast<std::size_t>(width) * height);
    QImage dots = clearImage(image.size());
    auto* const pixels = reinterpret_cast<QRgb*>(dots.bits());
    const double half = view.pixelsPerUnit * grid.cellSize / 2;
    std::map<int, ObjectIds> largeByRank;
    constexpr std::size_t lookAhead = 16;
    for (std::size_t at = 0; at < ids.size(); ++at) {
        prefetch(&level.objects[ids[std::min(at + lookAhead, ids.size() - 1)]]);
        const Object& object = level.objects[ids[at]];
        const Look& seen = look(object.prefab);
        if (seen.opacity == 0) {
            continue;
        }
        if (grid.isScaled(object) && grid.footprint(object).width() + grid.footprint(object).height() >
                                         smallestPicture / view.pixelsPerUnit) {
            largeByRank[seen.rank].push_back(ids[at]);
            continue;
        }
        const QPointF center = view.toPixels(grid.pointOf(object.position));
        const int left = pixelAt(center.x() - half);
        const int top = pixelAt(center.y() - half);
        const int right = std::min(std::max(pixelAt(center.x() + half), left + 1), width);
        const int bottom = std::min(std::max(pixelAt(center.y() + half), top + 1), height);
        const std::uint64_t depth = std::uint64_t{depthOf(grid, object)} << 32 | ids[at];
        const QRgb color = selection.contains(ids[at]) ? tinted(seen.color) : seen.color;
        for (int y = std::max(top, 0); y < bottom; ++y) {
            for (int x = std::max(left, 0); x < right; ++x) {
                const std::size_t pixel = static_cast<std::size_t>(y) * width + x;
                pixels[pixel] = depth > depths[pixel] ? color : pixels[pixel];
                depths[pixel] = std::max(depth, depths[pixel]);
            }
        }
    }
    // The dots of a lower layer go under the large objects, and the rest over them.
    for (const auto& [rank, large] : largeByRank) {
        QImage lower = clearImage(image.size());
        auto* const lowerPixels = reinterpret_cast<QRgb*>(lower.bits());
        for (std::size_t pixel = 0; pixel < depths.size(); ++pixel) {
            if (static_cast<int>(depths[pixel] >> 56) <= rank) {
                lowerPixels[pixel] = std::exchange(pixels[pixel], 0);
            }
        }
        QPainter(&image).drawImage(0, 0, lower);
        paintInOrder(image, view, level, large, selection);
    }
    QPainter(&image).drawImage(0, 0, dots);
}

/// Where objects are heaped many deep, keeps only the top one of each third of a cell.
ObjectIds LevelPainter::withoutBuried(const QImage& image, const Viewport& view, const Level& level,
                                      const ObjectIds& ids) {
    const double step = view.pixelsPerUnit * level.grid.cellSize / 3;
    const int columns = static_cast<int>(image.width() / step) + 7;
    const int rows = static_cast<int>(image.height() / step) + 7;
    if (std::ssize(ids) < columns * rows + 2000) {
        return ids;
    }
    std::vector<std::uint64_t> tops(static_cast<std::size_t>(columns) * rows);
    ObjectIds kept;
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        const QPointF place = view.toPixels(level.grid.pointOf(object.position)) / step + QPointF(3, 3);
        if (level.grid.isScaled(object)) {
            kept.push_back(id);
        } else if (place.x() >= 0 && place.y() >= 0 && place.x() < columns && place.y() < rows &&
                   look(object.prefab).opacity > 0) {
            std::uint64_t& top = tops[static_cast<int>(place.y()) * columns + static_cast<int>(place.x())];
            top = std::max(top, std::uint64_t{depthOf(level.grid, object)} << 32 | id);
        }
    }
    std::ranges::copy_if(tops, std::back_inserter(kept), [](std::uint64_t top) { return top != 0; });
    return kept;
}

void LevelPainter::paintInOrder(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                                const Selection& selection) {
    const Area visible = view.toWorld(QRectF(image.rect()).adjusted(-2, -2, 2, 2));
    std::vector<std::uint64_t> order;
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        if (look(object.prefab).opacity > 0 && level.grid.footprint(object).touches(visible)) {
            order.push_back(std::uint64_t{depthOf(level.grid, object)} << 32 | id);
        }
    }
    std::ranges::sort(order);
    QPainter painter(&image);
    for (const std::uint64_t entry : order) {
        const auto id = static_cast<ObjectId>(entry);
        paintObject(painter, view, level.grid, level.objects[id], selection.contains(id));
    }
}

void LevelPainter::paintObject(QPainter& painter, const Viewport& view, const Grid& grid,
                               const Object& object, bool selected) {
    const Look& seen = look(object.prefab);
    const double cell = view.pixelsPerUnit * grid.cellSize;
    const QPointF center = view.toPixels(grid.pointOf(object.position));
    const bool staysUp =
        seen.isPlant && grid.plane == Plane::XZ && object.fields.scale().x == object.fields.scale().z;
    const double turn = staysUp ? 0 : wrappedDegrees(grid.turnOf(object));
    const int size = std::clamp(static_cast<int>(std::ceil(cell)), 4, largestPicture);
    const bool flat = style_ == PaintStyle::MapColors;
    const bool upright = !grid.isScaled(object) && std::fmod(turn, 90) == 0 && cell <= largestPicture;
    painter.setOpacity(seen.opacity);

    QRectF box;
    if (upright) {
        const QRect square(QPoint(pixelAt(center.x() - cell / 2), pixelAt(center.y() - cell / 2)),
                           QPoint(pixelAt(center.x() + cell / 2) - 1, pixelAt(center.y() + cell / 2) - 1));
        box = square;
        if (flat) {
            painter.fillRect(square, QColor(seen.prefab.color()));
        } else {
            painter.drawImage(square.topLeft(), picture(seen, size, static_cast<int>(turn) / 90));
        }
    } else {
        const QPointF scale = grid.pointOf(object.fields.scale());
        const auto extent = [&](double factor) { return std::clamp(std::abs(factor) * cell, 1.0, 1e7); };
        box = QRectF(-extent(scale.x()) / 2, -extent(scale.y()) / 2, extent(scale.x()), extent(scale.y()));
        const bool isTile = seen.prefab.role == Role::Solid || seen.prefab.role == Role::Floor;
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setTransform(QTransform().translate(center.x(), center.y()).rotate(turn));
        if (flat || (cell < smallestPicture && isTile)) {
            painter.fillRect(box, QColor(flat ? seen.prefab.color() : qUnpremultiply(seen.color)));
        } else if (grid.isScaled(object) && isTile) {
            // A long wall is more bricks, not longer ones.
            painter.setBrushOrigin(box.topLeft());
            painter.fillRect(box, QBrush(picture(seen, size, 0)));
        } else {
            // Sizes go by powers of two, so that a forest of different trees shares a few pictures.
            const auto drawn =
                static_cast<unsigned>(std::min<double>(std::max(box.width(), box.height()), largestPicture));
            painter.drawImage(
                box, picture(seen, grid.isScaled(object) ? static_cast<int>(std::bit_ceil(drawn)) : size, 0));
        }
    }
    if (selected) {
        paintSelectionMark(painter, box, selectionColor);
    }
    if (!upright) {
        painter.resetTransform();
    }
    if (!flat) {
        paintObjectMarks(painter, center, cell, grid, object, seen.prefab);
    }
}

} // namespace levelweft
