#pragma once

#include "core/model/ground/field.h"

#include <QPointF>

#include <cmath>

namespace levelweft {

/// The ground's heights and the levels of its rivers and lakes over a lattice, as shares of the terrain's
/// height.
struct Surfaces {
    Field ground;
    /// As `Patch::water`.
    Field water;

    /// `water`, made if it was empty.
    Field& wetted();
};

/// A place on the middle of a road or a river. Distances are in samples, and heights are shares.
struct Station {
    QPointF place;
    /// Of the road, or of the water.
    float level = 0;
    float halfWidth = 1;
    float depth = 0;
};

/// A road or a river with its heights worked out, and what it does to the land beside it.
class Course {
public:
    enum class Kind {
        Road,
        /// It is given banks wherever the land lies lower than its water.
        DrawnRiver,
        /// It lies in a valley, and only cuts.
        WildRiver,
        Line
    };

    struct Style {
        Kind kind = Kind::Road;
        /// The width of the slope from its edge to the land.
        float bank = 1;
        /// The distance between samples, as a share of the terrain's height.
        float sample = 1;
        float seaLevel = 0;
    };

    /// There must be two stations or more.
    Course(std::vector<Station> stations, const Style& style);

    void build(Surfaces& surfaces, const Lattice& lattice) const;
    /// It falls from 1 to 0 over the last two of `beyond` samples past its edge, which may be 3 at most.
    /// Empty when it is 0 all over the lattice.
    Field coverage(const Lattice& lattice, float beyond) const;
    /// Stands for all that it does to the lattice. 0 when it does nothing.
    std::uint64_t hashOver(const Lattice& lattice) const;

private:
    /// Some stations in a row, with the samples that they can reach.
    struct Stretch {
        Lattice reach;
        std::size_t first;
        std::size_t last;
        std::uint64_t hash;
    };

    /// The course as one sample sees it.
    struct Nearest {
        /// From the edge, and so negative within.
        float distance = 1e9;
        float halfWidth = 0;
        float depth = 0;
        /// A weighted sum, so that the ground has no step between two legs of a bend.
        float levels = 0;
        float weights = 0;
    };

    /// Calls `visit(column, row, nearest)` for the samples that lie no more than `beyond` past the edge.
    template <class Visit>
    void forSamplesNear(const Lattice& lattice, float beyond, const Visit& visit) const;
    float reach() const { return style_.bank + 2; }
    float carved(float ground, float level, const Nearest& nearest, bool mayRaise) const;

    std::vector<Station> stations_;
    Style style_;
    std::vector<Stretch> stretches_;
};

/// Evens out a row of values, but for the two at its ends.
template <class Items, class Member>
void smoothAlong(Items& items, Member member, int passes) {
    for (int pass = 0; pass < passes && items.size() > 2; ++pass) {
        auto previous = items.front().*member;
        for (std::size_t at = 1; at + 1 < items.size(); ++at) {
            auto& value = items[at].*member;
            previous = std::exchange(value, (previous + value * 2 + items[at + 1].*member) / 4);
        }
    }
}

/// Unlike QLineF's, it is the same on every machine.
inline double lengthOf(QPointF offset) {
    return std::sqrt(QPointF::dotProduct(offset, offset));
}

} // namespace levelweft
