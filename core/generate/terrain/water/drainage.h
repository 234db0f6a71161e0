#pragma once

#include "core/generate/terrain/maps/heightmap.h"
#include "core/model/ground/field.h"

#include <vector>

namespace levelweft {

/// Rounds fractions of the terrain's height to the 16 bits of a written heightmap.
Heightmap heightmapOf(const Field& shares);

/// The way that water takes from every sample of a heightmap to its edge, also out of closed hollows. Samples
/// are counted row by row.
struct Drainage {
    struct Rules {
        /// Whether water may pass between samples that touch at a corner.
        bool crossesCorners = true;
        /// Samples lower than this are outlets, like those on the edge.
        int seaLevel = 0;
    };

    Drainage(const Heightmap& heightmap, const Rules& rules);

    bool isOutlet(int sample) const { return downstream[sample] == sample; }
    /// The distance to the sample downstream, in samples.
    float stride(int sample) const {
        const int offset = std::abs(downstream[sample] - sample);
        return offset == 1 || offset == width ? 1 : 1.41421F;
    }
    /// How many samples drain through each, itself included.
    std::vector<float> catchments() const;

    int width;
    /// All samples, ordered so that each comes after the one downstream of it.
    std::vector<int> order;
    std::vector<int> downstream;
    /// The height that water stands at before it spills. Outside hollows it is that of the ground.
    std::vector<std::uint16_t> spillLevels;
};

} // namespace levelweft
