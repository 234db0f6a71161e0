#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Shows a notice that lists what a sketch left out or unmapped, replacing the previous one. Empty `notes`
/// remove it.
void showSketchNotes(Shell& shell, Session& session, const QStringList& notes);

} // namespace levelweft
