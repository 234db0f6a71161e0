#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Shows a panel for the levels that use it, in front of its neighbors, and hides it for the others. The
/// designer can still open or close it, and that holds until the answer changes or another level comes to the
/// front.
void showWhenUsed(Shell& shell, QDockWidget& panel, const std::function<bool(const Session&)>& isUsed);

} // namespace levelweft
