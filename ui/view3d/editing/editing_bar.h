#pragma once

class QWidget;

namespace levelweft {

class Shell;
class ToolControls;

/// The controls under the 3D view: what tools build on, which gizmo shows, and the box for a typed amount.
QWidget* makeEditingBar(Shell& shell, ToolControls& tools);

} // namespace levelweft
