#pragma once

#include "core/model/level.h"

namespace levelweft {

enum class Workload { Dense, Scattered, OneSpot, TwoClusters, ManyPrefabs, Properties, HandSpaced };

/// Their descriptions, in the order of the enum.
const QStringList& workloadNames();

/// Their numbers: all, or the one that LEVELWEFT_WORKLOAD gives, for profiling.
QList<int> chosenWorkloads();

/// The color of the commonest prefab in every workload, which nothing else in a window has.
constexpr QRgb workloadColor = 0xff7a1fc8;

/// The path of a level file of this kind, written on first use. The first two objects are a spawn and an
/// exit.
QString workloadFile(Workload kind, int objects);
/// The same level as Tiled stores it: a CSV tile layer where it is dense, and otherwise objects.
QString workloadMap(Workload kind, int objects);

} // namespace levelweft
