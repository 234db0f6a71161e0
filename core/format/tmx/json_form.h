#pragma once

#include "core/base/result.h"
#include "core/format/tmx/element.h"

#include <QJsonDocument>

namespace levelweft::tmx {

/// An <object> element, from the same in JSON.
Element objectElement(const QJsonObject& json);

/// The document in `bytes`, or the line at which they stop being JSON.
Result<QJsonDocument> parseJson(const QByteArray& bytes);

/// A map, tileset or template in Tiled's JSON form, put into its XML form, so that one reader serves both.
/// `root` says which of the three it must be.
Result<QByteArray> xmlFromJson(const QByteArray& json, const QString& root);

} // namespace levelweft::tmx
