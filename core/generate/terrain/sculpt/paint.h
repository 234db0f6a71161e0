#pragma once

#include "core/base/parameter.h"
#include "core/generate/terrain/sculpt/sculpting.h"

namespace levelweft {

/// The members of a terrain's data that hold what was painted, by the name of the layer or the plant.
inline const QString paintedLayersKey = QStringLiteral("paintedLayers");
inline const QString paintedPlantsKey = QStringLiteral("paintedPlants");

/// What the designer has painted, by name. For a layer, it turns 0 into the share of the ground that was
/// painted with it. For a plant, it turns the wild density into the wanted one.
using Paint = std::map<QString, Sculpting>;

Result<Paint> paintFrom(const QJsonValue& json);
QJsonObject jsonOf(Paint& paint);
/// Drops the paint of the layers and plants that the terrain no longer has.
void dropUnlistedPaint(const Values& terrain, QJsonObject& data);

} // namespace levelweft
