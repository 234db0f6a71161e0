#pragma once

#include <QList>

class QAction;

namespace levelweft {

class Shell;

/// Adds the Level > Layers menu, whose commands act on the current layer. Returns those that have an icon.
QList<QAction*> addLayerCommands(Shell& shell);

} // namespace levelweft
