#pragma once

#include "core/base/result.h"
#include "core/model/layers.h"

#include <QJsonArray>
#include <QJsonObject>

namespace levelweft {

/// Sprite paths in the JSON are relative to `folder`.
Result<Palette> parsePalette(const QByteArray& json, const QString& folder);
QByteArray paletteJson(const Palette& palette, const QString& folder);

/// Parses colors written as #rrggbb or by name. Any alpha is dropped.
Result<std::vector<QRgb>> colorsOf(const QStringList& texts);

/// Reads a list of layers. Each entry is a name, or an object with a name and a look.
Result<LayerList> layersFromJson(const QJsonValue& json);
QJsonArray layersToJson(const LayerList& list);

/// Reads one prefab's entry. If the entry names no layer, it is `parsePalette` that gives it the default
/// layer of its role.
Result<Prefab> prefabFromJson(const QJsonObject& json, const QString& folder);
QJsonObject prefabToJson(const Prefab& prefab, const QString& folder);

Result<Tileset> tilesetFromJson(const QJsonObject& json, const QString& folder);
QJsonObject tilesetToJson(const Tileset& tileset, const QString& folder);

} // namespace levelweft
