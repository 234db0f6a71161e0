#include "core/rules/play/simulation.h"

#include "core/model/ground/ground.h"

#include <QLineF>

namespace levelweft {

namespace {

/// A player at or near `start`, since a terrain is often steep or wet at any one spot.
Result<std::unique_ptr<Player>> playerNear(Playfield& field, Vec3 start) {
    constexpr int farthestCells = 400;
    const Grid& grid = field.grid();
    for (int cells = 1; cells < farthestCells; cells += 1 + cells / 4) {
        for (int degrees = 0; degrees < 360; degrees += 20) {
            const QPointF point =
                grid.pointOf(start) + QLineF::fromPolar(cells * grid.cellSize, degrees).p2();
            if (auto player = field.playerAt(grid.positionOf(grid.cellAt(point), grid.heightOf(start)))) {
                return player;
            }
        }
    }
    return field.playerAt(start);
}

} // namespace

Simulation::Simulation(std::unique_ptr<Playfield> field, std::unique_ptr<Player> player,
                       const PlayOptions& options)
    : field_(std::move(field)), player_(std::move(player)), enemies_(*field_),
      hasEnemies_(options.hasEnemies), inventory_(field_->roles(), options.arrival) {
    for (const ObjectId id : options.arrival.used) {
        use(id);
    }
    for (int flag = 0; flag < std::ssize(inventory_.flags()); ++flag) {
        if (inventory_.has(flag)) {
            openLocksOf(flag);
        }
    }
}

Result<std::unique_ptr<Simulation>> Simulation::begin(const Level& level, const Palette& palette,
                                                      PlayOptions options) {
    RoleIndex roles(level, palette);
    const std::optional<ObjectId> entry = roles.startOf(options.arrival);
    if (!options.start && !entry) {
        return fail("the level has no spawn; place a Player, or play from the pointer");
    }
    options.index.update(level);
    std::unique_ptr<Playfield> field =
        Playfield::of({level, std::move(options.index), palette, std::move(roles), options.path,
                       options.start, options.mayRoam});
    Result<std::unique_ptr<Player>> player =
        field->playerAt(options.start ? *options.start : level.objects[*entry].position);
    if (!player && !entry && options.start && groundOf(level, options.path)) {
        player = playerNear(*field, *options.start);
    }
    if (!player) {
        return fail((options.start ? "that spot " : (options.arrival.at ? "the way in " : "the spawn ")) +
                    player.error().cause);
    }
    return std::unique_ptr<Simulation>(new Simulation(std::move(field), std::move(*player), options));
}

Vec3 Simulation::position() const {
    return field_->grid().positionAt(player_->point() * field_->grid().cellSize, player_->height());
}

void Simulation::step(Input input) {
    if (exit_) {
        return;
    }
    ++ticks_;
    events_.clear();
    player_->step(input, inventory_, events_);
    std::ranges::for_each(events_.touched, [&](ObjectId id) { use(id); });
    std::ranges::for_each(events_.gained, [&](int flag) { openLocksOf(flag); });
    exit_ = events_.exit;
    const bool isCaught =
        hasEnemies_ && enemies_.step(player_->point(), player_->height()) && ticks_ > safeUntil_;
    events_.died = !exit_ && (events_.died || isCaught);
    if (events_.died) {
        ++deaths_;
        player_->restart();
        enemies_.reset();
        safeUntil_ = ticks_ + ticksPerSecond;
    }
}

void Simulation::use(ObjectId id) {
    const Object& object = field_->level().objects[id];
    const Role role = object.exists() ? field_->bodies().prefabOf(object).role : Role::Decor;
    // A used switch stays visible, and doors are removed by `openLocksOf`.
    if (used_.insert(id).second && (role == Role::Pickup || role == Role::Key)) {
        gone_.push_back(id);
        coins_ += role == Role::Pickup ? 1 : 0;
    }
}

void Simulation::openLocksOf(int flag) {
    const RoleIndex& roles = field_->roles();
    if (flag < std::ssize(roles.channels)) {
        std::ranges::copy(roles.channels[flag].locks, std::back_inserter(gone_));
    } else if (roles.isSmallDoor(flag)) {
        gone_.push_back(*roles.flags[flag].object);
        use(gone_.back());
    }
}

} // namespace levelweft
