#include "core/generate/pattern/pattern_context.h"

#include "core/model/objects/identity.h"
#include "core/model/objects/outline.h"

#include <QJsonArray>

namespace levelweft {
namespace {

constexpr const char* aroundKey = "around";

int windowOf(const RecipeState& state) {
    return static_cast<int>(state.values.integer("window"));
}

/// Translates `objects` so that the level cell `corner` becomes (0, 0), and the pattern's elevation becomes
/// 0.
Objects movedFrom(Objects objects, Cell corner, const Grid& grid, double elevation) {
    for (Object& object : objects) {
        object.position = grid.positionAt(grid.pointOf(object.position) - grid.centerOf(corner),
                                          exactValue(grid.heightOf(object.position)) - elevation);
    }
    return objects;
}

/// How far the solved sheet extends past the pattern's cells.
QMargins marginsOf(const RecipeState& state) {
    const auto margin = [&](int side) {
        return std::clamp(state.data[aroundKey]["margins"][side].toInt(), 0, windowOf(state) - 1);
    };
    return {margin(0), margin(1), margin(2), margin(3)};
}

std::optional<Cell> endOutside(const RecipeState& state, const char* key, QPoint corner) {
    const QJsonValue cell = state.data[aroundKey][key];
    return cell.isArray() ? std::optional(Cell{cell[0].toInt() + corner.x(), cell[1].toInt() + corner.y()})
                          : std::nullopt;
}

} // namespace

void notePatternContext(RecipeState& state, const Surroundings& surroundings) {
    const Grid& grid = state.grid;
    const QRect site = ownGridOf(state).site();
    const int reach = windowOf(state) - 1;
    const QRect rim = site.adjusted(-reach, -reach, reach, reach);
    const Area near = areaOf(rim, grid);
    QJsonObject around;
    Objects objects;
    Area level;
    surroundings.forEach([&](const Object& object) {
        const Prefab& prefab = surroundings.prefabs[object.prefab];
        const Area area = grid.footprint(object).grown(-grid.cellSize / 4);
        const Cell cell = grid.cellOf(object.position);
        const bool isOutside = !site.contains(cell.u, cell.v);
        if (const char* end =
                prefab.role == Role::Spawn ? "spawn" : (prefab.role == Role::Exit ? "exit" : nullptr);
            end && isOutside && !around.contains(end)) {
            around[end] = QJsonArray{cell.u - site.left(), cell.v - site.top()};
        }
        if (!isMarkup(object, prefab)) {
            level = level.united(area);
            if (near.touches(area) && (isOutside || grid.isScaled(object))) {
                objects.push_back(object);
            }
        }
    });
    if (!objects.empty()) {
        const Cell low = grid.cellAt({level.left, level.bottom});
        const Cell high = grid.cellAt({level.right, level.top});
        const QRect known = QRect(QPoint(low.u, low.v), QPoint(high.u, high.v)) & rim;
        const QRect sheet = known | site;
        around["margins"] = QJsonArray{site.left() - sheet.left(), site.top() - sheet.top(),
                                       sheet.right() - site.right(), sheet.bottom() - site.bottom()};
        around["known"] =
            QJsonArray{known.left() - sheet.left(), known.top() - sheet.top(), known.width(), known.height()};
        around["objects"] = StoredObjects::json(
            movedFrom(objects, {sheet.left(), sheet.top()}, grid, exactValue(state.elevation)),
            surroundings.prefabs);
    }
    state.data.insert(aroundKey, around.isEmpty() ? QJsonValue(QJsonValue::Undefined) : around);
}

PatternContext::PatternContext(const RecipeState& state, Example& example)
    : example_(example), isSeenFromSide_(state.grid.plane == Plane::XY),
      isInExample_(example.contents.count(), true),
      own_({marginsOf(state).left(), marginsOf(state).top()}, state.values.size("size")),
      known_((own_ + marginsOf(state)).size().expandedTo({windowOf(state), windowOf(state)}), unknown),
      spawnOutside_(endOutside(state, "spawn", own_.topLeft())),
      exitOutside_(endOutside(state, "exit", own_.topLeft())),
      hasPins_(!state.pins.cells.empty() || !state.bystanders.empty() || state.data.contains(aroundKey)) {
    isInExample_[Contents::empty] = std::ranges::count(example.sheets[0].numbers, Contents::empty) > 0;
    readAround(state.data[aroundKey], state.grid, example.contents);
    readPins(state, example.contents);
    isInExample_.resize(example.contents.count());
}

void PatternContext::readAround(const QJsonValue& around, const Grid& grid, Contents& contents) {
    const StoredObjects stored(around["objects"]);
    const QJsonValue box = around["known"];
    const auto number = [&](int at) {
        return std::clamp(box[at].toInt(), 0, size().width() + size().height());
    };
    const Sheet read = contents.read(
        stored.objects, [&](const Object& object) { return stored.roleOf(object); }, grid, size());
    forCellsIn(QRect(number(0), number(1), number(2), number(3)) & known_.cells(), [&](Cell cell) {
        // Inside the pattern, only a long wall that reaches in is fixed. Outside, an empty cell is unknown
        // unless the example has empty cells too.
        if (own_.contains(cell.u, cell.v) ? contents[read[cell]].isSolid
                                          : read[cell] != Contents::empty || isInExample_[Contents::empty]) {
            known_[cell] = read[cell];
        }
    });
}

void PatternContext::readPins(const RecipeState& state, Contents& contents) {
    const Pins& pins = state.plannedPins ? *state.plannedPins : state.pins;
    const Cell shift{own_.left(), own_.top()};
    PrefabTable prefabs(state.roles);
    Objects objects = pins.objects;
    objects.insert(objects.end(), state.bystanders.begin(), state.bystanders.end());
    std::erase_if(objects, [&](const Object& object) { return isMarkup(object, prefabs[object.prefab]); });
    objects = movedFrom(std::move(objects), state.place.at - shift, state.grid, exactValue(state.elevation));
    const Sheet read = contents.read(
        objects, [&](const Object& object) { return prefabs[object.prefab].role; }, state.grid, size());
    forCellsIn(own_, [&](Cell cell) {
        // A floor that was there before is built over.
        if (const Content& content = contents[read[cell]];
            !content.isOpen(false) || content.walledSides != 0 || holds(pins.cells, cell - shift)) {
            known_[cell] = read[cell];
        }
    });
    for (const Object& object : objects) {
        const Prefab& prefab = prefabs[object.prefab];
        const Cell cell = state.grid.cellOf(object.position);
        if (own_.contains(cell.u, cell.v) &&
            (isPlacedByPuzzle(prefab.role) || prefab.role == Role::Pickup || prefab.role == Role::Enemy)) {
            pieces_.push_back({cell, prefab.role, channelOf(object, prefab)});
            known_[cell] = known_[cell] == unknown || known_[cell] == Contents::empty
                               ? CellConstraint::anyOpen
                               : known_[cell];
        }
    }
    for (const Object& object : state.pins.objects) {
        pinnedRoles_.push_back(prefabs[object.prefab].role);
    }
}

CellConstraint PatternContext::constraintAt(Cell cell) const {
    const int content = known_[cell];
    if (content == CellConstraint::anyOpen || isInExample_[content]) {
        return {cell, content};
    }
    return {cell, example_.contents[content].isOpen(example_.needsFloor) ? CellConstraint::anyOpen
                                                                         : CellConstraint::anyClosed};
}

std::vector<CellConstraint> PatternContext::constraints() const {
    std::vector<CellConstraint> constraints;
    for (const bool isOwn : {true, false}) {
        forCellsIn(known_.cells(), [&](Cell cell) {
            if (known_[cell] != unknown && own_.contains(cell.u, cell.v) == isOwn) {
                constraints.push_back(constraintAt(cell));
            }
        });
    }
    return constraints;
}

std::vector<std::vector<CellConstraint>> PatternContext::outerWalls() const {
    std::vector<std::vector<CellConstraint>> walls;
    const auto edgeOf = [](const QRect& cells, Cell side) {
        return cells & cells.translated(side.u * (cells.width() - 1), side.v * (cells.height() - 1));
    };
    const Sheet& sample = example_.sheets[0];
    for (const int heading : {2, 3, 0, 1}) {
        const QRect edge = edgeOf(sample.cells(), headings[heading]);
        const int wall = sample[{edge.left(), edge.top()}];
        const QRect ownEdge = edgeOf(own_, headings[heading]);
        bool isWalled =
            example_.contents[wall].isSolid && edgeOf(known_.cells(), headings[heading]).contains(ownEdge);
        forCellsIn(edge, [&](Cell cell) { isWalled = isWalled && sample[cell] == wall; });
        if (isWalled) {
            walls.emplace_back();
            forCellsIn(ownEdge, [&](Cell cell) { walls.back().push_back({cell, wall}); });
        }
    }
    return walls;
}

int PatternContext::seams(const Sheet& solved, const WfcSolver& solver) const {
    int count = 0;
    forCellsIn(known_.cells(), [&](Cell cell) {
        count += known_[cell] != unknown && !solver.meets(solved[cell], constraintAt(cell)) ? 1 : 0;
    });
    return count;
}

Tiles PatternContext::tilesOf(const Sheet& solved) const {
    Tiles tiles({.size = size(),
                 .footing = isSeenFromSide_ ? Tiles::Footing::Ground : Tiles::Footing::Anywhere,
                 .allowsDoorJambs = false});
    const bool needsFloor = example_.needsFloor && !isSeenFromSide_;
    const auto contentAt = [&](Cell cell) -> const Content& {
        return example_.contents[known_[cell] >= 0 ? known_[cell] : solved[cell]];
    };
    forCellsIn(known_.cells(), [&](Cell cell) {
        const Tiles::Index index = tiles.at(cell);
        const Content& content = contentAt(cell);
        const bool isThere = isFree(cell) || known_[cell] != unknown;
        // Where bare cells are walkable, pieces are kept off floors: a spawn on a floor would make every bare
        // cell count as a hole.
        const bool isTaken = content.isFurnished || (content.hasFloor && !needsFloor && !isSeenFromSide_);
        tiles.clear(index, Tiles::OuterWall);
        tiles.set(index, (isThere && content.isOpen(needsFloor) ? Tiles::Open : 0) |
                             (isFree(cell) ? 0 : Tiles::Pinned) | (isTaken ? Tiles::Taken : 0) |
                             (!isThere || content.isDeadly ? Tiles::Outside : 0));
        for (int heading = 0; heading < 4 && !isSeenFromSide_; ++heading) {
            const Cell next = cell + headings[heading];
            const bool isCliff = content.hasFloor && known_.contains(next) && contentAt(next).hasFloor &&
                                 content.height - contentAt(next).height > 1;
            if (isCliff || (content.walledSides >> heading & 1) != 0) {
                tiles.link(index, heading, Tiles::nowhere);
            }
        }
    });
    return tiles;
}

Cells PatternContext::waysIn(const Tiles& tiles) const {
    Cells ways;
    for (const Cell side : headings) {
        const QRect beyond =
            own_.translated(side.u * own_.width(), side.v * own_.height()) & own_.adjusted(-1, -1, 1, 1);
        bool wasOpen = false;
        forCellsIn(beyond & known_.cells(), [&](Cell cell) {
            if (const bool isOpen = tiles.isOpen(tiles.at(cell)); !std::exchange(wasOpen, isOpen) && isOpen) {
                ways.push_back(cell);
            }
        });
    }
    return ways;
}

PinnedPieces PatternContext::piecesIn(Tiles& tiles) const {
    PinnedPieces pinned;
    for (const HandPiece& piece : pieces_) {
        pinned.note(tiles, tiles.at(piece.cell), piece.role, piece.channel);
    }
    Cells ways = waysIn(tiles);
    for (const auto& [outside, end] :
         {std::pair(spawnOutside_, &pinned.spawn), std::pair(exitOutside_, &pinned.exit)}) {
        if (outside && !*end && !ways.empty()) {
            const auto nearest = std::ranges::min_element(ways, {}, [place = *outside](Cell way) {
                return std::abs(qint64{way.u} - place.u) + std::abs(qint64{way.v} - place.v);
            });
            *end = tiles.at(*nearest);
            ways.erase(nearest);
        }
    }
    return pinned;
}

Cells PatternContext::placesToJoin(const Tiles& tiles) const {
    Cells places;
    places.reserve(pieces_.size());
    for (const HandPiece& piece : pieces_) {
        places.push_back(piece.cell);
    }
    std::ranges::copy(waysIn(tiles), std::back_inserter(places));
    return places;
}

bool PatternContext::levelHas(Role end) const {
    return (end == Role::Spawn ? spawnOutside_ : exitOutside_) || std::ranges::count(pinnedRoles_, end) > 0 ||
           std::ranges::count(pieces_, end, &HandPiece::role) > 0;
}

} // namespace levelweft
