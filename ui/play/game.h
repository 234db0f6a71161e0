#pragma once

#include "core/rules/play/simulation.h"
#include "core/rules/proof/route.h"

namespace levelweft {

/// One level being played: its simulation, and what the views need to draw it.
class Game {
public:
    /// Safe on any thread. `script`, if given, is played instead of the keyboard, with enemies off.
    static Result<std::shared_ptr<Game>> begin(const Level& level, const Palette& palette,
                                               const QString& path, PlayOptions options,
                                               std::optional<std::vector<Input>> script = {});

    void step(Input pressed);

    const Simulation& simulation() const { return *simulation_; }
    const Level& level() const { return simulation_->field().level(); }
    /// The palette to draw with, as `shownPalette` gives it.
    const Palette& palette() const { return palette_; }
    const QString& path() const { return path_; }
    bool isScripted() const { return script_.has_value(); }
    bool isOutdoors() const { return isOutdoors_; }

    /// The player, the moving enemies and the moving platforms as objects.
    Object player() const;
    Object enemy(const Enemy& moving) const;
    Objects movers() const;
    /// The sorted ids of the objects not to draw at their place in the level: spawns, moving objects, and
    /// those that are gone.
    ObjectIds hidden() const;
    const Arrival& arrival() const { return arrival_; }
    /// A prefab for each key and switch that the player holds, those from other levels too.
    std::vector<Name> keysInHand() const;
    /// Where the player has been.
    const Trail& trail() const { return trail_; }

private:
    std::unique_ptr<Simulation> simulation_;
    Palette palette_;
    QString path_;
    Arrival arrival_;
    bool isOutdoors_ = false;
    std::optional<std::vector<Input>> script_;
    Trail trail_;
    float facing_ = 0;
};

} // namespace levelweft
