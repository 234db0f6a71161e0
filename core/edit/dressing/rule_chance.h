#pragma once

#include "core/model/dressing/rule_set.h"

namespace levelweft {

// These functions match LDtk's bit for bit, so that an imported project gets the same art.

/// A number from 0 to `count` - 1 that depends only on the seed and the cell.
inline int randomAtCell(std::int64_t seed, QPoint cell, int count) {
    auto hash = static_cast<std::int32_t>(seed + std::int64_t{cell.x()} * 374761393 +
                                          std::int64_t{cell.y()} * 668265263);
    hash ^= hash >> 13;
    // The product is meant to be rounded to a double.
    hash = static_cast<std::int32_t>(static_cast<std::int64_t>(hash * 1274126177.0));
    return (hash ^ (hash >> 16)) % count;
}

/// Whether the rule's spacing, chance and noise let it apply in a cell.
bool isChosenCell(const DressingRule& rule, std::int64_t seed, QPoint cell);
/// Whether `isChosenCell` can be false for this rule.
bool skipsCells(const DressingRule& rule);

} // namespace levelweft
