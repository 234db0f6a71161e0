#include "ui/play/game.h"

#include <QtMath>

namespace levelweft {

Result<std::shared_ptr<Game>> Game::begin(const Level& level, const Palette& palette, const QString& path,
                                          PlayOptions options, std::optional<std::vector<Input>> script) {
    auto game = std::make_shared<Game>();
    game->ground_ = groundOf(level, path);
    if (game->ground_ && !script) {
        options.ground =
            game->ground_->isEndless() ? game->ground_->area().grown(1e6) : game->ground_->area();
    }
    options.hasEnemies = !script;
    return Simulation::begin(level, palette, std::move(options))
        .map([&](std::unique_ptr<Simulation> simulation) {
            game->simulation_ = std::move(simulation);
            game->palette_ = palette;
            game->path_ = path;
            game->script_ = std::move(script);
            const ObjectIds& spawns = game->simulation_->field().roles().spawns;
            game->facing_ = spawns.empty() ? 0 : level.objects[spawns.front()].rotation.y;
            game->trail_.points.push_back(game->simulation_->position());
            return game;
        });
}

void Game::step(Input pressed) {
    const auto tick = static_cast<std::size_t>(simulation_->ticks());
    const Input input = !script_ ? pressed : (tick < script_->size() ? (*script_)[tick] : Input());
    simulation_->step(input);
    if (input.u != 0 || input.v != 0) {
        facing_ = wrappedDegrees(qRadiansToDegrees(std::atan2(input.u, input.v)));
    }
    if (const Vec3 position = simulation_->position(); position != trail_.points.back()) {
        if (simulation_->events().died || simulation_->events().teleported) {
            trail_.breaks.push_back(trail_.points.size());
        }
        trail_.points.push_back(position);
    }
}

Object Game::standing(Object object, Vec3 position) const {
    object.position = position;
    if (ground_ && level().grid.plane == Plane::XZ) {
        const double ground = ground_->heightAt(position.x, position.z);
        // In deep water the player swims.
        object.position.y = static_cast<float>(std::max(ground, ground_->seaLevel().value_or(ground) - 1.0));
    }
    return object;
}

Object Game::player() const {
    const ObjectIds& spawns = simulation_->field().roles().spawns;
    const Object spawn = spawns.empty() ? Object{Name("Player")} : level().objects[spawns.front()];
    Object shown = standing({spawn.prefab}, simulation_->position());
    if (const Name layer = spawn.fields.layer(); !layer.isEmpty()) {
        shown.fields = shown.fields.with("layer", layer.text());
    }
    if (level().grid.plane == Plane::XZ) {
        shown.rotation.y = facing_;
        shown.position.y +=
            !ground_ && simulation_->field().movement() == Movement::TopDown ? spawn.position.y : 0;
    }
    return shown;
}

Object Game::enemy(const Enemy& moving) const {
    const Grid& grid = level().grid;
    const Object& placed = level().objects[moving.id];
    const bool isTrack = simulation_->field().movement() == Movement::Track;
    return standing(placed,
                    grid.positionAt(moving.point() * grid.cellSize,
                                    isTrack ? moving.footing.height + 1 : grid.heightOf(placed.position)));
}

ObjectIds Game::hidden() const {
    ObjectIds ids = simulation_->gone();
    std::ranges::copy(simulation_->field().roles().spawns, std::back_inserter(ids));
    for (const Enemy& moving : simulation_->enemies()) {
        ids.push_back(moving.id);
    }
    std::ranges::sort(ids);
    return ids;
}

} // namespace levelweft
