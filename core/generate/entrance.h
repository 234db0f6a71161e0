#pragma once

#include "core/model/assets.h"

#include <QString>

#include <mutex>
#include <optional>

namespace levelweft {

/// The member of a recipe's data that holds the id of the doorway by which players come in.
constexpr const char* entranceKey = "entrance";

/// Where players first come into a level of a world. Whoever has proved the world keeps this among the
/// level's `Assets`, so that mazes and caves plan their locks from there.
class KnownEntrance {
public:
    /// An empty id means the spawn.
    void set(const QString& id) {
        const std::scoped_lock lock(mutex_);
        id_ = id;
    }
    /// Null until it has been set.
    std::optional<QString> id() const {
        const std::scoped_lock lock(mutex_);
        return id_;
    }

private:
    mutable std::mutex mutex_;
    std::optional<QString> id_;
};

} // namespace levelweft
