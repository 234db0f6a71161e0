#pragma once

#include "core/sketch/svg/syntax/tree.h"

namespace levelweft::svg {

/// Groups take time too, so copies of empty ones cannot go on for ever.
constexpr int mostDrawnElements = 20'000'000;

/// Refuses a tree that would pass a limit once each `use` is replaced by what it names, without replacing
/// any.
Result<> checkExpansion(const Tree& tree);

/// Whether the element's `requiredExtensions`, `requiredFeatures` and `systemLanguage` let it be drawn.
bool meetsConditions(const Tree& tree, Node node);
/// The child that a `switch` draws.
Node chosenChild(const Tree& tree, Node node);

} // namespace levelweft::svg
