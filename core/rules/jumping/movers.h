#pragma once

#include "core/model/objects/identity.h"
#include "core/rules/playfield/playfield.h"

namespace levelweft {

/// The platforms that travel along paths. Each one's period divides `cycle`, so the tick within that says
/// where all of them are, and the checker can try every timing.
class Movers {
public:
    /// The top face of a platform, in a body's units. It is the only part that the player collides with.
    struct Deck {
        std::int64_t left = 0;
        std::int64_t right = 0;
        std::int64_t top = 0;
    };

    explicit Movers(Playfield& field);

    /// The number of ticks after which all the movers repeat. It is 0 if there are none.
    int cycle() const { return cycle_; }
    int count() const { return static_cast<int>(movers_.size()); }
    ObjectId idOf(int mover) const { return movers_[mover].id; }
    Deck deckAt(int mover, int tick);
    /// How far a mover is from where it was placed, in cells.
    QPointF shiftAt(int mover, int tick);
    /// Rectangles that together contain every cell that the mover's deck passes through.
    const std::vector<CellRange>& sweepOf(int mover) const { return movers_[mover].sweep; }

private:
    struct Mover {
        ObjectId id = 0;
        Deck placed;
        /// The path in units, relative to where the mover was placed. A path that ends where it begins is a
        /// loop.
        QPolygonF path;
        int period = 1;
        std::vector<CellRange> sweep;
        /// The mover's offset at each tick of its period. It is computed on first use.
        std::vector<QPointF> shifts;
    };

    static void computeShifts(Mover& mover);

    std::vector<Mover> movers_;
    int cycle_ = 0;
};

/// The mover's own line, or that of the object that its `path` names. Without either, it is one point.
QPolygonF pathOfMover(const Object& mover, const Level& level, const IdTable& ids);

/// The value of a number property: the object's own, else its prefab's default, else `otherwise`.
double numberProperty(const Object& object, const Prefab& prefab, const QString& name, double otherwise);

} // namespace levelweft
