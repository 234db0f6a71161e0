#include "core/generate/maze/maze_raised_parts.h"

#include "core/generate/blocks/tile_pins.h"

#include <numeric>
#include <set>

namespace levelweft {
namespace {

/// The tiles of a flight or a bridge, counted along it from its cell.
///
/// A flight rises over the tiles 1 to `last`, and arrives in the next cell upstairs. A bridge's ends are the
/// cells at `reach` on both sides, one step up; the tiles between them are two steps up or more, so that
/// nobody steps across from the passage below. Thin walls have no length, so both need more cells there.
class RaisedRun {
public:
    RaisedRun(const Tiles& tiles, RaisedParts::Site site, bool isThin)
        : heading(site.heading), last(isThin ? 7 : 3), reach(isThin ? 4 : 2), tiles_(tiles), cell_(site.cell),
          margin_(isThin ? 2 : 0) {}

    Cell tile(int along, int across = 0, int up = 0) const {
        return onStorey(cell_ + headings[heading] * along + headings[(heading + 1) % 4] * across, up);
    }
    Tiles::Index at(int along, int across = 0, int up = 0) const {
        return tiles_.at(tile(along, across, up));
    }

    /// Whether the tiles from `first` to `end`, and `width` to each side, are inside the maze and unused.
    /// Thin walls are too low to part two raised cells, so those keep apart.
    bool hasRoom(int first, int end, int width, int up) const {
        for (int along = first - margin_; along <= end + margin_; ++along) {
            for (int across = -2; across <= 2; ++across) {
                const bool isOwn = along >= first && along <= end && std::abs(across) <= width;
                const unsigned unfit = isOwn
                                           ? Tiles::Pinned | Tiles::OuterWall | Tiles::Outside | Tiles::Taken
                                           : (std::abs(across) <= margin_ ? Tiles::Taken : 0);
                if (tiles_.contains(tile(along, across, up)) ? tiles_.has(at(along, across, up), unfit)
                                                             : isOwn) {
                    return false;
                }
            }
        }
        return true;
    }

    int heading;
    int last;
    int reach;

private:
    const Tiles& tiles_;
    Cell cell_;
    int margin_;
};

void fixTile(Tiles& tiles, Tiles::Index index, bool isOpen) {
    tiles.clear(index, Tiles::Open);
    tiles.set(index, Tiles::Pinned | (isOpen ? Tiles::Open | Tiles::Taken : 0));
}

void buildFlight(Tiles& tiles, const RaisedRun& flight) {
    for (int along = 1; along <= flight.last; ++along) {
        for (int across = -1; across <= 1; ++across) {
            for (int up = 0; up <= 1; ++up) {
                fixTile(tiles, flight.at(along, across, up),
                        across == 0 && (along == flight.last) == (up == 1));
            }
        }
    }
    tiles.link(flight.at(flight.last - 1), flight.heading, flight.at(flight.last, 0, 1));
    tiles.set(flight.at(0), Tiles::Taken);
    tiles.set(flight.at(flight.last + 1, 0, 1), Tiles::Taken);
}

void buildBridge(Tiles& tiles, const RaisedRun& bridge) {
    for (int along = 1 - bridge.reach; along < bridge.reach; ++along) {
        for (int across = -1; across <= 1; ++across) {
            fixTile(tiles, bridge.at(along, across), across == 0 || along == 0);
        }
    }
    tiles.link(bridge.at(-1), bridge.heading, bridge.at(1));
    tiles.set(bridge.at(-bridge.reach), Tiles::Taken);
    tiles.set(bridge.at(bridge.reach), Tiles::Taken);
}

/// Calls `take` with the cells of some storeys and each heading, in a random order, until it has returned
/// true `wanted` times.
template <class Take>
void offerSites(const Tiles& tiles, int firstStorey, int storeys, int wanted, Random& random,
                const Take& take) {
    const int width = tiles.columns() / 2;
    const int perStorey = width * (tiles.rows() / 2);
    std::vector<int> cells(wanted > 0 ? perStorey * storeys : 0);
    std::iota(cells.begin(), cells.end(), 0);
    for (std::size_t left = cells.size(); left > 0 && wanted > 0; --left) {
        const int cell = std::exchange(cells[random.below(left)], cells[left - 1]);
        const Cell tile = onStorey({cell % width * 2 + 1, cell % perStorey / width * 2 + 1},
                                   firstStorey + cell / perStorey);
        for (int turn = 0, heading = random.between(0, 3); turn < 4; ++turn) {
            if (take({tile, (heading + turn) % 4})) {
                --wanted;
                break;
            }
        }
    }
}

/// Makes the steps and decks.
class StepBuilder {
public:
    StepBuilder(Tiles& tiles, const TileDrawing& drawing)
        : tiles_(tiles), drawing_(drawing), level_(drawing.grid().level),
          isThin_(drawing.style() == WallStyle::Thin) {}

    void addFlight(const RaisedRun& flight) {
        int length = 0;
        for (int along = 1; along <= flight.last; ++along) {
            length += lengthOf(flight, along);
        }
        const double rise = drawing_.grid().storeyHeight / level_.cellSize / (length + 1);
        for (int along = 1, steps = 0; along <= flight.last; steps += lengthOf(flight, along++)) {
            addSteps(flight, along, (steps + 1) * rise, rise);
            closeTile(flight.at(along), along == flight.last);
            closeTile(flight.at(along, 0, 1), along == 1);
        }
        for (int along = 2; along < flight.last; along += 2) {
            heightenWallsOf(flight.tile(along));
        }
    }

    void addBridge(const RaisedRun& bridge) {
        const int size = drawing_.tileSize();
        const int ramp = bridge.reach / 2;
        add(drawing_.floorAt(bridge.tile(0)), size + 1);
        for (const int side : {-1, 1}) {
            addSteps(bridge, side * ramp, side < 0 ? 2 : size + 1, -side);
            add(drawing_.floorAt(bridge.tile(side * bridge.reach)), 1);
            for (int along = 1; along <= bridge.reach; ++along) {
                closeTile(bridge.at(side * along), isThin_ && along == 1);
            }
            if (isThin_) {
                heightenWallsOf(bridge.tile(side * bridge.reach));
            } else {
                addPier(bridge.tile(side));
            }
        }
    }

    Objects made;

private:
    /// The length of one tile of the run, in level cells.
    int lengthOf(const RaisedRun& run, int along) const {
        const QSize size = drawing_.sizeOf(run.tile(along));
        return isThin_ && along % 2 != 0 ? 0 : (run.heading % 2 == 0 ? size.height() : size.width());
    }

    /// Adds the object, raised by `rise` level cells.
    void add(std::optional<Object> object, double rise) {
        if (object) {
            object->position.y = typedValue(exactValue(object->position.y) + rise * level_.cellSize);
            made.push_back(*object);
        }
    }

    /// Adds one step on each row of level cells in a tile. `first` and `rise` are in level cells.
    void addSteps(const RaisedRun& run, int along, double first, double rise) {
        const Cell tile = run.tile(along);
        const Cell ahead = headings[run.heading];
        const QSize size = drawing_.sizeOf(tile);
        std::optional<Object> step = drawing_.floorAt(tile);
        for (int row = 0, rows = lengthOf(run, along); step && row < rows; ++row) {
            const QPointF shift = QPointF(ahead.u, ahead.v) * (row - (rows - 1) / 2.0) * level_.cellSize;
            step->position =
                level_.positionAt(drawing_.grid().centerOf(tile) + shift, drawing_.heightOf(tile));
            step->fields =
                drawing_.scaled(ahead.u == 0 ? size.width() : 1, ahead.u == 0 ? 1 : size.height(), 1);
            add(step, first + row * rise);
        }
    }

    void addPier(Cell tile) {
        Object pier = drawing_.blockAt(tile);
        pier.fields = drawing_.scaled(drawing_.sizeOf(tile).width(), drawing_.sizeOf(tile).height(), 1);
        made.push_back(pier);
    }

    /// A thin wall that is one cell high can be stepped over from a raised cell, so it gets another on top.
    void heightenWallsOf(Cell cell) {
        for (const Cell side : headings) {
            if (isThin_ && drawing_.tileSize() == 1 &&
                !tiles_.has(tiles_.at(cell + side), Tiles::Open | Tiles::Outside)) {
                add(drawing_.wallAt(cell + side), 1);
            }
        }
    }

    /// Closes a tile, so that it is drawn as a wall or not at all.
    void closeTile(Tiles::Index index, bool hasWall) {
        tiles_.clear(index, Tiles::Open);
        tiles_.set(index, hasWall ? 0 : Tiles::Outside);
    }

    Tiles& tiles_;
    const TileDrawing& drawing_;
    const Grid& level_;
    bool isThin_;
};

} // namespace

RaisedParts keepPinnedRaisedParts(Tiles& tiles, const TileDrawing& drawing, const RecipeState& state,
                                  const Pins& pins) {
    const OwnGrid& grid = drawing.grid();
    if (grid.storeyHeight == 0) {
        return {};
    }
    PrefabTable prefabs(state.roles);
    std::set<Cell> floored;
    std::map<Cell, double> raised;
    for (const Object& object : pins.objects) {
        const Cell tile = grid.cellOf(object.position);
        if (const double rise = grid.riseOf(object.position);
            prefabs[object.prefab].role == Role::Floor && rise > 0.05) {
            raised[tile] = std::max(raised[tile], rise);
        } else if (!closesTile(prefabs[object.prefab].role)) {
            floored.insert(tile);
        }
    }
    for (const Cell tile : pins.cells) {
        if (tiles.contains(tile) && !floored.contains(tile) && drawing.floorAt(tile)) {
            tiles.clear(tiles.at(tile), Tiles::Open);
        }
    }
    const auto riseAt = [&](Cell tile) { return raised.contains(tile) ? raised.at(tile) : 0; };
    RaisedParts kept;
    for (const auto& [tile, rise] : raised) {
        for (int heading = 0; heading < 4 && Tiles::isCell(tile) && tiles.contains(tile); ++heading) {
            // The middle of a flight is a cell, and so is a bridge's deck.
            const int next = grid.hasThinWalls ? 2 : 1;
            const double behind = riseAt(tile - headings[heading] * next);
            const double ahead = riseAt(tile + headings[heading] * next);
            const RaisedParts::Site foot{tile - headings[heading] * (2 * next), heading};
            const RaisedRun flight(tiles, foot, grid.hasThinWalls);
            const RaisedRun bridge(tiles, {tile, heading}, grid.hasThinWalls);
            if (floored.contains(tile) && heading < 2 && behind > 1.5 && ahead > 1.5 &&
                tiles.contains(bridge.tile(-bridge.reach)) && tiles.contains(bridge.tile(bridge.reach))) {
                buildBridge(tiles, bridge);
                tiles.set(bridge.at(-bridge.reach), Tiles::Open);
                tiles.set(bridge.at(bridge.reach), Tiles::Open);
                kept.bridges.push_back({tile, heading});
            } else if (behind > 0 && behind < rise && rise < ahead && ahead > 2.5 * drawing.tileSize() &&
                       tiles.contains(foot.cell) && tiles.contains(flight.tile(flight.last + 1, 0, 1))) {
                buildFlight(tiles, flight);
                kept.flights.push_back(foot);
            }
        }
    }
    return kept;
}

RaisedParts withStairsAndBridges(Tiles& tiles, RaisedParts raisedParts, const MazeSettings& settings,
                                 Random& random) {
    const bool isThin = settings.style == WallStyle::Thin;
    // A small maze would be all stairs.
    const int flights =
        std::clamp(settings.width * settings.height / (isThin ? 30 : 12), 1, std::max(settings.stairs, 1));
    for (int storey = 0; storey + 1 < settings.floors; ++storey) {
        const auto kept = std::ranges::count(
            raisedParts.flights, storey, [](RaisedParts::Site site) { return storeyOfOwnCell(site.cell); });
        offerSites(tiles, storey, 1, flights - static_cast<int>(kept), random, [&](RaisedParts::Site site) {
            const RaisedRun flight(tiles, site, isThin);
            if (!flight.hasRoom(0, flight.last, 0, 0) || !flight.hasRoom(1, flight.last + 1, 0, 1)) {
                return false;
            }
            buildFlight(tiles, flight);
            raisedParts.flights.push_back(site);
            return true;
        });
    }
    offerSites(tiles, 0, settings.floors, settings.bridges - static_cast<int>(raisedParts.bridges.size()),
               random, [&](RaisedParts::Site site) {
                   const RaisedRun bridge(tiles, site, isThin);
                   if (!bridge.hasRoom(-bridge.reach, bridge.reach, 0, 0) || !bridge.hasRoom(0, 0, 2, 0)) {
                       return false;
                   }
                   buildBridge(tiles, bridge);
                   raisedParts.bridges.push_back(site);
                   return true;
               });
    return raisedParts;
}

Objects drawRaisedParts(Tiles& tiles, const RaisedParts& raisedParts, const TileDrawing& drawing) {
    const bool isThin = drawing.style() == WallStyle::Thin;
    StepBuilder builder(tiles, drawing);
    for (const RaisedParts::Site site : raisedParts.flights) {
        builder.addFlight({tiles, site, isThin});
    }
    for (const RaisedParts::Site site : raisedParts.bridges) {
        builder.addBridge({tiles, site, isThin});
    }
    return std::move(builder.made);
}

} // namespace levelweft
