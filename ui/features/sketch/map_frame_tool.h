#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// Drags a side or a corner of the map frame, or drags out a new one.
std::shared_ptr<Tool> makeMapFrameTool();

} // namespace levelweft
