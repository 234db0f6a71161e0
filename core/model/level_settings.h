#pragma once

#include "core/model/level.h"

namespace levelweft {

/// "XY" and "XZ", in the order of the enum.
const QStringList& planeNames();
QHash<QString, QString> planeLabels();

/// A level's grid and movement rules as parameters, for the settings form and the recipe file.
const Parameters& settingParameters();
Values settingsOf(const Level& level);
/// `level` with those settings that `values` has.
Result<Level> withSettings(Level level, const Values& values);

} // namespace levelweft
