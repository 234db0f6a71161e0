#pragma once

#include "core/model/objects/name_table.h"
#include "core/model/recipe_state.h"

namespace levelweft {

struct ObjectHash {
    std::size_t operator()(const Object& object) const { return object.hash(); }
};

inline Object withoutFields(Object object) {
    object.fields = {};
    return object;
}

/// Sorts each list of cells.
inline void sortPins(Pins& pins) {
    sortCells(pins.cells);
    std::erase_if(pins.onLayers, [](const auto& entry) { return entry.second.empty(); });
    for (auto& [layer, cells] : pins.onLayers) {
        sortCells(cells);
    }
}

/// Sorted pins, for testing millions of objects against them quickly.
class PinLookup {
public:
    explicit PinLookup(Pins pins) : pins_(std::move(pins)) {
        sortPins(pins_);
        any_ = pins_.allCells();
    }

    bool isEmpty() const { return any_.empty(); }
    /// Whether the cell is pinned on any layer.
    bool touches(Cell cell) const {
        return !any_.empty() && cell.v >= any_.front().v && cell.v <= any_.back().v &&
               levelweft::holds(any_, cell);
    }
    /// Whether the cell is pinned on the layer `layerOf()`, which is called only if the answer depends on it.
    template <class LayerOf>
    bool holds(Cell cell, const LayerOf& layerOf) const {
        if (!touches(cell)) {
            return false;
        }
        if (levelweft::holds(pins_.cells, cell)) {
            return true;
        }
        const auto onLayer = pins_.onLayers.find(layerOf());
        return onLayer != pins_.onLayers.end() && levelweft::holds(onLayer->second, cell);
    }

private:
    Pins pins_;
    Cells any_;
};

} // namespace levelweft
