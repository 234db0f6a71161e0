#include "core/model/space/storey_cut.h"

#include "core/model/space/storeys.h"

namespace levelweft {

StoreyCut::StoreyCut(double base, double ceiling, const Grid& grid, const Palette& palette)
    : base_(base), ceiling_(ceiling), slack_(storeyTolerance(grid)) {
    for (const Prefab& prefab : palette.prefabs) {
        if (prefab.height != 0) {
            lifts_.resize(std::max(lifts_.size(), prefab.name.number() + std::size_t{1}));
            lifts_[prefab.name.number()] = prefab.height;
        }
    }
}

} // namespace levelweft
