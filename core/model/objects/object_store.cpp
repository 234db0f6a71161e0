#include "core/model/objects/object_store.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace levelweft {

const ObjectStore::Page ObjectStore::emptyPage{};

ObjectStore::ObjectStore(std::vector<std::shared_ptr<Page>> pages, ObjectId slotCount, std::size_t count)
    : pages_(std::move(pages)), slotCount_(slotCount), count_(count) {}

ObjectStore::Page& ObjectStore::ownPage(std::size_t number) {
    if (number >= pages_.size()) {
        pages_.resize(number + 1);
    }
    if (pages_[number].use_count() != 1) {
        pages_[number] = std::make_shared<Page>(page(number));
    }
    // Orders this thread's writes after the reads of a thread that has just let the page go.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *pages_[number];
}

ObjectId ObjectStore::add(const Object& object) {
    const ObjectId id = append(object);
    ownPage(id / pageSize).savesBesideNeighbors.set(id % pageSize);
    return id;
}

ObjectId ObjectStore::append(const Object& object) {
    ownPage(slotCount_ / pageSize).objects[slotCount_ % pageSize] = object;
    count_ += object.exists() ? 1 : 0;
    return slotCount_++;
}

void ObjectStore::append(const Objects& objects) {
    append(objects.size(), [&](std::size_t at) { return objects[at]; });
}

void ObjectStore::set(ObjectId id, const Object& object) {
    const Object& old = (*this)[id];
    if (old == object) {
        return;
    }
    count_ = count_ + (object.exists() ? 1 : 0) - (old.exists() ? 1 : 0);
    slotCount_ = std::max(slotCount_, id + 1);
    ownPage(id / pageSize).objects[id % pageSize] = object;
}

void ObjectStore::markPainted(const ObjectIds& ids) {
    for (const ObjectId id : ids) {
        if (!isPainted(id)) {
            ownPage(id / pageSize).isPainted.set(id % pageSize);
        }
    }
}

void ObjectStore::clearPainted() {
    for (std::size_t number = 0; number < pages_.size(); ++number) {
        if (page(number).isPainted.any()) {
            ownPage(number).isPainted.reset();
        }
    }
}

ObjectIds ObjectStore::painted() const {
    ObjectIds ids;
    for (ObjectId first = 0; first < slotCount_; first += pageSize) {
        if (page(first / pageSize).isPainted.any()) {
            forEachIn(first, first + pageSize, [&](ObjectId id, const Object&) {
                if (isPainted(id)) {
                    ids.push_back(id);
                }
            });
        }
    }
    return ids;
}

ObjectIds ObjectStore::ascending(ObjectIds ids) {
    std::ranges::sort(ids);
    return ids;
}

ObjectIds ObjectStore::joined(const std::vector<ObjectIds>& parts) {
    ObjectIds all;
    all.reserve(std::transform_reduce(parts.begin(), parts.end(), std::size_t{0}, std::plus(),
                                      [](const ObjectIds& part) { return part.size(); }));
    for (const ObjectIds& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

ObjectIds ObjectStore::ids() const {
    ObjectIds result;
    result.reserve(count_);
    forEach([&](ObjectId id, const Object&) { result.push_back(id); });
    return result;
}

Objects ObjectStore::all() const {
    Objects result;
    result.reserve(count_);
    forEach([&](ObjectId, const Object& object) { result.push_back(object); });
    return result;
}

Objects ObjectStore::at(const ObjectIds& ids) const {
    Objects result;
    result.reserve(ids.size());
    for (const ObjectId id : ids) {
        result.push_back((*this)[id]);
    }
    return result;
}

ObjectIds ObjectStore::differences(const ObjectStore& other) const {
    return *differencesUpTo(other, SIZE_MAX);
}

std::optional<ObjectIds> ObjectStore::differencesUpTo(const ObjectStore& other, std::size_t most) const {
    ObjectIds result;
    for (std::size_t number = 0; number < std::max(pages_.size(), other.pages_.size()); ++number) {
        const Page& mine = page(number);
        const Page& theirs = other.page(number);
        for (ObjectId at = 0; &mine != &theirs && at < pageSize; ++at) {
            if (mine.objects[at] != theirs.objects[at]) {
                result.push_back(static_cast<ObjectId>(number * pageSize + at));
            }
        }
        if (result.size() > most) {
            return std::nullopt;
        }
    }
    return result;
}

bool ObjectStore::operator==(const ObjectStore& other) const {
    if (count_ != other.count_) {
        return false;
    }
    for (std::size_t number = 0; number < pages_.size(); ++number) {
        const Page& mine = page(number);
        const Page& theirs = other.page(number);
        if (&mine != &theirs && mine.objects != theirs.objects) {
            return false;
        }
        const std::bitset<pageSize> marked = mine.isPainted ^ theirs.isPainted;
        for (ObjectId at = 0, end = marked.any() ? pageSize : 0; at < end; ++at) {
            if (marked[at] && mine.objects[at].exists()) {
                return false;
            }
        }
    }
    return true;
}

std::size_t ObjectStore::unsharedBytes(const ObjectStore& other) const {
    std::size_t bytes = pages_.size() * sizeof(std::shared_ptr<Page>);
    for (std::size_t number = 0; number < pages_.size(); ++number) {
        bytes += sharesPage(other, number) ? 0 : sizeof(Page);
    }
    return bytes;
}

} // namespace levelweft
