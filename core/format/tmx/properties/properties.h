#pragma once

#include "core/base/result.h"
#include "core/format/tmx/map_geometry.h"

#include <QMap>

namespace levelweft::tmx {

/// Custom properties, sorted by name as Tiled keeps them.
using Properties = QMap<QString, QString>;

/// The prefix of the custom properties in which Levelweft stores what TMX has no place for.
inline const QString ownPrefix = QStringLiteral("levelweft.");
/// On the map: the level's title, and `MapGeometry::topLeft`. Each of the level's settings has a property
/// too.
inline const QString titleProperty = ownPrefix + "title";
inline const QString topLeftProperty = ownPrefix + "topLeft";
/// On a layer: the height of what it holds.
inline const QString heightProperty = ownPrefix + "height";
/// On a layer: the name of the level's layer, and a comma-separated list of the prefabs whose objects are on
/// that layer only because a field says so.
inline const QString layerProperty = ownPrefix + "layer";
inline const QString guestsProperty = ownPrefix + "guests";
/// On a layer: the part of its offset, in pixels, that comes from the layer's look and so must not move its
/// objects.
inline const QString offsetProperty = ownPrefix + "offset";
/// On the map: the layers that the level lists for itself, as JSON.
inline const QString layersProperty = ownPrefix + "layers";
/// On the map: which of "size" and "cellPixels" the level sets itself, separated by commas; and the size of
/// its screen guide.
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
/// The object that a placement and its properties stand for. `plain` gives the prefab, and also the height
/// and rotation of an object without a `lineProperty`. Where that line disagrees with the placement or the
/// other properties, those win, since they were edited in Tiled.
Result<Object> restoredObject(const MapGeometry& geometry, const Object& plain, const Placement& placement,
                              const Properties& properties);

} // namespace levelweft::tmx
