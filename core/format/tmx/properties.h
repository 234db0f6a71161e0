#pragma once

#include "core/base/result.h"
#include "core/format/tmx/sheet.h"

#include <QMap>

namespace levelweft::tmx {

/// Custom properties, sorted by name as Tiled keeps them.
using Properties = QMap<QString, QString>;

/// Starts the names of the properties that carry what TMX has no place for.
inline const QString ownPrefix = QStringLiteral("levelweft.");
/// On the map: its title, and `Sheet::topLeft`. The level's settings stand beside them.
inline const QString titleProperty = ownPrefix + "title";
inline const QString topLeftProperty = ownPrefix + "topLeft";
/// On a layer: the height of what it holds.
inline const QString heightProperty = ownPrefix + "height";
/// On a layer: the level's layer, and the prefabs on it, between commas, whose objects name that layer.
inline const QString layerProperty = ownPrefix + "layer";
inline const QString guestsProperty = ownPrefix + "guests";
/// On a layer: how much of its offset, in pixels, is a look of the level's layer and moves no object.
inline const QString offsetProperty = ownPrefix + "offset";
/// On the map: the layers that the level lists for itself, as JSON.
inline const QString layersProperty = ownPrefix + "layers";
/// On the map: which of "size" and "cellPixels" the level gives for itself, between commas; and its screen
/// guide.
inline const QString givesProperty = ownPrefix + "gives";
inline const QString screenProperty = ownPrefix + "screen";
/// On a tile: the rotation of its objects before they are turned on screen.
inline const QString rotationProperty = ownPrefix + "rotation";
/// On an object: its exact level line, where its placement and other properties would not give it back.
inline const QString lineProperty = ownPrefix + "line";

/// `text` as it comes back from Tiled, which keeps no control characters but tabs and line feeds.
QString storable(QString text);
/// `text` with whatever a prefab's name cannot hold replaced.
QString usableName(const QString& text);

/// The fields that a designer can edit as properties: all but `scale`, which is the object's size.
Properties propertiesOf(const Fields& fields);
Fields fieldsOf(const Properties& properties);

/// The value of `lineProperty`, in UTF-8.
std::string exactLine(const Object& object);
/// The object that a placement and its properties stand for. `plain` gives the prefab, and the height and
/// rotation for an object without a `lineProperty`. Where that line disagrees with the rest, it is out of
/// date.
Result<Object> restoredObject(const Sheet& sheet, const Object& plain, const Placement& placement,
                              const Properties& properties);

} // namespace levelweft::tmx
