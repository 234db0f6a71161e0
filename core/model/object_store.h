#pragma once

#include "core/model/object.h"

#include <array>
#include <bitset>
#include <memory>

namespace levelweft {

/// A level's objects in line order, in pages that copies share until one of them writes. A copy is therefore
/// a cheap snapshot, safe to hand to another thread. Removing an object frees its slot and moves no other.
class ObjectStore {
public:
    static constexpr ObjectId pageSize = 1024;

    struct Page {
        std::array<Object, pageSize> objects{};
        std::bitset<pageSize> joinsNeighbors;
    };

    ObjectStore() = default;
    /// From pages filled elsewhere, holding `count` objects in their first `slotCount` slots. Null pages are
    /// empty.
    ObjectStore(std::vector<std::shared_ptr<Page>> pages, ObjectId slotCount, std::size_t count);

    std::size_t count() const { return count_; }
    bool isEmpty() const { return count_ == 0; }
    /// One more than the highest id ever used.
    ObjectId slotCount() const { return slotCount_; }

    /// The object in a slot; one that does not `exist()` for a free slot or one past the end.
    const Object& operator[](ObjectId id) const { return page(id / pageSize).objects[id % pageSize]; }

    /// Adds a hand-placed object. Its line is saved beside those of its neighbors in the level, so that
    /// branches that edit different places merge cleanly.
    ObjectId add(const Object& object);
    /// Adds an object whose line goes last, for output whose order matters.
    ObjectId append(const Object& object);
    void append(const Objects& objects);
    void set(ObjectId id, const Object& object);
    void remove(ObjectId id) { set(id, {}); }

    bool joinsNeighbors(ObjectId id) const { return page(id / pageSize).joinsNeighbors[id % pageSize]; }

    /// Calls `visit(id, object)` for each object in order.
    template <class Visit>
    void forEach(Visit visit) const {
        for (ObjectId first = 0; first < slotCount_; first += pageSize) {
            const Page& objects = page(first / pageSize);
            const ObjectId used = std::min(pageSize, slotCount_ - first);
            for (ObjectId at = 0; at < used; ++at) {
                if (objects.objects[at].exists()) {
                    visit(first + at, objects.objects[at]);
                }
            }
        }
    }

    ObjectIds ids() const;
    Objects all() const;
    Objects at(const ObjectIds& ids) const;

    /// The slots that differ from `other`, ascending. Shared pages cost nothing to compare.
    ObjectIds differences(const ObjectStore& other) const;
    /// Whether every slot is equal.
    bool operator==(const ObjectStore& other) const;
    bool sharesPage(const ObjectStore& other, std::size_t number) const {
        return &page(number) == &other.page(number);
    }
    /// The memory that this store holds and `other` does not.
    std::size_t bytesBeyond(const ObjectStore& other) const;

private:
    static const Page emptyPage;

    const Page& page(std::size_t number) const {
        return number < pages_.size() && pages_[number] ? *pages_[number] : emptyPage;
    }
    Page& ownPage(std::size_t number);

    std::vector<std::shared_ptr<Page>> pages_;
    ObjectId slotCount_ = 0;
    std::size_t count_ = 0;
};

} // namespace levelweft
