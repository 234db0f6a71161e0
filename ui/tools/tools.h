#pragma once

#include "core/edit/regions.h"
#include "ui/session/tool.h"

namespace levelweft {

/// The general tools. Those that take the workspace keep state about the current level, and reset it when
/// that changes.
std::shared_ptr<Tool> makeBrushTool(Workspace& workspace);
std::shared_ptr<Tool> makeEraserTool();
std::shared_ptr<Tool> makeFillTool();
std::shared_ptr<Tool> makeShapeTool(Shape shape);
std::shared_ptr<Tool> makeSelectTool(Workspace& workspace);
std::shared_ptr<Tool> makeWandTool();
std::shared_ptr<Tool> makeSamePrefabTool();
/// Takes the prefab under the pointer for the brush, and then calls `picked`.
std::shared_ptr<Tool> makeEyedropper(std::function<void(const Prefab&)> picked);

} // namespace levelweft
