#include "core/edit/track.h"

#include "core/base/decimal.h"
#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/transaction.h"

#include <ranges>

namespace levelweft {
namespace {

/// How far above its tile a coin, an enemy or a portal stands, unless its prefab has a height of its own.
constexpr double standingHeight = 1;
/// Cells from a portal to its twin.
constexpr int portalLeap = 4;
/// Enough to tell a track by, and few enough to look at after every edit.
constexpr ObjectId linesLookedAt = 1000;

Vec3 stepFrom(Vec3 position, const Grid& grid, int heading, int cells, int rise = 0) {
    const QPointF offset = grid.centerOf(headings[heading]) * cells;
    return moved({.position = position}, grid, offset, rise * grid.cellSize).position;
}

/// Whether there is a floor tile at `position`, or up to `steps` above or below it.
bool hasTile(const Document& document, const Grid& grid, Vec3 position, int steps = 0) {
    const ObjectIds near =
        document.index().within(Area::around(grid.pointOf(position), grid.cellSize * 0.49));
    return std::ranges::any_of(near, [&](ObjectId id) {
        const Object& object = document.level().objects[id];
        return document.prefab(object.prefab).role == Role::Floor &&
               std::abs(object.position.y - position.y) < grid.cellSize * (steps + 0.5);
    });
}

/// Away from a neighboring tile, and toward a free cell if there is one.
TrackCursor cursorOn(const Document& document, Vec3 tile) {
    const Grid& grid = document.level().grid;
    // This runs after every edit, and any heading is as good as another on a heap, so one is not searched.
    if (document.index().countNear(Area::around(grid.pointOf(tile), grid.cellSize * 1.5)) >
        SpatialIndex::heap) {
        return {.position = tile};
    }
    const auto score = [&](int heading) {
        return (hasTile(document, grid, stepFrom(tile, grid, heading, 1), 1) ? 0 : 2) +
               (hasTile(document, grid, stepFrom(tile, grid, heading, -1), 1) ? 1 : 0);
    };
    return {tile, std::ranges::max({1, 0, 2, 3}, {}, score)};
}

Object standingOn(const Prefab& prefab, const Grid& grid, const TrackCursor& cursor) {
    const Object object{prefab.name, cursor.position, prefab.rotation};
    const Object facing = turned(object, grid, {exactValue(object.position.x), exactValue(object.position.z)},
                                 cursor.heading * 90);
    return moved(facing, grid, {}, prefab.height != 0 ? exactValue(prefab.height) : standingHeight);
}

/// "PortalsRed" and so on: the first color that the level does not use.
QString freePortalName(const Level& level) {
    QStringList used;
    for (const auto& [name, count] : prefabCounts(level)) {
        used += name.text().chopped(1);
    }
    QStringList names;
    for (const Prefab& prefab : Palette::builtIn().prefabs) {
        if (prefab.role == Role::Portal) {
            names += prefab.name.text().chopped(1);
        }
    }
    for (int number = 2; std::ranges::all_of(names, [&](const QString& name) { return used.contains(name); });
         ++number) {
        names += QString("PortalsPair%1_").arg(number);
    }
    return *std::ranges::find_if(names, [&](const QString& name) { return !used.contains(name); });
}

/// A track may be laid in a track, and in a level that has neither floors nor walls yet.
Result<> takesTrack(const Document& document) {
    const Level& level = document.level();
    const auto isBuilt = [&](const auto& entry) {
        const Role role = document.prefab(entry.first).role;
        return role == Role::Floor || role == Role::Solid || role == Role::Barrier;
    };
    if (level.objects.isEmpty()) {
        return {};
    }
    if (level.grid.plane != Plane::XZ) {
        return fail("A track lies on the XZ plane, and this level is on XY. Start a new track level.");
    }
    if (startsAsTrack(level, Name("Path")) || movementOf(level, document.palette()) == Movement::Track ||
        std::ranges::none_of(prefabCounts(level), isBuilt)) {
        return {};
    }
    return fail("This level is not a track. Start a new track level, or set Movement to track in the level's "
                "settings.");
}

} // namespace

Name lastTrackPiece(const Document& document) {
    const ObjectStore& objects = document.level().objects;
    for (ObjectId back = 1; back <= std::min(objects.slotCount(), linesLookedAt); ++back) {
        const Object& object = objects[objects.slotCount() - back];
        if (object.exists() && isTrackPiece(document.prefab(object.prefab))) {
            return object.prefab;
        }
    }
    return {};
}

bool isTrackPiece(const Prefab& prefab) {
    return prefab.role == Role::Floor && (prefab.art != "none" || prefab.hasPicture());
}

TrackCursor trackCursor(const Document& document) {
    const Level& level = document.level();
    const auto isTile = [&](ObjectId id) {
        return level.objects[id].exists() && document.prefab(level.objects[id].prefab).role == Role::Floor;
    };
    if (const ObjectIds& selected = document.selection().ids(); selected.size() == 1 && isTile(selected[0])) {
        const Vec3 tile = level.objects[selected[0]].position;
        return level.trackCursor && level.trackCursor->position == tile ? *level.trackCursor
                                                                        : cursorOn(document, tile);
    }
    if (level.trackCursor) {
        return *level.trackCursor;
    }
    for (ObjectId id = level.objects.slotCount(); id-- > 0;) {
        if (isTile(id)) {
            return cursorOn(document, level.objects[id].position);
        }
    }
    return {};
}

Result<bool> layTrack(Document& document, TrackMove move, Name tile, double step) {
    static const QStringList names = {"straight", "left", "right", "up", "down", "gap", "portal pair"};
    if (const Result<> taken = takesTrack(document); !taken) {
        return fail(taken.error());
    }
    Transaction transaction(document, "Track " + names[static_cast<int>(move)]);
    Level& level = transaction.level;
    if (level.objects.isEmpty()) {
        level.grid = {Plane::XZ, step};
    }
    // Nothing else would tell a track of the designer's own pieces from a painted floor once it is reopened.
    if (!level.rules.movement && tile != Name("Path")) {
        level.rules.movement = Movement::Track;
    }
    const Grid& grid = level.grid;
    TrackCursor cursor = trackCursor(document);
    const auto layTile = [&] {
        const bool present = hasTile(document, grid, cursor.position);
        if (!present) {
            level.objects.append({tile, cursor.position, document.prefab(tile).rotation});
        }
        return present;
    };
    const QString portal = move == TrackMove::PortalPair ? freePortalName(level) : QString();
    const auto layPortal = [&](char end) {
        if (!portal.isEmpty()) {
            level.objects.append(standingOn(document.prefab(Name(portal + end)), grid, cursor));
        }
    };
    if (move == TrackMove::PortalPair) {
        layTile();
    }
    layPortal('1');
    cursor.heading =
        (cursor.heading + (move == TrackMove::Left ? 3 : (move == TrackMove::Right ? 1 : 0))) % 4;
    cursor.position = stepFrom(cursor.position, grid, cursor.heading, portal.isEmpty() ? 1 : portalLeap,
                               move == TrackMove::Up ? 1 : (move == TrackMove::Down ? -1 : 0));
    const bool ranIntoTile = move == TrackMove::Gap ? hasTile(document, grid, cursor.position) : layTile();
    layPortal('2');
    if (move == TrackMove::Gap) {
        // A gap laid on purpose is meant to be jumped.
        level.rules.trackGap = std::max(level.rules.trackGap, 1);
    }
    level.trackCursor = cursor;
    transaction.selection = {};
    transaction.commit();
    return ranIntoTile;
}

bool startsAsTrack(const Level& level, Name tile) {
    return level.trackCursor || level.rules.movement == Movement::Track ||
           std::ranges::any_of(std::views::iota(ObjectId{0}, linesLookedAt),
                               [&](ObjectId id) { return level.objects[id].prefab == tile; });
}

void keepAsTrack(const Level& before, Level& after, const Palette& palette) {
    if (!before.rules.movement && !after.rules.movement && after.objects.count() > before.objects.count() &&
        startsAsTrack(before, Name("Path")) && movementOf(before, palette) == Movement::Track &&
        movementOf(after, palette) == Movement::TopDown) {
        after.rules.movement = Movement::Track;
    }
}

Result<> placeOnTrack(Document& document, Name prefab) {
    if (Result<> taken = takesTrack(document); !taken) {
        return taken;
    }
    const Grid& grid = document.level().grid;
    const TrackCursor cursor = trackCursor(document);
    if (grid.plane != Plane::XZ || !hasTile(document, grid, cursor.position)) {
        return fail("There is no tile under the arrow. Lay one or select one first.");
    }
    Object placed = standingOn(document.prefab(prefab), grid, cursor);
    if (const Name layer = document.currentLayer(); !layer.isEmpty()) {
        placed.fields = fieldsOnLayer({}, document.prefab(prefab), layer.text());
    }
    if (!document.isEditable(placed)) {
        return fail(
            QString("The %1 layer is hidden or locked.").arg(layerNameOf(placed, document.prefab(prefab))));
    }
    document.edit("Place " + prefab.text(), [&](Level& level) { paint(level, document, {placed}); });
    return {};
}

} // namespace levelweft
