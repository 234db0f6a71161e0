#pragma once

#include "core/sketch/svg/css/stylesheet.h"

namespace levelweft::svg {

/// What a declaration on `node` says about its place or color that is not read, as a noun for the list of
/// what was skipped; else empty. `isStyle` says that the property is one that `Style` holds.
QString unreadPartOf(const Tree& tree, Node node, const Declaration& declaration, bool isStyle);

} // namespace levelweft::svg
