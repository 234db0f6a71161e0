#pragma once

#include "core/model/palette.h"
#include "ui/shell/actions.h"

namespace levelweft {

/// What else answers to the key, apart from the buttons of `prefab` and those of the starter kit, which give
/// way. Empty when nothing does.
QString holderOfKey(const QString& key, Name prefab, const Palette& palette, const Actions& commands);

/// Gives each button that has no key the first digit that is free.
void giveKeys(Prefab& prefab, const Palette& palette, const Actions& commands);

} // namespace levelweft
