#pragma once

#include "core/rules/playfield/playfield.h"

namespace levelweft {

/// An enemy that is near enough to the player to be moving. Every kind sleeps now and then, and is harmless
/// while it does, so that even a narrow passage can be passed.
struct Enemy {
    enum class Kind {
        /// Walks to and fro, and naps at each turn.
        Patrol,
        /// Goes for a player who comes near, and tires.
        Chase,
        /// Stays put, and dozes off in turns.
        Guard,
    };

    ObjectId id = 0;
    Kind kind = Kind::Patrol;
    Footing footing;
    /// Where the step that it is taking ends.
    Footing next;
    /// How far above its footing it was placed.
    float lift = 0;
    int heading = 0;
    /// Ticks into the step that it is taking; 0 when it stands.
    int stepTicks = 0;
    int awakeTicks = 0;
    int sleepTicks = 0;

    bool isAsleep() const { return sleepTicks > 0; }
    /// In cells.
    QPointF point() const;
    double height() const;
};

/// The enemies of a playtest. Only those near the player are simulated, so a step's cost does not grow with
/// the level.
class Enemies {
public:
    explicit Enemies(Playfield& field) : field_(field) {}

    /// Advances the enemies by one tick. `player` is in cells. Returns whether an enemy caught the player.
    bool step(QPointF player, double playerHeight);
    /// Puts every enemy back where the level has it.
    void reset();

    const std::vector<Enemy>& active() const { return active_; }

private:
    void gatherNear(Cell player);
    void advance(Enemy& enemy, QPointF player);
    std::optional<Footing> stepOf(const Enemy& enemy, int heading);
    /// Starts a step toward `heading`.
    void startStep(Enemy& enemy, int heading);

    Playfield& field_;
    std::vector<Enemy> active_;
    std::optional<Cell> gatheredAt_;
};

} // namespace levelweft
