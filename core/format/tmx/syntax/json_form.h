#pragma once

#include "core/base/result.h"
#include "core/format/tmx/syntax/element.h"

#include <QJsonDocument>

namespace levelweft::tmx {

/// Converts an object in Tiled's JSON form into an <object> element.
Element objectElement(const QJsonObject& json);

/// Parses JSON. An error gives the number of the line at fault.
Result<QJsonDocument> parseJson(const QByteArray& bytes);

/// Converts a map, tileset or template from Tiled's JSON form into its XML form, so that one reader serves
/// both. `root` says which of the three it must be.
Result<QByteArray> xmlFromJson(const QByteArray& json, const QString& root);

} // namespace levelweft::tmx
