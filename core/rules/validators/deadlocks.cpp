#include "core/base/registry.h"
#include "core/base/words.h"
#include "core/rules/proof/analysis.h"

namespace levelweft {
namespace {

/// Offers to put a key where the player can get to it.
std::optional<QuickFix> fetchFix(const Inspection& inspection, const Channel& channel) {
    const std::optional<Vec3> spot = inspection.analysis->spareSpot(inspection.analysis->reached());
    if (!spot) {
        return std::nullopt;
    }
    if (!channel.keys.empty()) {
        return moveFix("Move " + channel.keyName() + " within reach", channel.keys.front(), *spot);
    }
    const Role role = channel.isSwitch ? Role::Switch : Role::Key;
    for (const Prefab& prefab : inspection.prefabs.palette().prefabs) {
        if (prefab.role == role && prefab.channel() == channel.link) {
            return additionFix("Add " + channel.keyName(), {{prefab.name, *spot, prefab.rotation}});
        }
    }
    // The locks have their own `link=`, so take the key that matches their prefab and give it the same link.
    const Object& lock = inspection.level.objects[channel.locks.front()];
    for (const Prefab& prefab : inspection.prefabs.palette().prefabs) {
        if (prefab.role == role && prefab.channel() == inspection.prefabs[lock.prefab].channel()) {
            return additionFix("Add " + channel.keyName(),
                               {{prefab.name, *spot, prefab.rotation, Fields().with("link", channel.link)}});
        }
    }
    return std::nullopt;
}

/// Reports the channels whose key is missing or walled off, if the exit depends on them.
void reportLostKeys(const Inspection& inspection, const std::vector<bool>& isLost, Problems& problems) {
    Analysis& analysis = *inspection.analysis;
    std::vector<bool> open = isLost;
    open.flip();
    if (analysis.reach().findsExit || !analysis.withAllOpen().findsExit ||
        analysis.exploreWith({open}).findsExit) {
        return;
    }
    // Shut the lost channels one by one. A channel whose shutting cuts off the exit is reported and reopened.
    open.assign(open.size(), true);
    for (std::size_t number = 0; number < isLost.size(); ++number) {
        open[number] = !isLost[number];
        if (open[number] || analysis.exploreWith({open}).findsExit) {
            continue;
        }
        open[number] = true;
        const Channel& channel = inspection.roles.channels[number];
        const bool exists = !channel.keys.empty();
        const bool mayLackWire =
            channel.isSwitch && std::ranges::any_of(inspection.roles.channels, [](const Channel& other) {
                return other.isSwitch && !other.keys.empty();
            });
        const QString lack =
            exists ? channel.keyName() + " cannot be reached"
                   : "the level has no " + channel.keyKind() +
                         (mayLackWire ? "; to wire it to another switch, give both the same link" : "");
        problems.push_back({Severity::Error,
                            exists ? "key-unreachable" : "door-without-key",
                            "there is no route: it needs " + channel.lockName() + ", and " + lack,
                            exists ? channel.keys : channel.locks,
                            {},
                            0,
                            fetchFix(inspection, channel)});
    }
}

/// Reports locks whose keys lie behind one another.
void reportCycle(const Inspection& inspection, const std::vector<bool>& isExplained, Problems& problems) {
    const Reach rest = inspection.analysis->exploreWith({isExplained});
    const std::vector<Channel>& channels = inspection.roles.channels;
    std::vector<int> stuck;
    for (int number = 0; number < std::ssize(channels) && rest.isComplete; ++number) {
        if (!rest.findsKey[number] && !isExplained[number] && !channels[number].locks.empty()) {
            stuck.push_back(number);
        }
    }
    // A lock that merely lies beyond the circle is no part of it: opening it frees no other key.
    std::vector<int> circle;
    std::ranges::copy_if(stuck, std::back_inserter(circle), [&](int number) {
        std::vector<bool> open = isExplained;
        open[number] = true;
        return static_cast<bool>(inspection.analysis->exploreWith({open}).findsKey[number]);
    });
    Problem problem{Severity::Error, "locks-hold-each-others-keys"};
    QStringList names;
    for (const int number : circle.size() < 2 ? stuck : circle) {
        names += channels[number].lockName();
        problem.objects.push_back(channels[number].keys.front());
        problem.fix = problem.fix ? problem.fix : fetchFix(inspection, channels[number]);
    }
    if (names.size() >= 2) {
        problem.message = QLocale(QLocale::English).createSeparatedList(names) + " hold each other's keys";
        problems.push_back(problem);
    }
}

/// Says why each key that cannot be had is out of reach.
void inspectDeadlocks(const Inspection& inspection, Problems& problems) {
    Analysis* analysis = inspection.analysis;
    const std::vector<Channel>& channels = inspection.roles.channels;
    if (!analysis || !analysis->reach().isComplete ||
        std::ranges::count(analysis->reach().findsKey, false) == 0) {
        return;
    }
    std::vector<bool> isLost(channels.size());
    std::vector<bool> isExplained(channels.size());
    for (int number = 0; number < std::ssize(channels); ++number) {
        const Channel& channel = channels[number];
        if (analysis->reach().findsKey[number] || channel.locks.empty()) {
            continue;
        }
        isLost[number] = isExplained[number] = !analysis->withAllOpen().findsKey[number];
        if (isLost[number]) {
            continue;
        }
        if (const Reach without = analysis->exploreWith({std::vector<bool>(channels.size(), true), number});
            without.isComplete && !without.findsKey[number]) {
            isExplained[number] = true;
            problems.push_back({Severity::Error,
                                "key-behind-lock",
                                channel.keyName() + " is behind " + channel.lockName(),
                                channel.keys,
                                {},
                                0,
                                fetchFix(inspection, channel)});
        }
    }
    reportLostKeys(inspection, isLost, problems);
    reportCycle(inspection, isExplained, problems);
    // Causes can also combine, as when a key lies behind either its own door or one that has no key.
    if (!analysis->reach().findsExit &&
        std::ranges::count(problems, Severity::Error, &Problem::severity) == 0) {
        Problem problem{Severity::Error, "no-route"};
        QStringList names;
        for (int number = 0; number < std::ssize(channels); ++number) {
            if (!analysis->reach().findsKey[number] && !channels[number].locks.empty()) {
                names += channels[number].lockName();
                problem.objects.push_back(channels[number].locks.front());
            }
        }
        problem.message = "there is no route: nothing within reach opens " + names.join(" or ");
        problems.push_back(problem);
    }
}

const Registration<Validator> registration([] { return Validator{20, inspectDeadlocks}; });

} // namespace
} // namespace levelweft
