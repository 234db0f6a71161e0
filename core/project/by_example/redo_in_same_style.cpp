#include "core/project/by_example/redo_in_same_style.h"

#include "core/generate/edits/ownership.h"
#include "core/generate/pattern/example.h"
#include "core/generate/pattern/pattern.h"
#include "core/generate/puzzle/tiles.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/ground/ground.h"
#include "core/model/objects/outline.h"
#include "core/rules/checker.h"

namespace levelweft {
namespace {

/// How far round the region the example reaches, in cells.
constexpr int neighborhood = 20;

/// The wall cells in `region` that separate two areas which only doors join. The search covers `around`.
Cells wallsBetweenDoors(const Level& level, PrefabTable& prefabs, const QRect& region, const QRect& around) {
    Tiles tiles({.size = around.size()});
    tiles.forEach([&](Tiles::Index index, Cell) { tiles.set(index, Tiles::Open); });
    const Cell corner{around.left(), around.top()};
    Tiles::Indexes doors;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const Role role = prefabs[object.prefab].role;
        const bool isDoor = role == Role::Door || role == Role::Gate;
        for (const Cell cell :
             isDoor || role == Role::Solid ? cellsTakenBy(object, level.grid, around) : Cells()) {
            tiles.clear(tiles.at(cell - corner), Tiles::Open);
            if (isDoor) {
                doors.push_back(tiles.at(cell - corner));
            }
        }
    });
    // Each area beside a door is grown into the walls. The walls where two areas meet are the result.
    const OpenParts parts(tiles);
    std::vector<int> areas(tiles.size(), -1);
    Tiles::Indexes pending;
    for (const Tiles::Index door : doors) {
        for (const Tiles::Index side : tiles.around(door)) {
            for (const Tiles::Index index : tiles.isOpen(side) && areas[side] < 0
                                                ? parts.members[parts.partOf[side]]
                                                : Tiles::Indexes()) {
                areas[pending.emplace_back(index)] = parts.partOf[side];
            }
        }
    }
    Cells walls;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const Tiles::Index index = pending[next];
        for (const Tiles::Index side : tiles.around(index)) {
            if (areas[side] < 0 && !tiles.has(side, Tiles::Outside)) {
                areas[pending.emplace_back(side)] = areas[index];
            } else if (const Cell cell = tiles.tileOf(tiles.isOpen(index) ? side : index) + corner;
                       areas[side] >= 0 && areas[side] != areas[index] && region.contains(cell.u, cell.v)) {
                walls.push_back(cell);
            }
        }
    }
    sortCells(walls);
    return walls;
}

/// Clears the region for a pattern. Objects that must stay there are marked as hand-painted, which pins them.
Level cleared(Level level, const Palette& palette, const QRect& region) {
    constexpr int searchRadius = 500;
    PrefabTable prefabs(palette);
    const Grid& grid = level.grid;
    const Area bounds = boundsOf(level).grown(-grid.cellSize / 4);
    const Cell low = grid.cellAt({bounds.left, bounds.bottom});
    const Cell high = grid.cellAt({bounds.right, bounds.top});
    const QRect around = QRect(QPoint(low.u, low.v), QPoint(high.u, high.v)) &
                         region.adjusted(-searchRadius, -searchRadius, searchRadius, searchRadius);
    Cells kept = wallsBetweenDoors(level, prefabs, region, around);
    const Area area = areaOf(region, grid);
    const ArtLayers art(level);
    const ObjectIds inside = level.objects.idsWhere([&](const Object& object) {
        const Cell cell = grid.cellOf(object.position);
        return region.contains(cell.u, cell.v) && !isGroundPrefab(object.prefab) && !art.holds(object);
    });
    for (const ObjectId id : inside) {
        const Object& object = level.objects[id];
        const Area own = grid.footprint(object).grown(-grid.cellSize / 4);
        const bool reachesOut = grid.isScaled(object) && !(area.contains({own.left, own.bottom}) &&
                                                           area.contains({own.right, own.top}));
        if (reachesOut || isPlacedByPuzzle(prefabs[object.prefab].role) || object.fields.hasIdOrLink()) {
            kept.push_back(grid.cellOf(object.position));
        }
    }
    sortCells(kept);
    // Generated objects are left for the pattern to cover, so that they come back if the pattern is removed.
    const ObjectIds handmade = ownershipOf(level, palette).handmade;
    ObjectIds staying;
    for (const ObjectId id : inside) {
        if (const Object& object = level.objects[id]; holds(kept, grid.cellOf(object.position))) {
            staying.push_back(id);
        } else if (!isMarkup(object, prefabs[object.prefab]) && std::ranges::binary_search(handmade, id)) {
            level.objects.remove(id);
        }
    }
    level.objects.markPainted(staying);
    return level;
}

} // namespace

Result<Regenerated> redoInSameStyle(const Level& level, const QRect& cells, std::uint32_t seed,
                                    const Palette& palette, const Progress& progress) {
    constexpr int mostSeeds = 8;
    const RecipeRequest blank{.kind = patternKind, .name = freeRecipeName(level.recipes, patternKind)};
    Result<RecipeRequest> request =
        withExample(withSite(blank, cells), level, palette,
                    cells.adjusted(-neighborhood, -neighborhood, neighborhood, neighborhood), false);
    if (!request) {
        return fail(request.error());
    }
    const auto isFinishable = [&](const Level& judged) {
        return check(judged, palette, {.progress = progress}).verdict == Verdict::Finishable;
    };
    const bool wasFinishable = isFinishable(level);
    const Level start = cleared(level, palette, cells);
    for (int attempt = 0; attempt < mostSeeds; ++attempt) {
        request->values.set("seed", qint64{seed + static_cast<std::uint32_t>(attempt)});
        if (Result<Regenerated> made = regenerate(start, *request, palette, progress);
            !made || !wasFinishable || isFinishable(made->level)) {
            return made;
        }
    }
    return progress.cancelled()
               ? cancellation()
               : fail(
                     "no new version of this part left the level finishable; try a smaller or a larger part");
}

} // namespace levelweft
