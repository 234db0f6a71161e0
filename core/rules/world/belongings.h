#pragma once

#include "core/rules/world/level_links.h"

namespace levelweft {

/// What a player has taken and opened in a world, between two levels. The proof and the playtest both keep
/// one. Levels are known by any numbers that tell them apart.
///
/// A level's own small keys stay in it, and are counted as spent before those that were carried in.
class Belongings {
public:
    /// A level's number and an object in that level.
    using Item = std::pair<int, ObjectId>;

    Belongings() = default;
    Belongings(std::vector<ChannelName> carried, int smallKeys);

    /// How a player with these belongings enters `level` at the object `at`.
    Arrival arrivalIn(int level, const LevelLinks& links, std::optional<ObjectId> at) const;
    /// Records that the player leaves `level`. `used` is everything taken or opened in it so far, and
    /// `smallKeys` is the total in hand.
    void leave(int level, const LevelLinks& links, ObjectIds used, int smallKeys);
    /// Keeps only what is carried, for a player who can return to no level that they have been in.
    void forgetLevels() { used_.clear(); }

    /// The objects that were taken or opened, and the channels whose keys are carried. Both are sorted.
    const std::vector<Item>& used() const { return used_; }
    const std::vector<ChannelName>& carried() const { return carried_; }
    int carriedSmallKeys() const { return smallKeys_; }
    ObjectIds usedIn(int level) const;

    bool operator==(const Belongings&) const = default;

private:
    std::vector<Item> used_;
    std::vector<ChannelName> carried_;
    int smallKeys_ = 0;
};

/// How many of `ids` are among `used`. Both must ascend.
int countAmong(const ObjectIds& ids, const ObjectIds& used);

} // namespace levelweft
