#include "core/rules/playfield/cell_map.h"

#include "core/base/prefetch.h"
#include "core/model/coverage.h"

#include <cmath>

namespace levelweft {

CellMap::CellMap(const Level& level, const SpatialIndex& index, const Palette& palette, Movement movement,
                 float groundLevel)
    : level_(level), index_(index), prefabs_(palette), bodies_(level, palette), movement_(movement),
      groundLevel_(groundLevel) {}

std::span<const Occupant> CellMap::occupants(Cell cell) {
    const auto found = std::ranges::equal_range(chunkOf(cell).occupants, slotOf(cell), {}, &Occupant::slot);
    return {found.begin(), found.end()};
}

const CellMap::Chunk& CellMap::load(Cell corner) {
    const Chunk*& known = byCorner_[corner];
    if (known) {
        return *known;
    }
    Chunk& chunk = *chunks_.emplace_back(
        std::make_unique<Chunk>(Chunk{corner, static_cast<std::uint32_t>(chunks_.size())}));
    const Grid& grid = level_.grid;
    const Area area = grid.areaOf(corner).united(grid.areaOf(corner + Cell{chunkSide - 1, chunkSide - 1}));
    const ObjectIds near = index_.candidates(area.grown(grid.cellSize * 0.25 + bodies_.reach()));
    for (const ObjectId id : near) {
        prefetch(&level_.objects[id]);
    }
    for (const ObjectId id : near) {
        const Object& object = level_.objects[id];
        const Role role = prefabs_[object.prefab].role;
        if (role != Role::Decor && role != Role::Spawn &&
            (role != Role::Floor || movement_ == Movement::Track)) {
            // An enemy or a portal is at one place, whatever it looks like.
            const bool isPoint = role == Role::Enemy || role == Role::Portal;
            const Objects parts = isPoint ? Objects() : bodies_.partsOf(object, prefabs_[object.prefab]);
            for (const Object& part : parts.empty() ? std::span(&object, 1) : std::span(parts)) {
                enter(chunk, id, part, role);
            }
        }
    }
    std::ranges::sort(chunk.occupants, {},
                      [](const Occupant& occupant) { return std::pair(occupant.slot, occupant.id); });
    known = &chunk;
    return chunk;
}

/// Calls `visit(cell)` for the chunk's cells within the object's footprint.
template <class Visit>
void CellMap::forCellsUnder(const Chunk& chunk, const Object& object, Visit visit) const {
    const auto [low, high] = cellsUnder(level_.grid, object);
    for (int v = std::max(low.v, chunk.corner.v); v <= std::min(high.v, chunk.corner.v + chunkSide - 1);
         ++v) {
        for (int u = std::max(low.u, chunk.corner.u); u <= std::min(high.u, chunk.corner.u + chunkSide - 1);
             ++u) {
            visit(Cell{u, v});
        }
    }
}

void CellMap::enter(Chunk& chunk, ObjectId id, const Object& object, Role role) const {
    const Grid& grid = level_.grid;
    const bool isWall = role == Role::Solid || role == Role::Barrier;
    if (isWall && movement_ == Movement::Platformer) {
        if (role == Role::Barrier || grid.isScaled(object) || std::fmod(grid.turnOf(object), 90.0F) != 0 ||
            !grid.isOnGrid(object.position)) {
            enterAsDrawn(chunk, object, role == Role::Barrier ? 0.25 : 1);
            return;
        }
    } else if (role == Role::Barrier) {
        enterThinWall(chunk, object);
        return;
    } else if (isWall && movement_ == Movement::TopDown && topOf(grid, object) <= groundLevel_) {
        return;
    }
    const bool isPlainWall = isWall && movement_ != Movement::Track;
    const unsigned flag = isPlainWall                                          ? Solid
                          : role == Role::Hazard                               ? Hazard
                          : role == Role::Floor                                ? Tile
                          : role == Role::Enemy                                ? 0
                          : isWall || role == Role::Door || role == Role::Gate ? Lock
                                                                               : Trigger;
    const auto mark = [&](Cell cell) {
        chunk.flags[slotOf(cell)] |= flag;
        if (!isPlainWall) {
            chunk.occupants.push_back(
                {id, role, static_cast<std::uint8_t>(slotOf(cell)), grid.heightOf(object.position)});
        }
    };
    const Cell home = grid.cellOf(object.position);
    if (Cell{home.u & -chunkSide, home.v & -chunkSide} == chunk.corner) {
        mark(home);
    }
    if (grid.isScaled(object) && role != Role::Enemy && role != Role::Portal) {
        forCellsUnder(chunk, object, [&](Cell cell) {
            if (cell != home && fillsCell(grid, object, cell)) {
                mark(cell);
            }
        });
    }
}

/// A thin wall closes the cell edges along it. One in the middle of a cell closes the edge that it faces.
void CellMap::enterThinWall(Chunk& chunk, const Object& object) const {
    const Grid& grid = level_.grid;
    const Grid halves{grid.plane, grid.cellSize / 2};
    const int heading = grid.headingOf(object);
    Cell edge = halves.cellOf(object.position);
    if (((edge.u + edge.v) & 1) == 0 && !((heading % 2 == 1 ? edge.u : edge.v) & 1)) {
        edge = edge + headings[heading];
    }
    const bool isUpright = (edge.u & edge.v & 1) != 0 ? heading % 2 == 1 : (edge.u & 1) != 0;
    const double reach = std::max(std::abs(double{object.fields.scale().x}), 1.0);
    for (int along = 0; along < chunkSide; ++along) {
        const Cell cell = isUpright ? Cell{(edge.u + 1) >> 1, chunk.corner.v + along}
                                    : Cell{chunk.corner.u + along, (edge.v + 1) >> 1};
        const double offset = isUpright ? 2.0 * cell.v - edge.v : 2.0 * cell.u - edge.u;
        if (std::abs(offset) <= reach && Cell{cell.u & -chunkSide, cell.v & -chunkSide} == chunk.corner) {
            chunk.flags[slotOf(cell)] |= isUpright ? WallOnWest : WallOnSouth;
        }
    }
}

void CellMap::enterAsDrawn(Chunk& chunk, const Object& object, double thickness) const {
    const Grid& grid = level_.grid;
    // Nothing is thinner than a part, so nothing can be passed through.
    Vec3 scale = object.fields.scale();
    scale[grid.vAxis()] *= static_cast<float>(thickness);
    scale = atLeast(scale, 0.13F);
    chunk.masks.resize(chunkCells);
    forCellsUnder(chunk, object, [&](Cell cell) {
        std::uint64_t& mask = chunk.masks[slotOf(cell)];
        // A cell whose corners are all covered is covered whole, which spares testing each of its parts.
        const auto coversCorner = [&](Cell corner) {
            return grid.covers(
                object, grid.centerOf(cell) + QPointF(corner.u, corner.v) * grid.cellSize * 7 / 16, scale);
        };
        const bool isWhole =
            std::ranges::all_of(std::array<Cell, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}}, coversCorner);
        mask |= isWhole ? ~std::uint64_t{0} : 0;
        for (int row = 0; row < 8 && !isWhole; ++row) {
            for (int column = 0; column < 8; ++column) {
                const QPointF part =
                    grid.centerOf(cell) + QPointF(column - 3.5, row - 3.5) * grid.cellSize / 8;
                mask |= static_cast<std::uint64_t>(grid.covers(object, part, scale)) << (row * 8 + column);
            }
        }
        chunk.flags[slotOf(cell)] |= mask == ~std::uint64_t{0} ? Solid : (mask != 0 ? Partial : 0);
    });
}

} // namespace levelweft
