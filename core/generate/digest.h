#pragma once

#include "core/model/objects/object_store.h"

namespace levelweft {

/// Hashes objects in their order. Names are hashed by their text, so the result is the same on every machine.
QString digestOf(const Objects& objects);
QString digestOf(const ObjectStore& objects);
/// Hashes objects regardless of their order, because a save may put a line anywhere.
QString unorderedDigestOf(const ObjectStore& objects);

} // namespace levelweft
