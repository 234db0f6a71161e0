#pragma once

#include "core/model/palette/palette.h"
#include "ui/shell/actions.h"

namespace levelweft {

/// The name of the command or piece button that already uses `key`; empty if none does. The buttons of
/// `prefab` itself and those of the starter kit do not count.
QString keyConflict(const QString& key, Name prefab, const Palette& palette, const Actions& commands);

/// Gives each button that has no key Alt and the first digit that is free.
void giveKeys(Prefab& prefab, const Palette& palette, const Actions& commands);

} // namespace levelweft
