#pragma once

#include "core/edit/dressing/rule_lattice.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/prefab_filter.h"

namespace levelweft {

/// A rule set compiled for one level: its rules in each of their orientations, with nothing left to look up
/// by name.
struct SetPlan {
    /// A condition on one cell: that it has, or lacks, an object that a filter matches.
    struct Test {
        /// An index of `filters`.
        int filter = 0;
        bool isWanted = true;
        /// The result for cells outside `bounds`.
        bool holdsOutside = false;

        bool operator==(const Test&) const = default;
    };
    /// A test of the cell at an offset from the rule's own.
    struct Probe {
        QPoint at;
        /// An index of `tests`.
        int test = 0;
    };
    /// A part as it is placed. The position of `object` holds only how high it lies above its storey.
    struct Piece {
        Object object;
        QPointF at;
    };
    struct Variant {
        std::vector<Piece> pieces;
        /// The cells that it reserves, counted from the rule's own.
        std::vector<QPoint> cells;
    };
    /// Mirroring comes first, and then the quarter turns, clockwise.
    struct Orientation {
        bool mirrorsX = false;
        bool mirrorsY = false;
        int quarters = 0;

        QPointF operator()(QPointF offset) const;
        /// A number that identifies the orientation. It is added to the seed.
        int number() const { return (mirrorsX ? 1 : 0) + (mirrorsY ? 2 : 0) + quarters * 4; }
    };
    /// A rule's pattern and variants in one orientation.
    struct Pose {
        Orientation orientation;
        std::vector<Probe> probes;
        std::vector<Variant> variants;
    };
    struct Rule {
        DressingRule source;
        /// The rule's index in its `RuleSet`.
        int number = 0;
        std::vector<Pose> poses;
        /// The sum of the weights up to each variant.
        std::vector<int> weightsUpTo;
        /// For a rule that follows objects, the filters that they must pass.
        std::vector<int> followed;
        /// Whether what it places can overlap, so that the order of the lines shows.
        bool overlapsItself = false;
    };

    Name layer;
    RuleLattice lattice;
    QPointF shift;
    int pixels = 1;
    std::int64_t seed = 0;
    /// The cells that it dresses, if it stays in the level.
    std::optional<QRect> bounds;
    std::vector<PrefabFilter> filters;
    std::vector<Test> tests;
    /// The rules that are switched on in this level.
    std::vector<Rule> rules;
    /// How many cells away a plain object can make a difference to the art.
    int reach = 0;

    /// The cell that a piece of art is counted in.
    QPoint cellOfArt(Vec3 position) const {
        return RuleLattice::cellAt(lattice.ownPoint(lattice.grid.pointOf(position)) - shift);
    }
    /// Whether two positions are so near that an override or erased spot at one hides art at the other.
    bool isSameSpot(Vec3 one, Vec3 other) const;
};

/// Two rounds place most of the stamps that there is room for. Each further one would widen `SetPlan::reach`.
constexpr int reservingRounds = 2;

Result<SetPlan> planOf(const RuleSet& set, const Level& level, const LevelDressing& dressing,
                       PrefabTable& prefabs);

/// `object`, turned clockwise on the screen.
Object turnedOnScreen(Object object, Plane plane, double degrees);

} // namespace levelweft
