#pragma once

#include "core/model/object_store.h"

#include <functional>

namespace levelweft {

/// How a level's objects stand to a recipe's output, counting repeats.
struct Matching {
    static constexpr std::uint32_t none = UINT32_MAX;

    Matching(const ObjectStore& objects, const Objects& output);
    /// Also matches each surplus object with a missing one that differs only in its fields, if they
    /// `mayPair`.
    void pairByPlace(const ObjectStore& objects, const Objects& output,
                     const std::function<bool(ObjectId, std::uint32_t index)>& mayPair);

    /// By slot: the index of the equal object in the output, or `none`.
    std::vector<std::uint32_t> indexOf;
    /// What only the level has, and what only the output has. Both ascend.
    ObjectIds surplus;
    std::vector<std::uint32_t> missing;
};

} // namespace levelweft
