#pragma once

#include "core/base/result.h"
#include "core/edit/document.h"

namespace levelweft {

/// A group lies in the palette's file, which every tab reads and each undo step of it copies.
constexpr std::size_t mostObjectsInAGroup = 20'000;

/// The selection as a stamp that stands alone, for `saveStamp`. It lies round the origin, with the storey
/// that it stands on at height 0. References and `link=` pairs within it are kept, to be made anew in each
/// print, and references to objects outside it are left out.
Result<Objects> groupOfSelection(const Document& document);

} // namespace levelweft
