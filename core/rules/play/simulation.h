#pragma once

#include "core/rules/play/enemies.h"

#include <set>

namespace levelweft {

struct PlayOptions {
    /// Where to start instead of at the spawn.
    std::optional<Vec3> start;
    bool hasEnemies = true;
    /// Lets the player walk on past the edge of a terrain that has no end.
    bool mayRoam = false;
    /// An existing index, to avoid building a new one. It is updated to match the level before use.
    SpatialIndex index;
    /// The level's file, beside which its terrain lies; may be empty.
    QString path;
    /// Where the player enters the level, and with what. A death returns the player to the same place.
    Arrival arrival;
};

/// A level being played: deterministic, in fixed ticks, on the rules that the checker proves things about.
class Simulation {
public:
    /// Fails when there is nowhere to start.
    static Result<std::unique_ptr<Simulation>> begin(const Level& level, const Palette& palette,
                                                     PlayOptions options = {});

    /// Advances the game by one tick. After an exit has been reached it does nothing.
    void step(Input input);

    const Playfield& field() const { return *field_; }
    /// Where the player is in the world. Seen from above, the height is that of its feet.
    Vec3 position() const;
    const Player& player() const { return *player_; }
    /// The objects that move by themselves, other than enemies, and where they are now.
    std::vector<std::pair<ObjectId, Vec3>> movingObjects() const { return field_->movingObjects(ticks_); }
    const Inventory& inventory() const { return inventory_; }
    const std::vector<Enemy>& enemies() const { return enemies_.active(); }
    /// The objects that should no longer be drawn: the pickups and keys taken and the doors opened, in order
    /// of events.
    const ObjectIds& gone() const { return gone_; }
    /// The pickups, keys and switches that have been taken and the small doors that have been opened, on this
    /// visit and before it. Ascending.
    ObjectIds used() const { return {used_.begin(), used_.end()}; }
    /// The exit that was reached.
    std::optional<ObjectId> exit() const { return exit_; }
    /// What happened in the latest tick.
    const Events& events() const { return events_; }
    int coins() const { return coins_; }
    int ticks() const { return ticks_; }
    int deaths() const { return deaths_; }

private:
    Simulation(std::unique_ptr<Playfield> field, std::unique_ptr<Player> player, const PlayOptions& options);

    void use(ObjectId id);
    void openLocksOf(int flag);

    std::unique_ptr<Playfield> field_;
    std::unique_ptr<Player> player_;
    Enemies enemies_;
    bool hasEnemies_;
    Inventory inventory_;
    Events events_;
    std::set<ObjectId> used_;
    ObjectIds gone_;
    std::optional<ObjectId> exit_;
    int coins_ = 0;
    int ticks_ = 0;
    int deaths_ = 0;
    /// Enemies cannot catch a player who has only just started.
    int safeUntil_ = ticksPerSecond;
};

} // namespace levelweft
