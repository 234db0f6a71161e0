#include "ui/features/world/map_scene.h"

#include "core/base/segments.h"
#include "core/model/palette/world_map.h"

#include <QFileInfo>
#include <QSet>

#include <span>

namespace levelweft {
namespace {

constexpr double leastTilePixels = 8;
constexpr double leastPixelsForHandles = 48;
constexpr double stubPixels = 26;
/// More exits than this in one level are not shown.
constexpr std::size_t mostExitsShown = 64;
/// In cells, for a level whose card is still to come.
constexpr Area unknownArea{0, 0, 16, 12};

QStringList inOrderOfPlay(const LiveWorld& world) {
    const WorldStudy& study = *world.study();
    QStringList paths;
    for (const ProvedWorld& proved : study.worlds) {
        paths += study.pathsInWorldOf(proved.world[0].path);
    }
    const QSet<QString> present(world.paths().begin(), world.paths().end());
    paths.removeIf([&](const QString& path) { return !present.contains(path); });
    paths += world.paths();
    paths.removeDuplicates();
    return paths;
}

QPointF nearestIn(const QRectF& box, QPointF point) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

/// Where the line from `outside` to the middle of `box` enters it.
QPointF entryInto(const QRectF& box, QPointF outside) {
    const QPointF away = outside - box.center();
    const double times =
        std::max(std::abs(away.x()) * 2 / box.width(), std::abs(away.y()) * 2 / box.height());
    return box.center() + (times > 1 ? away / times : QPointF());
}

/// The index below `count` with the least distance; null if none is within `MapScene::reach`.
template <class Distance>
std::optional<int> nearestInReach(std::size_t count, const Distance& distanceOf) {
    std::optional<int> nearest;
    double least = MapScene::reach;
    for (int number = 0; number < static_cast<int>(count); ++number) {
        if (const double distance = distanceOf(number); distance <= least) {
            least = distance;
            nearest = number;
        }
    }
    return nearest;
}

} // namespace

MapScene::MapScene(const LiveWorld& world, LevelCards& cards) {
    if (!world.project()) {
        return;
    }
    const WorldStudy& study = *world.study();
    const QHash<QString, QPointF> stored = worldPlaces(world.project()->palette());
    const QString paletteFolder = world.project()->folder();
    const QStringList paths = inOrderOfPlay(world);
    tiles_.resize(paths.size());
    std::vector<MapPiece> pieces(paths.size());
    // The card that is asked for last is made first.
    for (int number = static_cast<int>(paths.size()) - 1; number >= 0; --number) {
        const QString& path = paths[number];
        const std::optional<WorldMember> member = study.memberAt(path);
        Tile& tile = tiles_[number] = {path, QFileInfo(path).completeBaseName(), cards.cardOf(path),
                                       cards.isCurrent(path),
                                       member && member->number == member->proved->world.start()};
        pieces[number].area = tile.ownArea = tile.card ? tile.card->area : unknownArea;
        if (const auto place = stored.constFind(worldKeyOf(path, paletteFolder));
            place != stored.constEnd()) {
            pieces[number].place = *place;
        }
        numbers_[path] = number;
    }
    const std::vector<QPointF> laidOut = layOutMap(pieces);
    for (int number = 0; number < std::ssize(tiles_); ++number) {
        tiles_[number].place = laidOut[number];
        addExits(study, number);
    }
}

void MapScene::addExits(const WorldStudy& study, int tile) {
    const std::shared_ptr<const LevelCard>& card = tiles_[tile].card;
    if (!card) {
        return;
    }
    const auto inCells = [](const Grid& grid, const Object& object) {
        return grid.pointOf(object.position) / grid.cellSize;
    };
    // The study knows of a new link before the card does.
    const std::shared_ptr<const WorldLevel> linked = study.entries.value(tiles_[tile].path).level;
    const std::vector<ExitLink>& links = linked ? linked->links.exits : card->exits;
    const Problems problems = study.worldContextOf(tiles_[tile].path).value_or(WorldContext()).problems;
    for (const ExitLink& link : std::span(links).first(std::min(links.size(), mostExitsShown))) {
        Exit& exit = exits_.emplace_back(Exit{tile, link.object.position, inCells(card->grid, link.object)});
        exit.isBlocked = std::ranges::any_of(problems, [&](const Problem& problem) {
            return problem.severity == Severity::Error && std::ranges::count(problem.objects, link.id) > 0;
        });
        const std::optional<int> target = find(link.next);
        exit.kind =
            target ? Exit::Kind::Linked : (link.isLast() ? Exit::Kind::Last : Exit::Kind::LeadsOffTheMap);
        exit.target = target.value_or(tile);
        if (const std::shared_ptr<const WorldLevel> next = study.entries.value(link.next).level) {
            if (const std::optional<ObjectId> entrance = next->links.entrance(link.entry)) {
                exit.entrance = inCells(next->level.grid, next->level.objects[*entrance]);
            }
        }
    }
}

std::optional<int> MapScene::find(const QString& path) const {
    return numbers_.contains(path) ? std::optional(numbers_.value(path)) : std::nullopt;
}

Area MapScene::bounds() const {
    Area all;
    for (const Tile& tile : tiles_) {
        all = all.united(tile.area());
    }
    return all;
}

std::vector<MapDoorway> MapScene::doorways() const {
    std::vector<MapDoorway> found;
    for (const Exit& exit : exits_) {
        if (exit.kind == Exit::Kind::Linked && exit.entrance) {
            found.push_back({static_cast<std::size_t>(exit.tile), static_cast<std::size_t>(exit.target),
                             exit.point, *exit.entrance});
        }
    }
    return found;
}

QHash<QString, QPointF> MapScene::places(bool afresh) const {
    std::vector<MapPiece> pieces(tiles_.size());
    std::ranges::transform(tiles_, pieces.begin(), [&](const Tile& tile) {
        return MapPiece{tile.ownArea, afresh ? std::nullopt : std::optional(tile.place)};
    });
    if (afresh) {
        placeByDoorways(pieces, doorways());
    }
    const std::vector<QPointF> laidOut = layOutMap(pieces);
    QHash<QString, QPointF> byPath;
    for (std::size_t number = 0; number < tiles_.size(); ++number) {
        byPath[tiles_[number].path] = laidOut[number];
    }
    return byPath;
}

QRectF MapScene::boxOf(const Tile& tile, const Viewport& view) const {
    const QRectF box = view.toPixels(tile.area());
    const double across = std::max(leastTilePixels - box.width(), 0.0) / 2;
    const double down = std::max(leastTilePixels - box.height(), 0.0) / 2;
    return box.adjusted(-across, -down, across, down);
}

QLineF MapScene::arrowOf(const Exit& exit, const Viewport& view) const {
    const QPointF start = view.toPixels(pointOf(exit));
    const Tile& target = tiles_[exit.target];
    if (exit.entrance) {
        return {start, view.toPixels(target.place + *exit.entrance)};
    }
    const QRectF box = boxOf(target, view);
    if (exit.kind == Exit::Kind::Linked) {
        return {start, entryInto(box, start)};
    }
    const QPointF away = start - box.center();
    const bool isSideways = std::abs(away.x()) * box.height() >= std::abs(away.y()) * box.width();
    const QPointF way =
        isSideways ? QPointF(std::copysign(1, away.x()), 0) : QPointF(0, std::copysign(1, away.y()));
    return {start, start + way * (hasHandle(exit, view) ? stubPixels : stubPixels / 3)};
}

bool MapScene::hasHandle(const Exit& exit, const Viewport& view) const {
    const Area& area = tiles_[exit.tile].ownArea;
    return std::max(area.width(), area.height()) * view.pixelsPerUnit >= leastPixelsForHandles;
}

std::optional<int> MapScene::tileAt(QPointF pixel, const Viewport& view) const {
    return nearestInReach(tiles_.size(), [&](int tile) {
        return QLineF(pixel, nearestIn(boxOf(tiles_[tile], view), pixel)).length() * 3;
    });
}

std::optional<int> MapScene::handleAt(QPointF pixel, const Viewport& view) const {
    return nearestInReach(exits_.size(), [&](int number) {
        const Exit& exit = exits_[number];
        return hasHandle(exit, view) ? QLineF(pixel, view.toPixels(pointOf(exit))).length() : reach * 2;
    });
}

std::optional<int> MapScene::arrowAt(QPointF pixel, const Viewport& view) const {
    // A doorway's two arrows overlap, so the one whose head is nearer wins.
    return nearestInReach(exits_.size(), [&](int number) {
        const QLineF arrow = arrowOf(exits_[number], view);
        return distanceToSegment(pixel, arrow) + QLineF(pixel, arrow.p2()).length() * 1e-4;
    });
}

} // namespace levelweft
