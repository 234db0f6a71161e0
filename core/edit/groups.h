#pragma once

#include "core/base/result.h"
#include "core/edit/document.h"

namespace levelweft {

/// Groups are limited in size because they are stored in the palette's file, which every tab reads and each
/// undo step of the palette copies.
constexpr std::size_t mostObjectsInAGroup = 20'000;

/// The selection as a self-contained stamp, for `saveStamp`. It is centered on the origin, with the floor of
/// its storey at height 0. References and `link=` pairs within it are kept, and get new values each time it
/// is placed. References to objects outside it are dropped.
Result<Objects> groupOfSelection(const Document& document);

} // namespace levelweft
