#include "core/base/registry.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

void inspectSmallKeys(const Inspection& inspection, Problems& problems) {
    if (!inspection.analysis) {
        return;
    }
    const Solution& solution = inspection.analysis->solution();
    const auto small = std::ranges::find(inspection.roles.channels, true, &Channel::isSmall);
    const bool hasDoors = small != inspection.roles.channels.end() && !small->locks.empty();
    const auto keyFix = [&]() -> std::optional<QuickFix> {
        if (small->keys.empty()) {
            return std::nullopt;
        }
        Analysis& analysis = *inspection.analysis;
        analysis.exploreWith({.shut = static_cast<int>(small - inspection.roles.channels.begin())});
        const std::optional<Vec3> spot = analysis.spareSpot(analysis.scratch());
        return spot ? std::optional(additionFix(
                          "Add a small key", {{inspection.level.objects[small->keys.front()].prefab, *spot}}))
                    : std::nullopt;
    };
    for (const ObjectId door : hasDoors ? small->locks : ObjectIds()) {
        if (std::ranges::count(solution.strandingDoors, inspection.roles.keysAndLocks.at(door).flag) > 0) {
            problems.push_back({Severity::Error,
                                "strands-player",
                                "spending a small key on " + objectPhrase(inspection.level.objects[door]) +
                                    " strands the player",
                                {door},
                                {},
                                0,
                                keyFix()});
        }
    }
    // The best case finds the exit, but no real order of moves does.
    if (solution.isComplete && !inspection.analysis->route() && inspection.analysis->reach().findsExit) {
        if (hasDoors && (!small->keys.empty() || inspection.arrival.smallKeys > 0)) {
            problems.push_back(
                {Severity::Error,
                 "door-without-key",
                 "there is no route: there are too few small keys for the small doors on the way",
                 small->locks,
                 {},
                 0,
                 keyFix()});
        } else {
            problems.push_back({Severity::Error,
                                "no-route",
                                "there is no route: the way to a key that it needs has no way back",
                                {inspection.roles.exits.front()}});
        }
    }
}

const Registration<Validator> registration([] { return Validator{30, inspectSmallKeys}; });

} // namespace
} // namespace levelweft
