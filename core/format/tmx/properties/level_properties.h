#pragma once

#include "core/format/tmx/properties/properties.h"
#include "core/format/tmx/syntax/xml_file.h"
#include "core/model/stage.h"

namespace levelweft::tmx {

/// The custom map properties in which an export stores the parts of `level` that TMX has no place for.
Properties propertiesOfLevel(const Level& level, const MapGeometry& geometry);

/// Applies the properties that `propertiesOfLevel` made. `mapSize` is the map's size in cells. A value that
/// cannot be read is reported through `xml`.
void applyLevelProperties(XmlFile& xml, const Properties& properties, QSize mapSize, Level& level,
                          MapGeometry& geometry, Stage& stage);

} // namespace levelweft::tmx
