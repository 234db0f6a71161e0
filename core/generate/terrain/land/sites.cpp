#include "core/generate/terrain/land/sites.h"

#include <cmath>
#include <numeric>

namespace levelweft {
namespace {

/// Samples round a site that are as level and bare as it is, so that its outer walls can be walked round.
constexpr int apron = 2;

/// Calls `visit(column, row)` for the lattice's samples within `area`.
template <class Visit>
void forSamplesIn(const QRect& area, const Lattice& lattice, const Visit& visit) {
    const auto [firstColumn, endColumn] =
        samplesWithin(lattice.x, lattice.step, lattice.width, area.x(), area.width());
    const auto [firstRow, endRow] =
        samplesWithin(lattice.z, lattice.step, lattice.depth, area.y(), area.height());
    for (std::int64_t row = firstRow; row < endRow; ++row) {
        for (std::int64_t column = firstColumn; column < endColumn; ++column) {
            visit(column, row);
        }
    }
}

double outside(std::int64_t sample, int first, int last) {
    return static_cast<double>(std::max<std::int64_t>({first - sample, sample - last, 0}));
}

} // namespace

Sites::Sites(const std::vector<QRect>& rectangles, const std::function<Field(const Lattice&)>& land,
             const std::function<float(double mean)>& levelFor) {
    for (const QRect& rectangle : rectangles) {
        const QRect core = rectangle.adjusted(-apron, -apron, apron, apron);
        const int step = std::max(core.width(), core.height()) / 16 + 1;
        const Field heights =
            land({core.x(), core.y(), core.width() / step + 1, core.height() / step + 1, step});
        // Summed in order, since Eigen's own sum depends on the processor.
        const double mean = std::accumulate(heights.data(), heights.data() + heights.size(), 0.0) /
                            static_cast<double>(heights.size());
        const auto touched =
            std::ranges::find_if(sites_, [&](const Site& site) { return site.core.intersects(core); });
        const float level = touched == sites_.end() ? levelFor(mean) : touched->level;
        sites_.push_back({core, std::clamp(std::min(core.width(), core.height()) / 4, 8, 64), level});
    }
}

void Sites::flatten(Field& heights, const Lattice& lattice) const {
    for (const Site& site : sites_) {
        const QRect& core = site.core;
        forSamplesIn(core.adjusted(-site.margin, -site.margin, site.margin, site.margin), lattice,
                     [&](std::int64_t column, std::int64_t row) {
                         const double x = outside(lattice.xAt(column), core.left(), core.right());
                         const double z = outside(lattice.zAt(row), core.top(), core.bottom());
                         if (x + z == 0) {
                             return;
                         }
                         const auto away =
                             static_cast<float>(std::min(std::sqrt(x * x + z * z) / site.margin, 1.0));
                         float& height = heights(column, row);
                         height += (site.level - height) * (1 - away * away * (3 - 2 * away));
                     });
    }
    // No site's slope may tilt another.
    level(heights, lattice);
}

void Sites::level(Field& heights, const Lattice& lattice) const {
    for (const Site& site : sites_) {
        forSamplesIn(site.core, lattice,
                     [&](std::int64_t column, std::int64_t row) { heights(column, row) = site.level; });
    }
}

void Sites::clear(Field& values, const Lattice& lattice, float cleared) const {
    for (const Site& site : sites_) {
        forSamplesIn(site.core, lattice,
                     [&](std::int64_t column, std::int64_t row) { values(column, row) = cleared; });
    }
}

bool Sites::isBare(std::int64_t x, std::int64_t z) const {
    return std::ranges::any_of(sites_, [&](const Site& site) {
        return outside(x, site.core.left(), site.core.right()) +
                   outside(z, site.core.top(), site.core.bottom()) ==
               0;
    });
}

} // namespace levelweft
