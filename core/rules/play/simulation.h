#pragma once

#include "core/rules/movement/jumping.h"
#include "core/rules/movement/walker.h"
#include "core/rules/play/enemies.h"

#include <unordered_set>
#include <variant>

namespace levelweft {

struct PlayOptions {
    /// Where to start instead of at the spawn.
    std::optional<Vec3> start;
    bool hasEnemies = true;
    /// Ground to walk on beyond the level's objects, such as a terrain.
    Area ground;
    /// Saves building one. It is brought in step with the level first.
    SpatialIndex index;
};

/// A level being played: deterministic, in fixed ticks, on the rules that the checker proves things about.
class Simulation {
public:
    /// Fails when there is nowhere to start.
    static Result<std::unique_ptr<Simulation>> begin(const Level& level, const Palette& palette,
                                                     PlayOptions options = {});

    /// One tick. After the exit has been reached it does nothing.
    void step(Input input);

    const Playfield& field() const { return field_; }
    /// Where the player is in the world. On a track, the height is the tile's.
    Vec3 position() const;
    const Inventory& inventory() const { return inventory_; }
    const std::vector<Enemy>& enemies() const { return enemies_.active(); }
    /// The pickups and keys that have been taken and the doors that have opened, in that order of events.
    const ObjectIds& gone() const { return gone_; }
    /// The exit that was reached.
    std::optional<ObjectId> exit() const { return exit_; }
    /// What happened in the latest tick.
    const Events& events() const { return events_; }
    int coins() const { return coins_; }
    int ticks() const { return ticks_; }
    int deaths() const { return deaths_; }

private:
    using Player = std::variant<Walker, Body>;

    Simulation(const Level& level, const Palette& palette, PlayOptions options);

    QPointF pointInCells() const;
    void collect();

    Playfield field_;
    Jumping jumping_;
    Enemies enemies_;
    bool hasEnemies_;
    Inventory inventory_;
    Player start_ = Body();
    Player player_ = Body();
    Events events_;
    std::unordered_set<ObjectId> taken_;
    ObjectIds gone_;
    std::optional<ObjectId> exit_;
    int coins_ = 0;
    int ticks_ = 0;
    int deaths_ = 0;
    /// Enemies cannot catch a player who has only just started.
    int safeUntil_ = ticksPerSecond;
};

} // namespace levelweft
