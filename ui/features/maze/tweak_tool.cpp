#include "ui/features/maze/tweak_tool.h"

#include "core/edit/arranging.h"
#include "core/generate/maze/maze_objects.h"
#include "ui/shell/shell.h"
#include "ui/tools/drag_gestures.h"

namespace levelweft {
namespace {

/// The level's maze settings; for a level that is no maze, those of a plain block maze.
MazeSettings settingsOf(const Level& level) {
    return MazeSettings(level.recipe && level.recipe->kind == "maze" ? level.recipe->values
                                                                     : Values(mazeParameters()));
}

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
        return {.frames = {{wallArea(context.session().level(), *pointer), Feedback::Tone::Warning}}};
    }

    static bool hasThinWalls(const Level& level) { return settingsOf(level).style == MazeStyle::Walls; }

    static Area wallArea(const Level& level, const Pointer& pointer) {
        if (!hasThinWalls(level)) {
            return level.grid.areaOf(pointer.cell);
        }
        const auto [middle, upright] = nearestEdge(level.grid, pointer.point);
        const QPointF reach = (upright ? QPointF(0.12, 0.45) : QPointF(0.45, 0.12)) * level.grid.cellSize;
        return Area::spanning(middle - reach, middle + reach);
    }

    /// Between thin walls, the edges of a piece's cell still belong to the walls.
    static std::optional<ObjectId> pieceAt(const Session& session, const Pointer& pointer) {
        const std::optional<ObjectId> top = topObjectAt(session, pointer.point);
        if (!top ||
            (hasThinWalls(session.level()) && wallArea(session.level(), pointer).contains(pointer.point))) {
            return std::nullopt;
        }
        const Role role = session.prefab(session.level().objects[*top].prefab).role;
        return role == Role::Floor || role == Role::Solid || role == Role::Barrier ? std::nullopt : top;
    }

    static void toggleWall(Session& session, const Pointer& pointer) {
        const Level& level = session.level();
        const Grid& grid = level.grid;
        const MazeSettings settings = settingsOf(level);
        const bool isThin = settings.style == MazeStyle::Walls;
        const Area area = wallArea(level, pointer);
        ObjectIds walls;
        ObjectIds floors;
        for (const ObjectId id :
             isThin ? session.index().within(area) : session.index().inCell(pointer.cell)) {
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
                replacement =
                    mazeWallAt(settings, Tiles::tileAt(settings.style, area.center() / grid.cellSize), grid);
            } else if (floors.empty() && !isThin && grid.plane == Plane::XZ) {
                replacement = Object{Name("Floor"), grid.positionOf(pointer.cell)};
            }
            // The new object takes the old one's line.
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
