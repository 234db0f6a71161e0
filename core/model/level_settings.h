#pragma once

#include "core/model/level.h"

namespace levelweft {

/// "XY" and "XZ", in the order of the enum.
const QStringList& planeNames();
QHash<QString, QString> planeLabels();

/// A level's grid and movement rules as parameters, for the settings form and the recipe file.
const Parameters& settingParameters();
Values settingsOf(const Level& level);
/// The settings to write to the recipe file. Newer settings are left out while at their defaults, so that an
/// older file is saved to the same bytes.
QJsonObject storedSettingsOf(const Level& level);
/// `level` with the settings in `values` applied. The others keep their values.
Result<Level> withSettings(Level level, const Values& values);

} // namespace levelweft
