#pragma once

#include "core/generate/terrain/paths/course.h"
#include "core/generate/terrain/water/erosion.h"

namespace levelweft {

/// The largest streams of a catchment, and the lakes that they fill on their way to the sea or the edge.
class Rivers {
public:
    Rivers(const Catchment& land, int count, bool isDraft);

    /// Carves the beds and adds the water. The catchment's edge keeps its heights.
    void build(Surfaces& surfaces, const Lattice& lattice) const;

private:
    void addLakes(Surfaces& surfaces, const Lattice& lattice) const;

    Lattice lattice_;
    std::vector<Course> courses_;
    /// The lakes' water levels over `lattice_`, with the conventions of `Patch::water`. Empty if there is no
    /// lake.
    Field lakes_;
};

} // namespace levelweft
