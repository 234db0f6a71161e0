#pragma once

#include "core/rules/play/simulation.h"
#include "core/rules/world/belongings.h"
#include "core/rules/world/world_proof.h"
#include "tests/support/fixtures.h"

namespace levelweft {

/// A level of `levelFromRows` with further lines, in a folder that need not exist.
inline std::shared_ptr<const WorldLevel> room(const QString& name, const QStringList& rows,
                                              const QStringList& records = {}) {
    Level level = levelFromRows(rows);
    for (const QString& record : records) {
        level.objects.append(objectFrom(record));
    }
    return std::make_shared<const WorldLevel>("/world/" + name + ".txt", level, Palette::builtIn());
}

/// Whether the route's inputs take the playtest from the world's start to a last exit, with nothing but the
/// level's own links to say where each exit leads.
inline bool routeFinishes(const World& world, const WorldReport& report) {
    Belongings belongings;
    int number = world.start();
    std::optional<ObjectId> entrance;
    for (const std::vector<Input>& inputs :
         inputsOfRoute(world, report).value_or(std::vector<std::vector<Input>>())) {
        const WorldLevel& level = world[number];
        PlayOptions options;
        options.hasEnemies = false;
        options.arrival = belongings.arrivalIn(number, level.links, entrance);
        const std::unique_ptr<Simulation> game =
            Simulation::begin(level.level, level.palette, options).value();
        for (const Input input : inputs) {
            game->step(input);
        }
        if (!game->exit() || game->deaths() > 0) {
            return false;
        }
        const ExitLink& exit = *std::ranges::find(level.links.exits, *game->exit(), &ExitLink::id);
        if (exit.isLast()) {
            return true;
        }
        belongings.leave(number, level.links, game->used(), game->inventory().smallKeys());
        number = world.find(exit.next).value();
        entrance = world[number].links.entrance(exit.entry);
    }
    return false;
}

} // namespace levelweft
