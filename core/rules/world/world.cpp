#include "core/rules/world/world.h"

#include "core/base/natural_order.h"

#include <QDir>

namespace levelweft {
namespace {

/// Visits the levels that `neighbors` leads to from `first`, depth first. `enter` says whether a level is
/// new.
template <class Neighbors, class Enter>
void spreadFrom(int first, const Neighbors& neighbors, const Enter& enter) {
    for (std::vector<int> waiting = {first}; !waiting.empty();) {
        const int level = waiting.back();
        waiting.pop_back();
        if (enter(level)) {
            const std::vector<int>& more = neighbors(level);
            waiting.insert(waiting.end(), more.rbegin(), more.rend());
        }
    }
}

} // namespace

QString worldPathOf(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

WorldLevel::WorldLevel(const QString& file, const Result<Level>& read, Palette prefabs)
    : path(worldPathOf(file)), level(read.value_or(Level())), palette(std::move(prefabs)),
      problem(read ? std::nullopt : std::optional(read.error())), links(level, palette, path) {}

QString WorldLevel::name() const {
    return QFileInfo(path).completeBaseName();
}

World::World(WorldLevels levels, int start)
    : levels_(std::move(levels)), start_(start), after_(levels_.size()), before_(levels_.size()) {
    for (int level = 0; level < size(); ++level) {
        numbers_[levels_[level]->path] = level;
    }
    for (int level = 0; level < size(); ++level) {
        for (const ExitLink& exit : levels_[level]->links.exits) {
            if (const std::optional<int> next = find(exit.next)) {
                after_[level].push_back(*next);
                before_[*next].push_back(level);
            }
        }
    }
    findLoops();
}

/// Finds the strongly connected components: a level's loop is the levels that both lead to it and can be
/// reached from it.
void World::findLoops() {
    loops_.assign(levels_.size(), -1);
    std::vector<int> leadsTo(levels_.size(), -1);
    for (const int first : playOrder()) {
        spreadFrom(
            first, [&](int level) { return before_[level]; },
            [&](int level) { return loops_[level] < 0 && std::exchange(leadsTo[level], first) != first; });
        spreadFrom(
            first, [&](int level) { return after_[level]; },
            [&](int level) { return leadsTo[level] == first && std::exchange(loops_[level], first) < 0; });
    }
}

std::optional<int> World::find(const QString& path) const {
    const auto found = numbers_.constFind(path);
    return found == numbers_.constEnd() ? std::nullopt : std::optional(*found);
}

std::vector<int> World::ends() const {
    std::vector<int> ends;
    for (int level = 0; level < size(); ++level) {
        if (std::ranges::any_of(levels_[level]->links.exits, &ExitLink::isLast)) {
            ends.push_back(level);
        }
    }
    return ends;
}

std::vector<int> World::distancesTo(std::vector<int> levels) const {
    std::vector<int> distances(levels_.size(), noWay);
    std::vector<int> met = std::move(levels);
    std::ranges::for_each(met, [&](int level) { distances[level] = 0; });
    for (std::size_t at = 0; at < met.size(); ++at) {
        for (const int earlier : before_[met[at]]) {
            if (distances[earlier] == noWay) {
                distances[earlier] = distances[met[at]] + 1;
                met.push_back(earlier);
            }
        }
    }
    return distances;
}

std::vector<int> World::playOrder() const {
    std::vector<int> order;
    std::vector<char> isMet(levels_.size());
    for (int first = -1; first < size(); ++first) {
        spreadFrom(
            first < 0 ? start_ : first, [&](int level) { return after_[level]; },
            [&](int level) {
                if (!isMet[level]) {
                    order.push_back(level);
                }
                return !std::exchange(isMet[level], true);
            });
    }
    return order;
}

std::vector<World> worldsAmong(WorldLevels levels,
                               const std::function<bool(const WorldLevel&)>& isNamedStart) {
    if (levels.empty()) {
        return {};
    }
    std::ranges::sort(levels, naturalOrder(), [](const auto& level) { return level->path; });
    const World all(std::move(levels), 0);
    const auto neighbors = [&](int level) {
        std::vector<int> both = all.after(level);
        both.insert(both.end(), all.before(level).begin(), all.before(level).end());
        return both;
    };
    std::vector<World> worlds;
    std::vector<char> isTaken(all.levels().size());
    for (int first = 0; first < all.size(); ++first) {
        std::vector<int> members;
        spreadFrom(first, neighbors, [&](int level) {
            if (!isTaken[level]) {
                members.push_back(level);
            }
            return !std::exchange(isTaken[level], true);
        });
        if (members.size() < 2) {
            continue;
        }
        std::ranges::sort(members);
        WorldLevels joined(members.size());
        std::ranges::transform(members, joined.begin(), [&](int level) { return all.levels()[level]; });
        const auto named =
            std::ranges::find_if(joined, [&](const auto& level) { return isNamedStart(*level); });
        const auto start = static_cast<int>(named == joined.end() ? 0 : named - joined.begin());
        worlds.emplace_back(std::move(joined), start);
    }
    return worlds;
}

} // namespace levelweft
