#pragma once

#include "core/model/object.h"

namespace levelweft {

class Shell;

/// Shows the palette editor for one prefab, or for a new one if `name` is empty, and writes the palette. A
/// new name is given to the current level's objects too, as one undo step.
void editPrefab(Shell& shell, Name name);

} // namespace levelweft
