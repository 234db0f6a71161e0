#pragma once

#include "core/model/objects/object_store.h"
#include "core/model/space/grid.h"

namespace levelweft {

/// The plane and cell size that the objects suggest, for a level without a recipe file. It looks at a bounded
/// sample, so the cost does not grow with the level.
Grid inferGrid(const ObjectStore& objects);

} // namespace levelweft
