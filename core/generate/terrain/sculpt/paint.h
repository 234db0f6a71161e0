#pragma once

#include "core/base/parameter.h"
#include "core/generate/terrain/sculpt/sculpting.h"

namespace levelweft {

/// The members of a terrain's data that hold what was painted, by the name of the layer or the plant.
inline const QString paintedLayersKey = QStringLiteral("paintedLayers");
inline const QString paintedPlantsKey = QStringLiteral("paintedPlants");

/// What the designer has painted, by name. A layer's `Sculpting` is applied to 0, and gives the layer's
/// painted weight. A plant's is applied to its natural density, and gives the wanted density.
using Paint = std::map<QString, Sculpting>;

Result<Paint> paintFrom(const QJsonValue& json);
QJsonObject jsonOf(Paint& paint);
/// Drops the paint of the layers and plants that the terrain no longer has.
void dropUnlistedPaint(const Values& terrain, QJsonObject& data);

} // namespace levelweft
