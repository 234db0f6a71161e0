#pragma once

#include "core/base/result.h"
#include "core/model/palette.h"

#include <QJsonObject>

namespace levelweft {

/// Sprite paths in the JSON are relative to `folder`.
Result<Palette> parsePalette(const QByteArray& json, const QString& folder);
QByteArray paletteJson(const Palette& palette, const QString& folder);

/// Colors as a palette spells them.
Result<std::vector<QRgb>> colorsOf(const QStringList& texts);

Result<Prefab> prefabFromJson(const QJsonObject& json, const QString& folder);
QJsonObject prefabToJson(const Prefab& prefab, const QString& folder);

} // namespace levelweft
