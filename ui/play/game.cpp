#include "ui/play/game.h"

#include "core/model/dressing/shown_palette.h"
#include "core/model/ground/ground.h"

#include <QtMath>

namespace levelweft {

Result<std::shared_ptr<Game>> Game::begin(const Level& level, const Palette& palette, const QString& path,
                                          PlayOptions options, std::optional<std::vector<Input>> script) {
    auto game = std::make_shared<Game>();
    game->isOutdoors_ = groundOf(level, path) != nullptr;
    options.path = path;
    options.mayRoam = !script;
    game->arrival_ = options.arrival;
    options.hasEnemies = !script;
    return Simulation::begin(level, palette, std::move(options))
        .map([&](std::unique_ptr<Simulation> simulation) {
            game->simulation_ = std::move(simulation);
            game->palette_ = shownPalette(level, palette);
            game->path_ = path;
            game->script_ = std::move(script);
            const std::optional<ObjectId> start = game->simulation_->field().roles().startOf(game->arrival_);
            game->facing_ = start ? level.objects[*start].rotation.y : 0;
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

Object Game::player() const {
    const ObjectIds& spawns = simulation_->field().roles().spawns;
    const Object spawn = spawns.empty() ? Object{Name("Player")} : level().objects[spawns.front()];
    const Grid& grid = level().grid;
    Object shown{spawn.prefab, simulation_->position()};
    if (const QSizeF size = simulation_->player().scale(); size != QSizeF(1, 1)) {
        Vec3 scale{static_cast<float>(size.width()), 1, 1};
        scale[grid.vAxis()] = static_cast<float>(size.height());
        shown.fields = shown.fields.withScale(scale);
        shown.position[grid.vAxis()] += static_cast<float>((size.height() - 1) * grid.cellSize / 2);
    }
    if (const Name layer = spawn.fields.layer(); !layer.isEmpty()) {
        shown.fields = shown.fields.with("layer", layer.text());
    }
    shown.rotation.y = grid.plane == Plane::XZ ? facing_ : 0;
    return shown;
}

Object Game::enemy(const Enemy& moving) const {
    const Grid& grid = level().grid;
    Object shown = level().objects[moving.id];
    shown.position = grid.positionAt(moving.point() * grid.cellSize,
                                     grid.plane == Plane::XZ ? moving.height() : shown.position.z);
    return shown;
}

Objects Game::movers() const {
    Objects shown;
    for (const auto& [id, position] : simulation_->movingObjects()) {
        Object& mover = shown.emplace_back(level().objects[id]);
        mover.position = position;
    }
    return shown;
}

std::vector<Name> Game::keysInHand() const {
    std::vector<Name> keys;
    // A key that came from another level is shown as the palette's prefab for its channel, or for its role.
    const auto addBrought = [&](const ChannelName& name, int count) {
        const Prefab* shown = nullptr;
        for (const Prefab& prefab : palette_.prefabs) {
            const bool fits = prefab.role == (name.isSwitch ? Role::Switch : Role::Key);
            shown = fits && (!shown || prefab.channel() == name.link) ? &prefab : shown;
        }
        keys.insert(keys.end(), shown ? std::max(count, 0) : 0, shown ? shown->name : Name());
    };
    const Inventory& inventory = simulation_->inventory();
    const std::vector<Channel>& channels = simulation_->field().roles().channels;
    int smallKeys = inventory.smallKeys();
    for (int number = 0; number < std::ssize(channels); ++number) {
        const Channel& channel = channels[number];
        if (!channel.keys.empty() &&
            std::ranges::count(arrival_.open, ChannelName{channel.link, channel.isSwitch}) == 0) {
            const int count = channel.isSmall ? std::exchange(smallKeys, 0) : (inventory.has(number) ? 1 : 0);
            keys.insert(keys.end(), count, level().objects[channel.keys.front()].prefab);
        }
    }
    addBrought({"Small"}, smallKeys);
    for (const ChannelName& name : arrival_.open) {
        const bool isLeversDoor = !name.isSwitch &&
                                  std::ranges::count(arrival_.open, ChannelName{name.link, true}) > 0 &&
                                  std::ranges::count(palette_.prefabs, name.link, &Prefab::channel) == 0;
        addBrought(name, isLeversDoor ? 0 : 1);
    }
    return keys;
}

ObjectIds Game::hidden() const {
    ObjectIds ids = simulation_->gone();
    std::ranges::copy(simulation_->field().roles().spawns, std::back_inserter(ids));
    for (const auto& [id, position] : simulation_->movingObjects()) {
        ids.push_back(id);
    }
    for (const Enemy& moving : simulation_->enemies()) {
        ids.push_back(moving.id);
    }
    std::ranges::sort(ids);
    return ids;
}

} // namespace levelweft
