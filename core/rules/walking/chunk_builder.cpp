#include "core/rules/walking/chunk_builder.h"

#include "core/model/ground/ground.h"
#include "core/model/space/cell_coverage.h"
#include "core/rules/walking/terrain_cells.h"

namespace levelweft {
namespace {

/// A cell with more places than this keeps only the lowest ones.
constexpr std::size_t mostStoreys = 255;

unsigned flagOfPiece(Role role) {
    switch (role) {
    case Role::Hazard:
        return StoreyMap::Hazard;
    case Role::Door:
    case Role::Gate:
        return StoreyMap::Lock;
    default:
        return actsOnTouch(role) ? StoreyMap::Trigger : 0;
    }
}

} // namespace

void StoreyMap::ChunkBuilder::build(Chunk& chunk, const CellRange& cells) {
    gather(chunk, cells);
    for (const Tread& tread : treads_) {
        const auto flags = static_cast<std::uint16_t>(
            tread.kind == Tread::Slope ? Slope : (tread.kind == Tread::Slab ? Slab : 0));
        Column& column = columnOf(tread.cell);
        // Plain floors at the same height are merged into one.
        if (!column.empty() && column.back().place.height == tread.height &&
            (flags | column.back().place.flags) == 0) {
            column.back().place.closedSides &= tread.closedSides;
        } else {
            column.push_back({{tread.height, flags, 0, tread.closedSides},
                              flags == Slope ? tread.edges : std::array<float, 4>()});
        }
    }
    const CellRange grounded = cells.within(bounds_);
    std::bitset<Playfield::chunkCells> hasTerrain;
    if (baseGround_.terrain && cells.touches(bounds_)) {
        for (const TerrainCell& own :
             terrainCells(*baseGround_.terrain, field_.grid(), grounded, field_.level().rules.maxSlope)) {
            const int flags = OnTerrain | (own.isSteep ? Steep : 0) | (own.isUnderWater ? UnderWater : 0);
            addGround(own.cell, {own.height, static_cast<std::uint16_t>(flags), 0, own.steepSides});
            hasTerrain[Chunks::slotOf(own.cell)] = true;
        }
    }
    if (baseGround_.flatGround) {
        grounded.forEach([&](Cell cell) {
            if (!hasTerrain[Chunks::slotOf(cell)]) {
                addGround(cell, {*baseGround_.flatGround});
            }
        });
    }
    for (Column& column : columns_) {
        if (column.size() > 1) {
            dropSurfacesWithoutHeadroom(column);
        }
    }
    placePieces(chunk);
    for (const Obstacle& wall : walls_) {
        applyWall(wall);
        if (wall.lanes == 0) {
            chunk.hasWall[Chunks::slotOf(wall.cell)] = true;
        }
    }
    if (keepsWalls_) {
        chunk.walls = walls_;
        std::ranges::sort(chunk.walls, {}, &Obstacle::cell);
    }
    store(chunk);
}

void StoreyMap::ChunkBuilder::gather(Chunk& chunk, const CellRange& cells) {
    const Grid& grid = field_.grid();
    Bodies& bodies = field_.bodies();
    treads_.clear();
    walls_.clear();
    pieces_.clear();
    for (const ObjectId id : bodies.near(cells)) {
        const Object& object = field_.level().objects[id];
        const Prefab& prefab = bodies.prefabOf(object);
        const Role role = prefab.role;
        if (role == Role::Floor) {
            if (object.fields.isEmpty() || !isGroundLine(object)) {
                bodies.addTreads(object, cells, treads_);
            }
        } else if (role == Role::Solid || role == Role::Barrier) {
            const std::size_t first = walls_.size();
            bodies.addObstacles(object, cells, walls_);
            if (role == Role::Solid && topOf(grid, object) <= baseGround_.topOfGroundBlocks) {
                const float ground = baseGround_.topOfGroundBlocks - static_cast<float>(grid.cellSize / 10);
                std::for_each(walls_.begin() + static_cast<std::ptrdiff_t>(first), walls_.end(),
                              [&](Obstacle& wall) { wall.to = std::min(wall.to, ground); });
            }
        } else if (role != Role::Decor && (role != Role::Spawn || id != field_.roles().spawns.front())) {
            cells_.clear();
            bodies.addCellsFilled(object, cells, cells_);
            // A tall door may have been placed by its middle.
            const double tall = std::max(std::abs(object.fields.scale().y) - 1.0, 0.0) * grid.cellSize / 2;
            const auto reach =
                static_cast<float>(mostHeightAboveFloor(grid) + std::max<double>(prefab.height, tall));
            for (const Cell cell : cells_) {
                pieces_.push_back({cell, id, role, bodies.heightOf(object.position), reach});
            }
            if (role == Role::Enemy && !cells_.empty()) {
                chunk.enemies.push_back(id);
            }
        }
    }
    std::ranges::sort(chunk.enemies);
    std::ranges::sort(pieces_, {}, [](const Piece& piece) { return std::pair(piece.height, piece.id); });
}

/// The ground is left out where a floor is sunk into it, so that stairs can lead down.
void StoreyMap::ChunkBuilder::addGround(Cell cell, Place place) {
    Column& column = columnOf(cell);
    if (column.size() == 1 && column[0].place.height == place.height) {
        column[0].place.closedSides = 0;
        return;
    }
    if (std::ranges::none_of(column, [&](const Surface& floor) {
            const float depth = place.height - floor.place.height;
            return depth < field_.bodies().headroom() && depth > field_.grid().cellSize / 100;
        })) {
        column.push_back({.place = place, .isGround = true});
    }
}

void StoreyMap::ChunkBuilder::dropSurfacesWithoutHeadroom(Column& column) const {
    std::ranges::sort(column, {}, [](const Surface& surface) {
        return std::tuple(surface.place.height, !surface.isGround, surface.place.flags);
    });
    std::size_t kept = 0;
    for (std::size_t at = 0; at < column.size() && kept < mostStoreys; ++at) {
        const Place& place = column[at].place;
        Place* above = at + 1 < column.size() ? &column[at + 1].place : nullptr;
        if (!above || above->height - place.height >= field_.bodies().headroom()) {
            column[kept++] = column[at];
        } else if (above->height - place.height < field_.grid().cellSize / 100 &&
                   !(above->flags & OnTerrain)) {
            above->closedSides &= (place.flags & OnTerrain) ? 0 : place.closedSides;
        }
    }
    column.resize(kept);
}

int StoreyMap::ChunkBuilder::surfaceUnder(const Piece& piece) {
    const Grid& grid = field_.grid();
    const Column& column = columnOf(piece.cell);
    const auto above = std::ranges::upper_bound(column, piece.height + mostDepthInFloor(grid), {},
                                                [](const Surface& surface) { return surface.place.height; });
    const auto index = static_cast<int>(above - column.begin());
    if (index > 0) {
        // On a hillside, a piece that is off the middle of its cell is higher or lower than that.
        const Place& below = column[index - 1].place;
        if (piece.height - below.height < piece.reach + ((below.flags & OnTerrain) ? grid.cellSize : 0)) {
            return index - 1;
        }
    }
    if (above == column.end()) {
        return -1;
    }
    // A piece that is buried in a floor counts as lying on top of it. Hazards do not, so that a bridge over
    // lava is safe.
    const float depth = above->place.height - piece.height;
    const bool isThick = above->isGround || (above->place.flags & (Slab | Slope));
    const bool isBuried = (above->place.flags & OnTerrain) ||
                          (piece.role != Role::Hazard &&
                           depth <= (isThick ? mostHeightAboveFloor(grid) : grid.cellSize * 0.55));
    return isBuried ? index : -1;
}

/// Gives a piece with no floor under it a surface to stand on. Levels made from sketches need this, since
/// they have only one object in each cell.
void StoreyMap::ChunkBuilder::addFootingFor(const Piece& piece) {
    Column& column = columnOf(piece.cell);
    const float height = piece.height - baseGround_.lift;
    // On a track all pieces hover, so a coin or an enemy over a gap must not become something to stand on.
    const bool hovers = baseGround_.lift > field_.grid().cellSize / 20 &&
                        (piece.role == Role::Pickup || piece.role == Role::Enemy);
    const auto above = std::ranges::upper_bound(column, height - field_.bodies().headroom(), {},
                                                [](const Surface& surface) { return surface.place.height; });
    if (!hovers && column.size() < mostStoreys &&
        (above == column.end() || above->place.height - height >= field_.bodies().headroom())) {
        column.insert(above, Surface{{height}});
    }
}

void StoreyMap::ChunkBuilder::placePieces(Chunk& chunk) {
    for (const Piece& piece : pieces_) {
        if (surfaceUnder(piece) < 0) {
            addFootingFor(piece);
        }
    }
    for (const Piece& piece : pieces_) {
        const unsigned flag = flagOfPiece(piece.role);
        if (const int storey = flag == 0 ? -1 : surfaceUnder(piece); storey >= 0) {
            columnOf(piece.cell)[storey].place.flags |= flag;
            chunk.occupants.push_back(
                {piece.id, piece.role,
                 static_cast<std::uint16_t>(storey * Playfield::chunkCells + Chunks::slotOf(piece.cell))});
        }
    }
    sortBySlot(chunk.occupants);
}

void StoreyMap::ChunkBuilder::applyWall(const Obstacle& wall) {
    Column& column = columnOf(wall.cell);
    const bool reachesLower =
        wall.extraDepth > 0 && std::ranges::none_of(column, [&](const Surface& surface) {
            return std::abs(surface.place.height - wall.base) < field_.grid().cellSize / 4;
        });
    const auto spans = [&](float height) {
        return height > wall.from - (reachesLower ? wall.extraDepth : 0) && height < wall.to;
    };
    for (Surface& surface : column) {
        if (wall.lanes == 0) {
            surface.place.flags |= spans(surface.place.height) ? InWall : 0;
            continue;
        }
        for (int heading = 0; heading < 4; ++heading) {
            const unsigned side = Obstacle::lanesOf(heading);
            surface.closedLanes |=
                spans(surface.place.height + surface.edges[heading]) ? wall.lanes & side : 0;
            surface.place.walledSides |= (surface.closedLanes & side) == side ? 1U << heading : 0;
        }
    }
}

void StoreyMap::ChunkBuilder::store(Chunk& chunk) {
    std::size_t storeys = 0;
    for (const Column& column : columns_) {
        storeys = std::max(storeys, column.size());
    }
    chunk.places.resize(storeys * Playfield::chunkCells);
    for (unsigned slot = 0; slot < Playfield::chunkCells; ++slot) {
        chunk.counts[slot] = static_cast<std::uint8_t>(columns_[slot].size());
        unsigned index = slot;
        for (const Surface& surface : columns_[slot]) {
            chunk.places[index] = surface.place;
            if (surface.place.flags & Slope) {
                chunk.edgesOfSlopes[index] = surface.edges;
            }
            index += Playfield::chunkCells;
        }
        columns_[slot].clear();
    }
}

} // namespace levelweft
