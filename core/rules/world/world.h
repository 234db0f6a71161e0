#pragma once

#include "core/base/result.h"
#include "core/rules/world/level_links.h"

#include <functional>
#include <memory>

namespace levelweft {

/// The absolute, clean form of a path, by which a world identifies its levels.
QString worldPathOf(const QString& path);

/// A level as a part of a world. It never changes, and any thread may use it.
struct WorldLevel {
    /// If `read` is an error, the level is empty and `problem` holds the error.
    WorldLevel(const QString& file, const Result<Level>& read, Palette prefabs);

    /// The file's name without its extension.
    QString name() const;

    /// The file's path, as `worldPathOf` gives it.
    QString path;
    Level level;
    Palette palette;
    std::optional<Error> problem;
    LevelLinks links;
    /// Caches the searches of this level, so that editing another level does not repeat them.
    Assets findings;
};

using WorldLevels = std::vector<std::shared_ptr<const WorldLevel>>;

/// Levels that are joined by `next=`, in natural order. They are known by their number in that order.
class World {
public:
    World(WorldLevels levels, int start);

    int size() const { return static_cast<int>(levels_.size()); }
    const WorldLevel& operator[](int level) const { return *levels_[level]; }
    const WorldLevels& levels() const { return levels_; }
    int start() const { return start_; }
    /// Empty for a level of another world, or one that does not exist.
    std::optional<int> find(const QString& path) const;
    /// The levels that have a last exit, ascending.
    std::vector<int> ends() const;
    bool hasLastExit() const { return !ends().empty(); }

    /// The levels that the exits of `level` lead to, and those whose exits lead to it.
    const std::vector<int>& after(int level) const { return after_[level]; }
    const std::vector<int>& before(int level) const { return before_[level]; }
    /// Whether exits lead from each of the two levels to the other, so that a player may come back.
    bool areOnOneLoop(int one, int other) const { return loops_[one] == loops_[other]; }
    /// How many links lie between each level and the nearest that has a last exit; `noWay` where none lead
    /// there.
    std::vector<int> distancesToEnd() const { return distancesTo(ends()); }
    std::vector<int> distancesTo(std::vector<int> levels) const;
    static constexpr int noWay = std::numeric_limits<int>::max();
    /// Every level, in the order in which a player who follows each way to its end would meet them.
    std::vector<int> playOrder() const;

private:
    void findLoops();

    WorldLevels levels_;
    int start_;
    QHash<QString, int> numbers_;
    std::vector<std::vector<int>> after_;
    std::vector<std::vector<int>> before_;
    std::vector<int> loops_;
};

/// The worlds that `levels` form. A level that is linked to no other is in none. Each starts in its first
/// level that `isNamedStart`, or else in its first.
std::vector<World> worldsAmong(WorldLevels levels,
                               const std::function<bool(const WorldLevel&)>& isNamedStart);

} // namespace levelweft
