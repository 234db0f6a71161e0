#pragma once

#include "core/base/parallel.h"
#include "core/model/objects/object.h"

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
        std::bitset<pageSize> savesBesideNeighbors;
        std::bitset<pageSize> isPainted;
    };

    ObjectStore() = default;
    /// Adopts pages that hold `count` objects in their first `slotCount` slots. A null page is an empty one.
    ObjectStore(std::vector<std::shared_ptr<Page>> pages, ObjectId slotCount, std::size_t count);

    std::size_t count() const { return count_; }
    bool isEmpty() const { return count_ == 0; }
    /// One more than the highest id ever used.
    ObjectId slotCount() const { return slotCount_; }

    /// The object in a slot. For a free slot or an id past the end, its `exists()` is false.
    const Object& operator[](ObjectId id) const { return page(id / pageSize).objects[id % pageSize]; }

    /// Adds a hand-placed object. Its line is saved beside those of its neighbors in the level, so that
    /// branches that edit different places merge cleanly.
    ObjectId add(const Object& object);
    /// Adds an object whose line goes last, for output whose order matters.
    ObjectId append(const Object& object);
    void append(const Objects& objects);
    void set(ObjectId id, const Object& object);
    void remove(ObjectId id) { set(id, {}); }

    /// Replaces each listed object with `change(object)`, which is called on several threads.
    template <class Change>
    void change(const ObjectIds& ids, const Change& change) {
        const ObjectIds sorted = std::ranges::is_sorted(ids) ? ObjectIds() : ascending(ids);
        const ObjectIds& order = sorted.empty() ? ids : sorted;
        setEach(
            order.size(), [&](std::size_t at) { return order[at]; },
            [&](std::size_t at) { return change((*this)[order[at]]); });
    }
    /// Appends `make(0)` to `make(count - 1)`, which is called on several threads.
    template <class Make>
    void append(std::size_t count, const Make& make) {
        setEach(
            count, [first = slotCount_](std::size_t at) { return static_cast<ObjectId>(first + at); }, make);
    }

    /// Whether the object came from `add` rather than `append`.
    bool savesBesideNeighbors(ObjectId id) const {
        return page(id / pageSize).savesBesideNeighbors[id % pageSize];
    }

    /// Marks objects as placed by hand, so that a recipe does not claim them even if it would generate the
    /// same object.
    void markPainted(const ObjectIds& ids);
    void clearPainted();
    bool isPainted(ObjectId id) const { return page(id / pageSize).isPainted[id % pageSize]; }
    /// The objects that are marked as painted, ascending.
    ObjectIds painted() const;

    /// Calls `visit(id, object)` for each object in order.
    template <class Visit>
    void forEach(Visit visit) const {
        forEachIn(0, slotCount_, visit);
    }
    /// Calls `visit(part, id, object)` for each object on several threads, each of which gathers into its own
    /// `Part`. Returns the parts in slot order.
    template <class Part, class Visit>
    std::vector<Part> gather(const Visit& visit) const {
        return inParts(slotCount_, [&](std::size_t first, std::size_t end) {
            Part part{};
            forEachIn(static_cast<ObjectId>(first), static_cast<ObjectId>(end),
                      [&](ObjectId id, const Object& object) { visit(part, id, object); });
            return part;
        });
    }
    /// The objects that `isWanted` accepts, ascending. `isWanted` is called on several threads.
    template <class IsWanted>
    ObjectIds idsWhere(const IsWanted& isWanted) const {
        return joined(gather<ObjectIds>([&](ObjectIds& found, ObjectId id, const Object& object) {
            if (isWanted(object)) {
                found.push_back(id);
            }
        }));
    }

    ObjectIds ids() const;
    Objects all() const;
    Objects at(const ObjectIds& ids) const;

    /// The slots that differ from `other`, ascending. Shared pages cost nothing to compare.
    ObjectIds differences(const ObjectStore& other) const;
    /// Like `differences`, but gives up and returns null once there are more than `most`.
    std::optional<ObjectIds> differencesUpTo(const ObjectStore& other, std::size_t most) const;
    /// Whether every slot is equal, and the same objects are marked as painted.
    bool operator==(const ObjectStore& other) const;
    bool sharesPage(const ObjectStore& other, std::size_t number) const {
        return &page(number) == &other.page(number);
    }
    /// The memory that this store holds and `other` does not.
    std::size_t unsharedBytes(const ObjectStore& other) const;

private:
    static const Page emptyPage;

    const Page& page(std::size_t number) const {
        return number < pages_.size() && pages_[number] ? *pages_[number] : emptyPage;
    }
    Page& ownPage(std::size_t number);
    static ObjectIds ascending(ObjectIds ids);
    static ObjectIds joined(const std::vector<ObjectIds>& parts);

    template <class Visit>
    void forEachIn(ObjectId first, ObjectId end, Visit&& visit) const {
        while (first < end) {
            const Object* object = &(*this)[first];
            for (const ObjectId stop = std::min(end, first - first % pageSize + pageSize); first < stop;
                 ++first, ++object) {
                if (object->exists()) {
                    visit(first, *object);
                }
            }
        }
    }

    /// Puts `objectAt(n)` in slot `idAt(n)` for each n below `count`. The slots must ascend.
    template <class IdAt, class ObjectAt>
    void setEach(std::size_t count, const IdAt& idAt, const ObjectAt& objectAt) {
        if (count == 0) {
            return;
        }
        slotCount_ = std::max(slotCount_, idAt(count - 1) + 1);
        pages_.resize((slotCount_ + pageSize - 1) / pageSize);
        const auto growths = inParts(count, [&](std::size_t at, std::size_t end) {
            // Each page is written by one thread only: the one whose range holds the page's first change.
            const auto staysOnPage = [&] {
                return at > 0 && at < count && idAt(at) / pageSize == idAt(at - 1) / pageSize;
            };
            while (staysOnPage()) {
                ++at;
            }
            std::ptrdiff_t growth = 0;
            while (at < end) {
                const std::size_t number = idAt(at) / pageSize;
                const std::ptrdiff_t before = growth;
                Page* owned = nullptr;
                do {
                    const Object object = objectAt(at);
                    if (const Object& old = (*this)[idAt(at)]; old != object) {
                        growth += (object.exists() ? 1 : 0) - (old.exists() ? 1 : 0);
                        owned = owned ? owned : &ownPage(number);
                        owned->objects[idAt(at) % pageSize] = object;
                    }
                    ++at;
                } while (staysOnPage());
                if (growth < before && std::ranges::none_of(page(number).objects, &Object::exists)) {
                    pages_[number].reset();
                }
            }
            return growth;
        });
        for (const std::ptrdiff_t growth : growths) {
            count_ += growth;
        }
    }

    std::vector<std::shared_ptr<Page>> pages_;
    ObjectId slotCount_ = 0;
    std::size_t count_ = 0;
};

} // namespace levelweft
