#pragma once

#include "core/model/ground/field.h"

#include <QPointF>

#include <cmath>

namespace levelweft {

/// The ground's heights and the levels of its rivers and lakes over a lattice, as fractions of the terrain's
/// height.
struct Surfaces {
    Field ground;
    /// The water levels, with the conventions of `Patch::water`. Empty if there is no water.
    Field water;

    /// Returns `water`, first filling it with `noWater` if it is empty.
    Field& ensureWater();
};

/// A point on the center line of a road or a river. Distances are in samples, and heights are fractions of
/// the terrain's height.
struct Station {
    QPointF place;
    /// The height of the road's surface or of the water.
    float level = 0;
    float halfWidth = 1;
    float depth = 0;
};

/// A road or a river with its heights worked out, and what it does to the land beside it.
class Course {
public:
    enum class Kind {
        Road,
        /// A river that the designer drew. Banks are raised wherever the land lies lower than its water.
        DrawnRiver,
        /// A generated river. It lies in a valley, so it only cuts into the land.
        WildRiver,
        Line
    };

    struct Style {
        Kind kind = Kind::Road;
        /// The width of the slope from the course's edge to the land.
        float bank = 1;
        /// The distance between samples, as a fraction of the terrain's height.
        float sample = 1;
        float seaLevel = 0;
    };

    /// There must be two stations or more.
    Course(std::vector<Station> stations, const Style& style);

    /// Grades the ground for a road, or carves a river's bed and adds its water.
    void build(Surfaces& surfaces, const Lattice& lattice) const;
    /// Returns how much the course covers each sample. That is 1 on the course, and fades over two samples to
    /// reach 0 at `beyond` samples past its edge. `beyond` may be 3 at most. The result is empty if the
    /// course misses the lattice.
    Field coverage(const Lattice& lattice, float beyond) const;
    /// Hashes everything that the course does to the lattice, for cache keys. Returns 0 if it does nothing
    /// there.
    std::uint64_t hashOver(const Lattice& lattice) const;

private:
    /// Some stations in a row, with the samples that they can reach.
    struct Stretch {
        Lattice reach;
        std::size_t first;
        std::size_t last;
        std::uint64_t hash;
    };

    /// The nearest part of the course to one sample.
    struct Nearest {
        /// The distance from the course's edge, which is negative inside it.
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

/// Smooths one member along a list of items, and leaves the first and last items unchanged.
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

/// The length of a vector. Unlike `QLineF::length`, it is the same on every machine.
inline double lengthOf(QPointF offset) {
    return std::sqrt(QPointF::dotProduct(offset, offset));
}

} // namespace levelweft
