#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Shows what a sketch left out or unmapped above its level, in place of what was said before.
void showSketchNotes(Shell& shell, Session& session, const QStringList& notes);

} // namespace levelweft
