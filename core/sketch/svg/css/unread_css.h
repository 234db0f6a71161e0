#pragma once

#include "core/sketch/svg/css/stylesheet.h"

namespace levelweft::svg {

/// If a declaration on `node` affects its position or color in a way that is not supported, a noun for the
/// list of what was skipped; otherwise empty. `isStyle` says that `Style` holds the property.
QString unreadPartOf(const Tree& tree, Node node, const Declaration& declaration, bool isStyle);

} // namespace levelweft::svg
