#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

std::optional<QuickFix> moveToNearestFloor(const Inspection& inspection) {
    if (inspection.roles.spawns.empty()) {
        return std::nullopt;
    }
    const Level& level = inspection.level;
    const ObjectId spawn = inspection.roles.spawns.front();
    const QPointF from = level.grid.pointOf(level.objects[spawn].position);
    std::optional<Vec3> spot;
    double nearest = std::numeric_limits<double>::infinity();
    level.objects.forEach([&](ObjectId, const Object& object) {
        const double apart = (level.grid.pointOf(object.position) - from).manhattanLength();
        if (apart < nearest && inspection.prefabs[object.prefab].role == Role::Floor) {
            nearest = apart;
            spot = object.position;
        }
    });
    return spot ? std::optional(moveFix("Move it onto the nearest floor", spawn, *spot)) : std::nullopt;
}

void inspectMissingEnds(const Inspection& inspection, Problems& problems) {
    const RoleIndex& roles = inspection.roles;
    const bool hasStart = roles.startOf(inspection.arrival).has_value();
    if (!hasStart || roles.exits.empty()) {
        const QString missing =
            hasStart ? "no exit" : (roles.exits.empty() ? "no spawn and no exit" : "no spawn");
        const QString remedy =
            hasStart ? "an Exit" : (roles.exits.empty() ? "a Player and an Exit" : "a Player");
        problems.push_back({Severity::Notice, hasStart ? "no-exit" : "no-spawn",
                            "the level has " + missing + ", so there is no route to check; place " + remedy});
    }
    if (inspection.analysis && inspection.analysis->field().startsOffItsFloors()) {
        problems.push_back(
            {.code = "spawn-off-floor",
             .message = "the spawn is not on a floor, so the ground counts as being everywhere and no gap is "
                        "checked; move it onto one, or set the movement to top-down",
             .objects = roles.spawns,
             .fix = moveToNearestFloor(inspection)});
    }
    if (roles.spawns.size() > 1) {
        problems.push_back(
            {Severity::Notice, "several-spawns",
             QString("the level has %1 spawns; play starts at the first").arg(roles.spawns.size()),
             roles.spawns});
    }
}

const Registration<Validator> registration([] { return Validator{5, inspectMissingEnds}; });

} // namespace
} // namespace levelweft
