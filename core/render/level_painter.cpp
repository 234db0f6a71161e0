#include "core/render/level_painter.h"

#include "core/render/clear_image.h"
#include "core/render/object_marks.h"
#include "core/render/outline_painting.h"
#include "core/render/prefab_art.h"
#include "core/render/stage_painting.h"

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

QRgb multiplied(QRgb color, QRgb tint) {
    return qRgba(qRed(color) * qRed(tint) / 255, qGreen(color) * qGreen(tint) / 255,
                 qBlue(color) * qBlue(tint) / 255, qAlpha(color) * qAlpha(tint) / 255);
}

bool mayBeLarge(const Grid& grid, const Object& object) {
    return grid.isScaled(object) || object.fields.hasOutlineKey();
}

} // namespace

LevelPainter::LevelPainter(const Palette& palette, const LayerList& layers, const LayerStates& states,
                           PaintStyle style)
    : palette_(palette), order_(palette, layers), layerBlends_(layers.names.size() + 1), style_(style) {
    for (int rank = 0; rank < layers.names.size(); ++rank) {
        const LayerLook layer = layers.looks.value(layers.names[rank]);
        // A map color says what an object is, so no tint may change it.
        layerBlends_[rank] = {states.value(layers.names[rank]).visible ? layer.opacity : 0,
                              style == PaintStyle::Art ? layer.tint : noTint};
    }
}

QRgb LevelPainter::LayerBlend::of(QRgb color) const {
    if (opacity == 1 && tint == noTint) {
        return color;
    }
    const QRgb mixed = multiplied(qUnpremultiply(color), tint);
    return qPremultiply(
        qRgba(qRed(mixed), qGreen(mixed), qBlue(mixed), static_cast<int>(qAlpha(mixed) * opacity)));
}

LevelPainter::Look LevelPainter::makeLook(Name name) const {
    const Prefab prefab = palette_.describe(name);
    return {prefab, qPremultiply(style_ == PaintStyle::Art ? distantColor(prefab) : prefab.color()),
            prefab.art != "none" || prefab.hasPicture(),
            !prefab.hasPicture() &&
                QStringList{"tree", "grass", "flower"}.contains(prefab.art.section('-', 0, 0)),
            style_ == PaintStyle::Art && hasOwnSize(prefab) ? std::optional(ArtPainter::Art(prefab))
                                                            : std::nullopt};
}

ObjectIds LevelPainter::candidates(const Level& level, const SpatialIndex& index, const Area& area) {
    const Area reach = area.grown(overhangOf(level, palette_));
    return order_.whereDrawn(level.objects,
                             [&](QPointF shift) { return index.candidates(shifted(reach, -shift)); });
}

Area LevelPainter::areaOf(const Grid& grid, const Object& object) {
    const Look& seen = look(object.prefab);
    return shifted(seen.art && art_.overhangs(*seen.art) ? art_.areaOf(grid, object, *seen.art)
                                                         : grid.footprint(object),
                   order_.shifts()[order_.rankOf(object)]);
}

bool LevelPainter::changesBetween(Name prefab, qint64 from, qint64 to) {
    const Look& seen = look(prefab);
    const std::optional<TileOfSet>& tile = seen.prefab.tile;
    return seen.art && seen.art->isAnimated && tile &&
           tile->set.frameOf(tile->id, from) != tile->set.frameOf(tile->id, to);
}

void LevelPainter::paintImageLayers(QPainter& painter, const Viewport& view, const Level& level, int rank) {
    for (const ImageLayer& image : stage_.images) {
        if (order_.rankOf(image.layer) == rank && layerBlends_[rank].opacity > 0) {
            painter.setOpacity(layerBlends_[rank].opacity);
            paintImageLayer(painter, transformOf(view, rank), level, stage_, image, layerBlends_[rank].tint);
        }
    }
}

const QImage& LevelPainter::picture(const Look& look, QRgb tint, int size, int quarterTurns) {
    const std::pair key(
        quint64{look.prefab.name.number()} << 32 | static_cast<quint64>(size * 4 + quarterTurns), tint);
    if (const auto found = pictures_.constFind(key); found != pictures_.constEnd()) {
        return *found;
    }
    if (pictureBytes_ > mostPictureBytes) {
        pictures_.clear();
        pictureBytes_ = 0;
    }
    const QImage image = prefabImage(look.prefab, size).transformed(QTransform().rotate(quarterTurns * 90));
    pictureBytes_ += image.sizeInBytes();
    return *pictures_.insert(key, tintedPicture(image, tint));
}

void LevelPainter::paint(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                         const Selection& selection) {
    stage_ = style_ == PaintStyle::Art ? stageOf(level) : Stage();
    art_.setLevelPixels(stage_.cellPixels);
    if (ids.empty() && stage_.images.empty()) {
        return;
    }
    if (view.pixelsPerUnit * level.grid.cellSize < smallestPicture) {
        paintDots(image, view, level, ids, selection);
    } else {
        paintInOrder(image, view, level, withoutBuried(image, view, level, ids), selection, 0, mostLayers);
    }
}

void LevelPainter::paintDots(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                             const Selection& selection) {
    const Grid& grid = level.grid;
    const int width = image.width();
    const int height = image.height();
    std::vector<std::uint64_t> depths(static_cast<std::size_t>(width) * height);
    QImage dots = clearImage(image.size());
    auto* const pixels = reinterpret_cast<QRgb*>(dots.bits());
    const double half = view.pixelsPerUnit * grid.cellSize / 2;
    std::map<int, ObjectIds> largeByRank;
    for (const ImageLayer& layer : stage_.images) {
        largeByRank.try_emplace(order_.rankOf(layer.layer));
    }
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        const Look& seen = look(object.prefab);
        const std::uint64_t depth = order_.depthOf(grid, object, id);
        const int rank = DrawOrder::rankAt(depth);
        if (!seen.isDrawn || layerBlends_[rank].opacity == 0) {
            continue;
        }
        if (seen.art && !showsOutlines_ && art_.pictureFieldsOf(object.fields).isHidden) {
            continue;
        }
        if (mayBeLarge(grid, object) || (seen.art && art_.overhangs(*seen.art))) {
            if (const Area area = areaOf(grid, object);
                area.width() + area.height() > smallestPicture / view.pixelsPerUnit) {
                largeByRank[rank].push_back(id);
                continue;
            }
        }
        const QPointF center = view.toPixels(grid.pointOf(object.position) + order_.shifts()[rank]);
        const int left = pixelAt(center.x() - half);
        const int top = pixelAt(center.y() - half * view.stretch);
        const int right = std::min(std::max(pixelAt(center.x() + half), left + 1), width);
        const int bottom = std::min(std::max(pixelAt(center.y() + half * view.stretch), top + 1), height);
        const QRgb color = selection.contains(id) ? tinted(seen.color) : layerBlends_[rank].of(seen.color);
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
            if (DrawOrder::rankAt(depths[pixel]) < rank) {
                lowerPixels[pixel] = std::exchange(pixels[pixel], 0);
            }
        }
        QPainter(&image).drawImage(0, 0, lower);
        paintInOrder(image, view, level, large, selection, rank, rank);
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
        const QPointF place = view.toPixels(centerOf(level.grid, object)) / step + QPointF(3, 3);
        // Tiles are laid many deep on purpose, and show through each other.
        if (mayBeLarge(level.grid, object) || look(object.prefab).art) {
            kept.push_back(id);
        } else if (place.x() >= 0 && place.y() >= 0 && place.x() < columns && place.y() < rows &&
                   isShown(object)) {
            std::uint64_t& top = tops[static_cast<int>(place.y()) * columns + static_cast<int>(place.x())];
            top = std::max(top, order_.depthOf(level.grid, object, id));
        }
    }
    std::erase(tops, 0);
    std::ranges::transform(tops, std::back_inserter(kept), DrawOrder::idAt);
    return kept;
}

void LevelPainter::paintInOrder(QImage& image, const Viewport& view, const Level& level, const ObjectIds& ids,
                                const Selection& selection, int firstRank, int lastRank) {
    const Area visible = view.toWorld(QRectF(image.rect()).adjusted(-2, -2, 2, 2));
    std::vector<std::uint64_t> order;
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        if (isShown(object) && areaOf(level.grid, object).touches(visible)) {
            order.push_back(order_.depthOf(level.grid, object, id));
        }
    }
    std::ranges::sort(order);
    QPainter painter(&image);
    int nextRank = firstRank;
    const auto paintImagesUpTo = [&](int rank) {
        for (; !stage_.images.empty() && nextRank <= std::min<qsizetype>(rank, std::ssize(layerBlends_) - 1);
             ++nextRank) {
            paintImageLayers(painter, view, level, nextRank);
        }
    };
    for (const std::uint64_t entry : order) {
        paintImagesUpTo(DrawOrder::rankAt(entry));
        const ObjectId id = DrawOrder::idAt(entry);
        paintWhole(painter, view, level.grid, level.objects[id], selection.contains(id));
    }
    paintImagesUpTo(lastRank);
}

void LevelPainter::paintWhole(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                              bool selected) {
    const Look& seen = look(object.prefab);
    const Prefab& prefab = seen.prefab;
    std::optional<Outline> outline =
        object.fields.hasOutlineKey() ? shownOutline(object, prefab, grid) : std::nullopt;
    // Among tiles, a zone with a role and no look, such as a map's collision, must not cover the art.
    const bool isOnlyOutline =
        outline && (canBeMarkup(prefab) || (hasNoLook(prefab) && !palette_.tilesets.empty()));
    if (seen.art) {
        paintArt(painter, view, grid, object, *seen.art, selected);
    } else if (!isOnlyOutline) {
        paintObject(painter, view, grid, object, selected);
    }
    if (outline && showsOutlines_) {
        const int rank = order_.rankOf(object);
        outline->place *= QTransform::fromTranslate(order_.shifts()[rank].x(), order_.shifts()[rank].y());
        painter.setOpacity(layerBlends_[rank].opacity);
        paintOutline(painter, view, *outline,
                     selected ? selectionColor : multiplied(prefab.color(), layerBlends_[rank].tint),
                     selected);
    }
}

void LevelPainter::paintArt(QPainter& painter, const Viewport& view, const Grid& grid, const Object& object,
                            const ArtPainter::Art& art, bool selected) {
    const bool isHidden = art_.pictureFieldsOf(object.fields).isHidden;
    if (isHidden && !showsOutlines_) {
        return;
    }
    const int rank = order_.rankOf(object);
    painter.setOpacity(layerBlends_[rank].opacity * (isHidden ? 0.3 : 1));
    const QRectF box =
        art_.paint(painter, transformOf(view, rank), grid, object, art, layerBlends_[rank].tint);
    if (selected) {
        paintSelectionMark(painter, box, selectionColor);
    }
}

void LevelPainter::paintObject(QPainter& painter, const Viewport& view, const Grid& grid,
                               const Object& object, bool selected) {
    const Look& seen = look(object.prefab);
    const double cell = view.pixelsPerUnit * grid.cellSize;
    const QPointF center = view.toPixels(centerOf(grid, object));
    const LayerBlend& layerBlend = layerBlends_[order_.rankOf(object)];
    const bool staysUp =
        seen.isPlant && grid.plane == Plane::XZ && object.fields.scale().x == object.fields.scale().z;
    const double turn = staysUp ? 0 : wrappedDegrees(grid.turnOf(object));
    const int size = std::clamp(static_cast<int>(std::ceil(cell)), 4, largestPicture);
    const bool flat = style_ == PaintStyle::MapColors;
    const bool upright =
        !grid.isScaled(object) && std::fmod(turn, 90) == 0 && cell <= largestPicture && view.stretch == 1;
    painter.setOpacity(layerBlend.opacity);

    QRectF box;
    if (upright) {
        const QRect square(QPoint(pixelAt(center.x() - cell / 2), pixelAt(center.y() - cell / 2)),
                           QPoint(pixelAt(center.x() + cell / 2) - 1, pixelAt(center.y() + cell / 2) - 1));
        box = square;
        if (flat) {
            painter.fillRect(square, QColor(seen.prefab.color()));
        } else {
            painter.drawImage(square.topLeft(),
                              picture(seen, layerBlend.tint, size, static_cast<int>(turn) / 90));
        }
    } else {
        const QPointF scale = grid.pointOf(object.fields.scale());
        const auto extent = [&](double factor) { return std::clamp(std::abs(factor) * cell, 1.0, 1e7); };
        box = QRectF(-extent(scale.x()) / 2, -extent(scale.y()) / 2, extent(scale.x()), extent(scale.y()));
        const bool isTile = seen.prefab.role == Role::Solid || seen.prefab.role == Role::Floor;
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setTransform(
            QTransform().translate(center.x(), center.y()).scale(1, view.stretch).rotate(turn));
        if (flat || (cell < smallestPicture && isTile)) {
            painter.fillRect(box, QColor(flat ? seen.prefab.color()
                                              : multiplied(qUnpremultiply(seen.color), layerBlend.tint)));
        } else if (grid.isScaled(object) && isTile) {
            // A long wall is more bricks, not longer ones.
            painter.setBrushOrigin(box.topLeft());
            painter.fillRect(box, QBrush(picture(seen, layerBlend.tint, size, 0)));
        } else {
            // Sizes go by powers of two, so that a forest of different trees shares a few pictures.
            const auto drawn =
                static_cast<unsigned>(std::min<double>(std::max(box.width(), box.height()), largestPicture));
            painter.drawImage(
                box, picture(seen, layerBlend.tint,
                             grid.isScaled(object) ? static_cast<int>(std::bit_ceil(drawn)) : size, 0));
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
