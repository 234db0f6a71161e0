#pragma once

#include "core/sketch/svg/syntax/tree.h"

namespace levelweft::svg {

/// The limit counts groups as well as shapes, since copies of empty groups take time too.
constexpr int mostDrawnElements = 20'000'000;

/// Fails when the tree would exceed a limit once each `use` is replaced by its target. Nothing is actually
/// expanded.
Result<> checkExpansion(const Tree& tree);

/// Whether the element's `requiredExtensions`, `requiredFeatures` and `systemLanguage` let it be drawn.
bool meetsConditions(const Tree& tree, Node node);
/// The child that a `switch` draws.
Node chosenChild(const Tree& tree, Node node);

} // namespace levelweft::svg
