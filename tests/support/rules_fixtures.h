#pragma once

#include "core/rules/checker.h"
#include "core/rules/play/simulation.h"
#include "tests/support/fixtures.h"

namespace levelweft {

inline Report checked(const Level& level, const Palette& palette = Palette::builtIn()) {
    return check(level, palette);
}

inline QStringList codesOf(const Report& report) {
    QStringList codes;
    for (const Problem& problem : report.problems) {
        codes += problem.code;
    }
    return codes;
}

inline Level with(Level level, const QStringList& records) {
    for (const QString& record : records) {
        level.objects.append(objectFrom(record));
    }
    return level;
}

/// Whether the route's inputs take the playtest to an exit, with no death on the way.
inline bool replays(const Level& level, const Route& route, const Palette& palette = Palette::builtIn()) {
    const auto simulation = Simulation::begin(level, palette, {.hasEnemies = false}).value();
    for (const Input input : route.trail.inputs) {
        simulation->step(input);
    }
    return simulation->exit() && simulation->deaths() == 0;
}

/// "finishable" for a level whose route replays, and else the code of its first problem.
inline QString fateOf(const Level& level, const Palette& palette = Palette::builtIn()) {
    const Report report = checked(level, palette);
    if (report.verdict != Verdict::Finishable) {
        return codesOf(report).value(0, "no problem is named");
    }
    return replays(level, *report.route, palette) ? "finishable" : "the route does not replay";
}

} // namespace levelweft
