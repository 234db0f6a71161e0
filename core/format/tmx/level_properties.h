#pragma once

#include "core/format/tmx/properties.h"
#include "core/format/tmx/xml_file.h"
#include "core/model/stage.h"

namespace levelweft::tmx {

/// The properties by which a map that was exported from `level` says what TMX has no place for.
Properties propertiesOfLevel(const Level& level, const Sheet& sheet);

/// Takes them in again. `mapSize` is the map's own, in cells. A value that cannot be read is a fault in
/// `xml`.
void applyLevelProperties(XmlFile& xml, const Properties& properties, QSize mapSize, Level& level,
                          Sheet& sheet, Stage& stage);

} // namespace levelweft::tmx
