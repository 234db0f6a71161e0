#pragma once

#include "core/model/object_store.h"

namespace levelweft {

/// A hash of objects in their order. It is the same on every machine, unlike the numbers of interned names.
QString digestOf(const Objects& objects);
QString digestOf(const ObjectStore& objects);
/// The same whatever their order, as a save may put a line anywhere.
QString unorderedDigestOf(const ObjectStore& objects);

} // namespace levelweft
