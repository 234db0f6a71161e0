#include "core/edit/track/track_levels.h"

#include "core/edit/track/kit.h"
#include "core/edit/track/track_map.h"

#include <ranges>

namespace levelweft {
namespace {

/// Enough to tell a track by, and few enough to look at after every edit.
constexpr ObjectId linesLookedAt = 1000;

} // namespace

bool startsAsTrack(const Level& level, const Palette& palette, Name tile) {
    if (level.trackCursor || level.rules.movement == Movement::Track) {
        return true;
    }
    NameTable<bool> isLaid;
    isLaid[tile] = !tile.isEmpty();
    for (const Prefab& piece : piecesOf(palette)) {
        isLaid[piece.name] = true;
    }
    return std::ranges::any_of(std::views::iota(ObjectId{0}, linesLookedAt),
                               [&](ObjectId id) { return isLaid[level.objects[id].prefab]; });
}

Result<> checkTrackAllowed(const Document& document) {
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
    if (startsAsTrack(level, document.palette()) ||
        movementOf(level, document.palette()) == Movement::Track ||
        std::ranges::none_of(prefabCounts(level), isBuilt)) {
        return {};
    }
    return fail("This level is not a track. Start a new track level, or set Movement to track in the level's "
                "settings.");
}

void keepAsTrack(const Level& before, Level& after, const Palette& palette) {
    if (!before.rules.movement && !after.rules.movement && after.objects.count() > before.objects.count() &&
        startsAsTrack(before, palette) && movementOf(before, palette) == Movement::Track &&
        movementOf(after, palette) == Movement::TopDown) {
        after.rules.movement = Movement::Track;
    }
}

bool isTrackTile(const Prefab& prefab) {
    return isDrawnFloor(prefab) && !prefab.track.exists();
}

Name lastTrackTile(const Document& document) {
    const ObjectStore& objects = document.level().objects;
    for (ObjectId back = 1; back <= std::min(objects.slotCount(), linesLookedAt); ++back) {
        const Object& object = objects[objects.slotCount() - back];
        if (object.exists() && isTrackTile(document.prefab(object.prefab))) {
            return object.prefab;
        }
    }
    return {};
}

} // namespace levelweft
