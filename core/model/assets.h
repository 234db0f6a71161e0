#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace levelweft {

/// A level's caches, such as its ground, its recipes' outputs and the locations of its map files. All
/// snapshots of the level share them, and they are freed with the last snapshot.
class Assets {
public:
    Assets() = default;
    /// Moving copies, so that `shared_` is never null.
    Assets(const Assets&) = default;
    Assets& operator=(const Assets&) = default;
    ~Assets() = default;

    /// The level's single instance of `Part`, created on first use. Any thread may call this, so a `Part`
    /// must lock its own members.
    template <class Part>
    Part& part() const {
        const std::scoped_lock lock(shared_->mutex);
        std::shared_ptr<void>& kept = shared_->parts[typeid(Part)];
        if (!kept) {
            kept = std::make_shared<Part>();
        }
        return *static_cast<Part*>(kept.get());
    }

    /// Assets never make two levels differ.
    bool operator==(const Assets&) const { return true; }

private:
    struct Shared {
        std::mutex mutex;
        std::map<std::type_index, std::shared_ptr<void>> parts;
    };
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

} // namespace levelweft
