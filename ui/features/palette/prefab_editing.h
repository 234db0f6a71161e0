#pragma once

#include "core/model/objects/object.h"

namespace levelweft {

class Shell;

/// Shows the palette editor for one prefab, or for a new one if `name` is empty, and makes the edit one undo
/// step. A new name is given to the current level's objects too.
void editPrefab(Shell& shell, Name name);

} // namespace levelweft
