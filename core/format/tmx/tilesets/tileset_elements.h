#pragma once

#include "core/format/tmx/properties/typed_properties.h"
#include "core/format/tmx/syntax/xml_file.h"
#include "core/model/palette/palette.h"

#include <QHash>

namespace levelweft::tmx {

/// A color as Tiled spells it, with or without its "#".
std::optional<QRgb> tiledColor(const QString& text);
QString tiledColorText(QRgb color);

/// A tile's properties, with those that old maps keep on its collision shapes' group.
Properties propertiesOfTile(const Element& tile, PropertyTypes* types = nullptr);

/// The declaration for a tile's property; empty when a prefab cannot declare it.
std::optional<Property> declarationOfTileProperty(const QString& key, const QString& value,
                                                  const PropertyTypes& types);

/// The art in a <tileset> element of `xml`. Empty when it has no picture of a known size.
std::optional<Tileset> tilesetFrom(XmlFile& xml, const Element& element, const Palette& palette);

/// A <tile> element whose paths are relative to `folder`.
Element elementOfTile(const Tileset& tileset, int id, const QString& folder);
/// A <tileset> element whose paths are relative to `folder`. `classes` gives tiles their class, by tile id.
Element elementOfTileset(const Tileset& tileset, Gid firstGid, const QString& folder,
                         const QHash<int, QString>& classes = {});

/// How many gids a tileset takes.
Gid gidSpanOf(const Tileset& tileset);

} // namespace levelweft::tmx
