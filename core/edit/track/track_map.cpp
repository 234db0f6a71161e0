#include "core/edit/track/track_map.h"

#include "core/edit/track/kit.h"
#include "core/model/objects/identity.h"
#include "core/model/track/gaps.h"

namespace levelweft {
namespace {

double linesApart(const LaidPiece& one, const LaidPiece& other) {
    return std::abs(static_cast<double>(one.id) - other.id);
}

/// Those of `pieces`, other than `piece`, that have this end at its height.
std::vector<LaidPiece> othersWithEnd(std::vector<LaidPiece> pieces, const LaidPiece& piece,
                                     const RoadEnd& end, double cellSize) {
    std::erase_if(pieces, [&](const LaidPiece& other) {
        const int index = other.indexOf(end);
        return other.id == piece.id || index < 0 ||
               !isSameHeight(other.end(index).height, end.height, cellSize);
    });
    return pieces;
}

/// Where a track runs into itself, `rivals` end at the same place as `piece`, and several pieces may face
/// them. Ends are joined one to one, beginning with the two pieces whose lines lie nearest to each other.
std::optional<LaidPiece> partnerOf(const LaidPiece& piece, std::vector<LaidPiece> rivals,
                                   std::vector<LaidPiece> facing) {
    const auto nearestTo = [&](const LaidPiece& one) {
        return std::ranges::min_element(facing, {},
                                        [&](const LaidPiece& other) { return linesApart(one, other); });
    };
    rivals.push_back(piece);
    while (!facing.empty()) {
        const auto first = std::ranges::min_element(rivals, {}, [&](const LaidPiece& one) {
            return std::pair(linesApart(one, *nearestTo(one)), one.id);
        });
        const auto partner = nearestTo(*first);
        if (first->id == piece.id) {
            return *partner;
        }
        facing.erase(partner);
        rivals.erase(first);
    }
    return std::nullopt;
}

} // namespace

int LaidPiece::indexOf(const RoadEnd& wanted) const {
    for (int index = 0; index < endCount(); ++index) {
        if (const RoadEnd own = end(index); own.cell == wanted.cell && own.heading == wanted.heading) {
            return index;
        }
    }
    return -1;
}

double LaidPiece::heightAt(Cell cell) const {
    const auto distance = [&](const RoadCell& road) {
        const Cell apart = place(road.cell) - cell;
        return std::abs(apart.u) + std::abs(apart.v);
    };
    return place.height + std::ranges::min(shape->road(), {}, distance).height;
}

bool isDrawnFloor(const Prefab& prefab) {
    return prefab.role == Role::Floor && (prefab.art != "none" || prefab.hasPicture());
}

const PieceShapes::Kind& PieceShapes::kindOf(Name name) {
    return kinds_.get(name, [&] {
        const Prefab prefab = palette_.describe(name);
        return Kind{prefab.role,
                    isDrawnFloor(prefab) ? std::optional(PieceShape(prefab, grid_)) : std::nullopt};
    });
}

const PieceShape* PieceShapes::shapeOf(Name name) {
    const std::optional<PieceShape>& shape = kindOf(name).shape;
    return shape ? &*shape : nullptr;
}

std::optional<LaidPiece> PieceShapes::laid(ObjectId id, const Object& object) {
    const PieceShape* shape = object.exists() ? shapeOf(object.prefab) : nullptr;
    const std::optional<PiecePlace> place = shape ? shape->placeOf(object) : std::nullopt;
    return place ? std::optional(LaidPiece{id, shape, *place}) : std::nullopt;
}

TrackMap::TrackMap(const Level& level, const SpatialIndex& index, const Palette& palette)
    : level_(level), index_(index), palette_(palette), shapes_(palette, level.grid), art_(level) {
    for (const Prefab& prefab : palette.prefabs) {
        if (const PieceShape* shape = prefab.track.exists() ? shapes_.shapeOf(prefab.name) : nullptr) {
            const QPointF position = level.grid.pointOf(shape->objectAt({}).position);
            for (const Cell cell : shape->body()) {
                const QPointF apart = level.grid.centerOf(cell) - position;
                reach_ = std::max({reach_, std::abs(apart.x()), std::abs(apart.y())});
            }
        }
    }
    reach_ += level.grid.cellSize * 0.51;
    for (const RoadEnd& gap : tileGapsOf(level)) {
        tileGaps_.emplace(gap.cell, gap);
    }
}

std::vector<LaidPiece> TrackMap::piecesIn(Cell cell) {
    std::vector<LaidPiece> pieces;
    for (const ObjectId id : index_.within(Area::around(level_.grid.centerOf(cell), reach_))) {
        const std::optional<LaidPiece> near = piece(id);
        if (near &&
            holds(near->shape->body(), turnedCell(cell - near->place.cell, (4 - near->place.turn) % 4))) {
            pieces.push_back(*near);
        }
    }
    return pieces;
}

std::optional<LaidPiece> TrackMap::pieceWith(const RoadEnd& end) {
    const std::vector<LaidPiece> pieces = piecesIn(end.cell);
    // Of pieces that collide, the later one is meant.
    const auto found = std::find_if(pieces.rbegin(), pieces.rend(), [&](const LaidPiece& one) {
        const int index = one.indexOf(end);
        return index >= 0 && std::abs(one.end(index).height - end.height) < level_.grid.cellSize / 4;
    });
    return found == pieces.rend() ? std::nullopt : std::optional(*found);
}

std::optional<LaidPiece> TrackMap::pieceUnder(Vec3 position) {
    const Cell cell = level_.grid.cellOf(position);
    const double size = level_.grid.cellSize;
    std::optional<LaidPiece> under;
    double least = std::max(size * 1.5, 2.0);
    for (const LaidPiece& one : piecesIn(cell)) {
        if (const double above = position.y - one.heightAt(cell); above > -size * 0.3 && above < least) {
            least = above;
            under = one;
        }
    }
    return under;
}

ObjectIds TrackMap::standingOn(const LaidPiece& piece) {
    const Grid& grid = level_.grid;
    const Cells& body = piece.shape->body();
    ObjectIds ids =
        index_.within(grid.areaOf(piece.place(body.front())).united(grid.areaOf(piece.place(body.back()))));
    std::erase_if(ids, [&](ObjectId id) {
        const std::optional<LaidPiece> under = roleOf(id) == Role::Floor || art_.holds(level_.objects[id])
                                                   ? std::nullopt
                                                   : pieceUnder(level_.objects[id].position);
        return !under || under->id != piece.id;
    });
    return ids;
}

bool TrackMap::hasGap(const LaidPiece& piece, int end) const {
    if (!piece.shape->isTile()) {
        return (gapSidesOf(level_.objects[piece.id].fields) >> piece.shape->ends()[end].heading & 1U) != 0;
    }
    const RoadEnd own = piece.end(end);
    const auto [first, last] = tileGaps_.equal_range(own.cell);
    return std::any_of(first, last, [&](const auto& entry) {
        return entry.second.heading == own.heading &&
               isSameHeight(entry.second.height, own.height, level_.grid.cellSize);
    });
}

/// The piece that an end of `piece` would meet if it were at `end`. Plain tiles may lie a step apart.
std::optional<Joint> TrackMap::meeting(const LaidPiece& piece, const RoadEnd& end) {
    const double size = level_.grid.cellSize;
    std::optional<double> nearestHeight;
    double least = size * 1.01;
    const std::vector<LaidPiece> ahead = piecesIn(end.ahead());
    for (const LaidPiece& other : ahead) {
        const int index = other.indexOf(end.counterpart());
        if (index < 0 || other.id == piece.id) {
            continue;
        }
        const double height = other.end(index).height;
        const bool takesSteps = piece.shape->isTile() || other.shape->isTile();
        // Of a step up and a step down, the tile that was laid nearest in time is the neighbor.
        const double apart = std::abs(height - end.height) + linesApart(piece, other) * size * 1e-10;
        if (apart < least && (takesSteps || isSameHeight(height, end.height, size))) {
            least = apart;
            nearestHeight = height;
        }
    }
    if (!nearestHeight) {
        return std::nullopt;
    }
    RoadEnd facing = end.counterpart();
    facing.height = *nearestHeight;
    const std::optional<LaidPiece> other =
        partnerOf(piece, othersWithEnd(piecesIn(end.cell), piece, end, size),
                  othersWithEnd(ahead, piece, facing, size));
    return other ? std::optional(Joint{.otherEnd = other->indexOf(facing), .other = *other}) : std::nullopt;
}

std::optional<Joint> TrackMap::jointAt(const LaidPiece& piece, int end) {
    RoadEnd from = piece.end(end);
    for (int missing = 0; missing <= std::max(level_.rules.trackGap, 1);
         ++missing, from.cell = from.ahead()) {
        if (std::optional<Joint> joint = meeting(piece, from)) {
            joint->end = end;
            joint->transit = missing == 0 ? Transit::Touching : Transit::Gap;
            const bool isMeant = missing <= level_.rules.trackGap || hasGap(piece, end) ||
                                 hasGap(joint->other, joint->otherEnd);
            return isMeant ? joint : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<Joint> TrackMap::jointsOf(const LaidPiece& piece) {
    std::vector<Joint> joints;
    for (int end = 0; end < piece.endCount(); ++end) {
        if (const std::optional<Joint> joint = jointAt(piece, end)) {
            joints.push_back(*joint);
        }
    }
    if (!portalsFrom_) {
        findPortals();
    }
    for (auto [portal, last] = portalsFrom_->equal_range(piece.id); portal != last; ++portal) {
        joints.push_back({.other = portal->second, .transit = Transit::Portal});
    }
    return joints;
}

void TrackMap::findPortals() {
    PrefabTable prefabs(palette_);
    std::map<QString, std::vector<Vec3>> channels;
    level_.objects.forEach([&](ObjectId, const Object& object) {
        if (const Prefab& prefab = prefabs[object.prefab]; prefab.role == Role::Portal) {
            channels[channelOf(object, prefab)].push_back(object.position);
        }
    });
    portalsFrom_.emplace();
    for (const auto& [channel, twins] : channels) {
        const std::optional<LaidPiece> one = twins.size() == 2 ? pieceUnder(twins[0]) : std::nullopt;
        if (const std::optional<LaidPiece> other = one ? pieceUnder(twins[1]) : std::nullopt) {
            portalsFrom_->emplace(one->id, *other);
            portalsFrom_->emplace(other->id, *one);
        }
    }
}

bool TrackMap::isFree(Cell cell, double low, double high) {
    const double size = level_.grid.cellSize;
    const auto isInTheWay = [&](ObjectId id) {
        const Object& object = level_.objects[id];
        const double foot = object.position.y;
        return (roleOf(id) == Role::Solid || roleOf(id) == Role::Hazard) && foot < high + size &&
               foot + size * object.fields.scale().y > low + size / 100;
    };
    return std::ranges::none_of(piecesIn(cell),
                                [&](const LaidPiece& other) {
                                    return heightsCollide(low, high,
                                                          other.place.height + other.shape->lowest(),
                                                          other.place.height + other.shape->highest(), size);
                                }) &&
           std::ranges::none_of(index_.covering(level_.grid.centerOf(cell)), isInTheWay);
}

} // namespace levelweft
