#pragma once

#include "core/rules/world/belongings.h"
#include "core/rules/world/world.h"
#include "ui/play/game.h"

#include <deque>

namespace levelweft {

/// A playtest's progress from level to level: what the player carries, and what they have taken and opened in
/// each level. It is copyable, so that a copy can load the next level on another thread.
class Journey {
public:
    /// For a player who starts with the keys of `arrival`.
    explicit Journey(const Arrival& arrival = {}) : belongings_(arrival.open, arrival.smallKeys) {}
    /// Replays a route. `scripts` holds one list of inputs for each visit to one of `levels`.
    Journey(WorldLevels levels, const std::vector<std::vector<Input>>& scripts)
        : levels_(std::move(levels)), scripts_(scripts.begin(), scripts.end()) {}

    bool hasScriptsLeft() const { return !scripts_.empty(); }

    /// Records what the player has on reaching an exit.
    void leave(const Game& game);
    /// Begins the level at `path`, at the object that `entry` names or else at its spawn. A level is played
    /// as it was when the journey first came to it: as `open`, if given, or else as it is on disk.
    Result<std::shared_ptr<Game>> enter(const QString& path, const QString& entry,
                                        const std::optional<Level>& open, const Progress& progress);

private:
    /// The level's index in `levels_`, or the size of that list if the level is not in it yet.
    int numberOf(const QString& path) const;

    WorldLevels levels_;
    Belongings belongings_;
    std::deque<std::vector<Input>> scripts_;
};

/// A game that has just begun, and the journey that led to it.
struct JourneyStage {
    Journey journey;
    std::shared_ptr<Game> game;
};

} // namespace levelweft
