#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

using LevelTest = std::function<bool(const Session&)>;

/// Opens a panel, in front of its neighbors, for the levels that use it, and closes it for the others. The
/// designer can still open or close it, and that holds for the level until its answer changes.
/// `isUsed` is asked after every edit. `suits` is asked only when a level comes to the front, so it
/// may take a pass over the objects; a level that it rejects never opens the panel by itself.
void showWhenUsed(Shell& shell, QDockWidget& panel, const LevelTest& isUsed, const LevelTest& suits = {});

/// When a level that `needs` the panel `id` is opened, brings the panel's tab to the front. This happens only
/// while the tab `rival` is there, so that a designer who is working in a third panel is left alone.
void raiseWhenOpened(Shell& shell, const QString& id, const QString& rival, const LevelTest& needs);

} // namespace levelweft
