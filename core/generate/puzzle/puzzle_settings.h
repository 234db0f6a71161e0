#pragma once

#include "core/base/parameter.h"

namespace levelweft {

/// `made` is what the generator makes, such as "maze".
Parameter seedParameter(const QString& made);
Parameter joinParameter(const QString& made);
/// The settings that every generator with a route has. `coins` is the default for the setting of that name.
Parameters puzzleParameters(double coins);
/// The colors of keys and switches, in the order in which keys take them.
const QStringList& lockColors();

/// The seed and the values of `puzzleParameters`, typed.
struct PuzzleSettings {
    explicit PuzzleSettings(const Values& values);

    int locks() const { return keys + switches; }

    std::uint64_t seed;
    int keys;
    int switches;
    int enemies;
    double coins;
    QString next;
};

} // namespace levelweft
