#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Makes `stamp` the brush's stamp, and switches to the brush unless a painting tool is already active.
void paintWith(Shell& shell, const Objects& stamp);

/// Edits the saved stamps as an undo step, or says why that cannot be.
void changeStamps(Shell& shell, const QString& step, const std::function<void(Palette&, Level&)>& change);

/// Whether a stamp or a group may be saved under `name`. If the name is taken, this asks the designer.
bool mayUseStampName(Shell& shell, const QString& name);

/// A list of the project's saved stamps, with buttons that save the brush's and remove one.
QWidget* stampRow(Shell& shell);

} // namespace levelweft
