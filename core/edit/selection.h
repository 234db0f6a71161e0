#pragma once

#include "core/model/objects/object.h"

#include <memory>

namespace levelweft {

/// An immutable set of objects. Copies are cheap.
class Selection {
public:
    Selection() = default;
    /// `ids` may be in any order and may repeat.
    explicit Selection(ObjectIds ids);

    /// Ascending.
    const ObjectIds& ids() const;
    std::size_t count() const { return ids().size(); }
    /// The memory that it holds.
    std::size_t bytes() const {
        return members_ ? count() * sizeof(ObjectId) + members_->flags.size() / 8 : 0;
    }
    bool isEmpty() const { return !members_; }
    bool contains(ObjectId id) const {
        return members_ && id < members_->flags.size() && members_->flags[id];
    }

    [[nodiscard]] Selection with(const ObjectIds& more) const;
    [[nodiscard]] Selection without(const ObjectIds& fewer) const;

    bool operator==(const Selection& other) const {
        return members_ == other.members_ || ids() == other.ids();
    }

private:
    struct Members {
        ObjectIds ids;
        std::vector<bool> flags;
    };
    std::shared_ptr<const Members> members_;
};

} // namespace levelweft
