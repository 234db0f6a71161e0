#pragma once

#include "core/model/objects/object.h"

#include <algorithm>

namespace levelweft {

template <class Item>
void addOnce(std::vector<Item>& items, Item item) {
    if (std::find(items.begin(), items.end(), item) == items.end()) {
        items.push_back(item);
    }
}

/// What happened to the player during a move.
struct Events {
    /// The flags that were set.
    std::vector<int> gained;
    /// The flags that were read. If there are none, the move would have gone the same way with any inventory.
    std::vector<int> consulted;
    /// Pickups, keys and switches that were touched.
    ObjectIds touched;
    /// The closed doors and gates that were in the way.
    ObjectIds closedLocks;
    std::optional<ObjectId> exit;
    bool died = false;
    bool teleported = false;

    bool isBarred() const { return !closedLocks.empty(); }
    void clear() {
        gained.clear();
        consulted.clear();
        touched.clear();
        closedLocks.clear();
        exit.reset();
        died = teleported = false;
    }
};

} // namespace levelweft
