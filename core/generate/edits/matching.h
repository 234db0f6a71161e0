#pragma once

#include "core/model/objects/object_store.h"

#include <functional>

namespace levelweft {

/// Pairs a level's objects one to one with equal objects of a recipe's output. Duplicates are paired
/// separately.
struct Matching {
    static constexpr std::uint32_t none = UINT32_MAX;

    Matching(const ObjectStore& objects, const Objects& output);
    /// Also pairs each surplus object with a missing one that differs only in its fields, where `mayPair`
    /// allows it.
    void pairByPlace(const ObjectStore& objects, const Objects& output,
                     const std::function<bool(ObjectId, std::uint32_t index)>& mayPair);

    /// By slot: the index of the equal object in the output, or `none`.
    std::vector<std::uint32_t> indexOf;
    /// The objects that only the level has, and the indexes of those that only the output has. Both are
    /// sorted.
    ObjectIds surplus;
    std::vector<std::uint32_t> missing;
};

} // namespace levelweft
