#pragma once

#include "core/format/tmx/map_plan.h"
#include "core/format/tmx/properties.h"

namespace levelweft::tmx {

/// Appends the <object> element for an object of the planned level.
void appendObject(std::string& out, const MapPlan& plan, const Object& object, std::size_t number);
/// Appends `count` gids, each followed by a comma.
void appendCsv(std::string& out, const Gid* gids, std::size_t count);

} // namespace levelweft::tmx
