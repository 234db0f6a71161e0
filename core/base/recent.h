#pragma once

#include <QCache>
#include <QString>

#include <memory>
#include <mutex>

namespace levelweft {

/// The latest results of costly work, by key, up to a total cost of `Capacity`. Any thread may use it.
template <class Value, qsizetype Capacity>
class Recent {
public:
    using Handle = std::shared_ptr<const Value>;

    /// Null when it was never kept, or has been pushed out.
    Handle find(const QString& key) {
        const std::scoped_lock lock(mutex_);
        const Handle* found = cache_.object(key);
        return found ? *found : nullptr;
    }

    /// Returns `value`. If it costs more than the capacity, it pushes out all the others but is still kept.
    Handle keep(const QString& key, Handle value, qsizetype cost = 1) {
        const std::scoped_lock lock(mutex_);
        cache_.insert(key, new Handle(value), std::min(cost, Capacity));
        return value;
    }

private:
    std::mutex mutex_;
    QCache<QString, Handle> cache_{Capacity};
};

} // namespace levelweft
