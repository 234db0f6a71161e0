#include "core/rules/play/simulation.h"

namespace levelweft {

Simulation::Simulation(const Level& level, const Palette& palette, PlayOptions options)
    : field_(level, std::move(options.index), palette, RoleIndex(level, palette), movementOf(level, palette)),
      jumping_(field_), enemies_(field_), hasEnemies_(options.hasEnemies), inventory_(field_.roles()) {
    field_.extendBounds(options.ground);
}

Result<std::unique_ptr<Simulation>> Simulation::begin(const Level& level, const Palette& palette,
                                                      PlayOptions options) {
    options.index.update(level);
    const std::optional<Vec3> chosen = options.start;
    std::unique_ptr<Simulation> made(new Simulation(level, palette, std::move(options)));
    Playfield& field = made->field_;
    if (!chosen && field.roles().spawns.empty()) {
        return fail("the level has no spawn; place a Player, or play from the pointer");
    }
    const Vec3 start = chosen ? *chosen : level.objects[field.roles().spawns.front()].position;
    field.extendBounds(chosen ? Area::around(level.grid.pointOf(start), 0) : Area());
    const Result<Player> player =
        field.movement() == Movement::Platformer
            ? made->jumping_.placed(level.grid.cellOf(start)).map([](const Body& body) {
                  return Player(body);
              })
            : footingAt(field, start).map([](Footing footing) { return Player(Walker(footing)); });
    if (!player) {
        return fail((chosen ? "that spot " : "the spawn ") + player.error().cause);
    }
    made->player_ = made->start_ = *player;
    return made;
}

QPointF Simulation::pointInCells() const {
    const Walker* walker = std::get_if<Walker>(&player_);
    return walker ? walker->point() : std::get<Body>(player_).point(Grid());
}

Vec3 Simulation::position() const {
    const Grid& grid = field_.grid();
    const Walker* walker = std::get_if<Walker>(&player_);
    const double hop = walker ? walker->leap() * (1 - walker->leap()) * 2 * grid.cellSize : 0;
    return grid.positionAt(pointInCells() * grid.cellSize, walker ? walker->height() + hop : 0);
}

void Simulation::step(Input input) {
    if (exit_) {
        return;
    }
    ++ticks_;
    events_.clear();
    if (Walker* walker = std::get_if<Walker>(&player_)) {
        walker->step(field_, input, inventory_, events_);
    } else {
        jumping_.step(std::get<Body>(player_), input, inventory_, events_);
    }
    collect();
    exit_ = events_.exit;
    const Walker* walker = std::get_if<Walker>(&player_);
    const bool isCaught =
        hasEnemies_ && enemies_.step(pointInCells(), walker ? walker->height() : 0) && ticks_ > safeUntil_;
    events_.died = !exit_ && (events_.died || isCaught);
    if (events_.died) {
        ++deaths_;
        player_ = start_;
        enemies_.reset();
        safeUntil_ = ticks_ + ticksPerSecond;
    }
}

void Simulation::collect() {
    const RoleIndex& roles = field_.roles();
    for (const ObjectId id : events_.touched) {
        const auto part = roles.parts.find(id);
        const bool isSwitch = part != roles.parts.end() && roles.channels[part->second.channel].isSwitch;
        if (!isSwitch && taken_.insert(id).second) {
            gone_.push_back(id);
            coins_ += part == roles.parts.end() ? 1 : 0;
        }
    }
    for (const int flag : events_.gained) {

        for (const ObjectId lock : roles.channels[roles.channelOf(flag)].locks) {
            if (roles.parts.at(lock).flag == flag) {
                gone_.push_back(lock);
            }
        }
    }
}

} // namespace levelweft
