#pragma once

#include "core/format/tmx/new_map/map_plan.h"
#include "core/format/tmx/properties/properties.h"

class QXmlStreamWriter;

namespace levelweft::tmx {

/// Writes the <object> element for an object of the planned level, on a line of its own.
void writeObject(QXmlStreamWriter& xml, const MapPlan& plan, const Object& object, std::size_t number);
/// Appends `count` gids, each followed by a comma.
void appendCsv(std::string& out, const Gid* gids, std::size_t count);

} // namespace levelweft::tmx
