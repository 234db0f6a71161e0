#pragma once

#include "ui/session/tool.h"

namespace levelweft {

/// One click opens or closes a wall; keys, doors, enemies, the spawn and the exit are dragged.
std::shared_ptr<Tool> makeTweakTool();

} // namespace levelweft
