#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace levelweft {

/// What one level has loaded or worked out: its ground, its recipes' outputs, where its maps lie. All
/// snapshots of the level share it, and it is freed with the last of them.
class Assets {
public:
    Assets() = default;
    /// There is no move, so that a handle is never empty.
    Assets(const Assets&) = default;
    Assets& operator=(const Assets&) = default;
    ~Assets() = default;

    /// The level's one `Part`, made on first use. Any thread may ask, so a part guards its own members.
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
