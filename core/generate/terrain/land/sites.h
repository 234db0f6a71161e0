#pragma once

#include "core/model/ground/field.h"

#include <QRect>

#include <functional>

namespace levelweft {

/// The places on a terrain that other recipes stand on. Each is level and bare, and slopes into the land
/// around it. Heights are fractions of the terrain's height.
class Sites {
public:
    Sites() = default;
    /// `rectangles` are in samples. `levelFor` gives the height of a site from the mean of the `land` under
    /// it.
    Sites(const std::vector<QRect>& rectangles, const std::function<Field(const Lattice&)>& land,
          const std::function<float(double mean)>& levelFor);

    /// Levels the sites, and blends the land around them toward their heights.
    void flatten(Field& heights, const Lattice& lattice) const;
    /// Levels only the sites themselves, without the slopes around them.
    void level(Field& heights, const Lattice& lattice) const;
    /// Sets `values` to `cleared` on the sites.
    void clear(Field& values, const Lattice& lattice, float cleared = 0) const;
    bool isBare(std::int64_t x, std::int64_t z) const;

private:
    struct Site {
        QRect core;
        /// The width of the slope round it.
        int margin = 0;
        float level = 0;
    };

    std::vector<Site> sites_;
};

} // namespace levelweft
