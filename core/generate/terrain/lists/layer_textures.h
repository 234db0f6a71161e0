#pragma once

#include "core/base/parameter.h"
#include "core/model/level.h"

#include <QImage>

namespace levelweft {

/// Copies the pictures that the terrain's layers name as their textures into its data, and points the layers
/// at the copies. Copies that no layer names any more are dropped.
Result<> copyTextures(Values& terrain, QJsonObject& data);

/// Returns the PNG bytes of a copied texture, or nothing if there is none of that name.
QByteArray textureBytes(const QJsonObject& data, const QString& name);
/// Returns the decoded image of a copied texture, or null if it is missing or damaged.
std::shared_ptr<const QImage> textureImage(const QJsonObject& data, const QString& name,
                                           const Assets& assets);

} // namespace levelweft
