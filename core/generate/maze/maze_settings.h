#pragma once

#include "core/base/parameter.h"

namespace levelweft {

enum class MazeStyle { Blocks, Walls, City };
enum class Symmetry { None, Mirror, Rotate };

const Parameters& mazeParameters();
/// The colors of keys and switches, in the order in which keys take them.
const QStringList& lockColors();

/// The values of `mazeParameters`, typed.
struct MazeSettings {
    explicit MazeSettings(const Values& values);

    int width;
    int height;
    std::uint64_t seed;
    QString algorithm;
    MazeStyle style;
    double braid;
    int rooms;
    double straightness;
    Symmetry symmetry;
    int keys;
    int switches;
    int enemies;
    double coins;
    QString next;
};

} // namespace levelweft
