#include "ui/features/maze/tweak_tool.h"

#include "core/edit/arranging.h"
#include "core/generate/cave/cave_settings.h"
#include "core/generate/maze/maze_settings.h"
#include "core/generate/recipe.h"
#include "core/model/ground/ground.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"

namespace levelweft {
namespace {

/// The wall position under the pointer in the topmost maze or cave there. Outside any, a default block maze's
/// grid is used.
struct WallSpot {
    WallSpot(const Session& session, QPointF point) : drawing(drawingAt(session.level(), point)) {
        const OwnGrid& grid = drawing.grid();
        const Level& level = session.level();
        // With several storeys, this uses the one in view, or else the topmost, which covers the others.
        const int storey =
            session.storey().isOn() ? grid.storeyAt(session.storey().base()) : grid.storeys - 1;
        if (!grid.hasThinWalls) {
            tile = onStorey(grid.cellAt(point), storey);
            const QPointF reach = QPointF(drawing.sizeOf(tile).width(), drawing.sizeOf(tile).height()) *
                                  level.grid.cellSize / 2;
            area = Area::spanning(grid.centerOf(tile) - reach, grid.centerOf(tile) + reach);
            return;
        }
        const auto [middle, upright] = nearestEdge(Grid(), (grid.ownPoint(point) - QPointF(1, 1)) / 2);
        tile = onStorey(Grid().cellAt(middle * 2 + QPointF(1, 1)), storey);
        const QPointF reach =
            (upright ? QPointF(0.12, 0.45) : QPointF(0.45, 0.12)) * level.grid.cellSize * drawing.tileSize();
        area = Area::spanning(grid.centerOf(tile) - reach, grid.centerOf(tile) + reach);
    }

    static TileDrawing drawingAt(const Level& level, QPointF point) {
        for (auto state = level.recipes.rbegin(); state != level.recipes.rend(); ++state) {
            if (const bool isMaze = (*state)->kind == "maze"; (isMaze || (*state)->kind == "cave") &&
                                                              !(*state)->isHidden &&
                                                              areaOf(ownGridOf(**state).site(), level.grid)
                                                                  .grown(level.grid.cellSize / 4)
                                                                  .contains(point)) {
                return (isMaze ? mazeDrawing : caveDrawing)(**state, (*state)->elevation);
            }
        }
        return mazeDrawing({.values = Values(mazeParameters()), .grid = level.grid});
    }

    TileDrawing drawing;
    Cell tile;
    Area area;
};

class TweakTool : public Tool {
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        Session& session = context.session();
        if (pointer.button != Qt::LeftButton) {
            return nullptr;
        }
        if (const std::optional<ObjectId> piece = pieceAt(session, pointer)) {
            session.select(Selection({*piece}));
            return dragToMove(context, pointer);
        }
        session.select({});
        toggleWall(session, pointer);
        return nullptr;
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        if (!pointer) {
            return {};
        }
        if (pieceAt(context.session(), *pointer)) {
            return {.frames = {{context.grid().areaOf(pointer->cell)}}};
        }
        return {.frames = {{WallSpot(context.session(), pointer->point).area, Feedback::Tone::Warning}}};
    }

    /// The draggable object under the pointer. In a maze with thin walls, a click on a cell's edge means the
    /// wall instead.
    static std::optional<ObjectId> pieceAt(const Session& session, const Pointer& pointer) {
        const std::optional<ObjectId> top = topObjectAt(session, pointer.point);
        if (const WallSpot spot(session, pointer.point);
            !top || (spot.drawing.grid().hasThinWalls && spot.area.contains(pointer.point))) {
            return std::nullopt;
        }
        const Role role = session.prefab(session.level().objects[*top].prefab).role;
        return role == Role::Floor || role == Role::Solid || role == Role::Barrier ? std::nullopt : top;
    }

    static void toggleWall(Session& session, const Pointer& pointer) {
        const Level& level = session.level();
        const WallSpot spot(session, pointer.point);
        const bool isThin = spot.drawing.grid().hasThinWalls;
        ObjectIds walls;
        ObjectIds floors;
        for (const ObjectId id : session.index().within(spot.area)) {
            if (spot.drawing.grid().cellOf(level.objects[id].position) != spot.tile ||
                isGroundPrefab(level.objects[id].prefab)) {
                continue;
            }
            const Role role = session.prefab(level.objects[id].prefab).role;
            if (role == (isThin ? Role::Barrier : Role::Solid) || (role == Role::Floor && !isThin)) {
                (role == Role::Floor ? floors : walls).push_back(id);
            }
        }
        if (session.editable(walls) != walls || session.editable(floors) != floors) {
            return;
        }
        session.edit(walls.empty() ? "Close wall" : "Open wall", [&](Level& edited) {
            std::optional<Object> replacement;
            if (walls.empty()) {
                replacement = spot.drawing.wallAt(spot.tile);
            } else if (floors.empty() && level.grid.plane == Plane::XZ) {
                replacement = spot.drawing.floorAt(spot.tile);
            }
            // The new object reuses the old one's slot, and so its line in the file.
            const ObjectIds& replaced = walls.empty() ? floors : walls;
            removeObjects(edited, replaced);
            if (replacement && !replaced.empty()) {
                edited.objects.set(replaced.front(), *replacement);
            } else if (replacement) {
                edited.objects.add(*replacement);
            }
        });
    }
};

} // namespace

std::shared_ptr<Tool> makeTweakTool() {
    return std::make_shared<TweakTool>();
}

void installTweakTool(Shell& shell) {
    shell.addTool({.id = "tool.tweak",
                   .text = "&Tweak Maze",
                   .menu = "Tools",
                   .section = 20,
                   .icon = "tweak",
                   .keys = {"T"},
                   .toolbar = 3},
                  "Click to open or close a wall. Drag keys, doors, enemies, the spawn and the exit. What "
                  "you touch stays pinned.",
                  makeTweakTool());
}

} // namespace levelweft
