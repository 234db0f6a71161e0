#pragma once

#include "core/base/result.h"
#include "core/model/palette.h"

#include <QJsonArray>
#include <QJsonObject>

namespace levelweft {

/// Sprite paths in the JSON are relative to `folder`.
Result<Palette> parsePalette(const QByteArray& json, const QString& folder);
QByteArray paletteJson(const Palette& palette, const QString& folder);

/// Colors as a palette spells them.
Result<std::vector<QRgb>> colorsOf(const QStringList& texts);

/// Layers as a palette or a level lists them, from the bottom up.
struct LayerList {
    QStringList names;
    /// By name, for those that are not drawn plainly.
    QMap<QString, LayerLook> looks;
};

/// Each entry is a name, or an object with a name and a look.
Result<LayerList> layersFromJson(const QJsonValue& json);
QJsonArray layersToJson(const LayerList& list);

/// One entry on its own. The layer that follows from its role is left to the palette that holds it.
Result<Prefab> prefabFromJson(const QJsonObject& json, const QString& folder);
QJsonObject prefabToJson(const Prefab& prefab, const QString& folder);

} // namespace levelweft
