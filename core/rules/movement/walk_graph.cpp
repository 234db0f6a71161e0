#include "core/rules/movement/move_graph.h"
#include "core/rules/movement/walking.h"
#include "core/rules/playfield/sparse_lines.h"

#include <bit>

namespace levelweft {
namespace {

/// Top-down and track movement. A move is one stride, and its action is the heading.
class WalkGraph : public MoveGraph {
public:
    explicit WalkGraph(Playfield& field)
        : MoveGraph(field, true), isTrack_(field.movement() == Movement::Track), lines_(field) {}

    bool canKeysCloseWays() override {
        return std::ranges::any_of(field().roles().twins, [&](const auto& pair) {
            const Cell cell = field().grid().cellOf(field().level().objects[pair.first].position);
            return (field().cells().flags(cell) & CellMap::Lock) != 0;
        });
    }

    Result<Node> nodeAt(Vec3 position) override {
        return footingAt(field(), position).map([&](Footing footing) { return nodeOf(footing); });
    }

    Vec3 positionOf(Node node) override { return positionOf(footingOf(node)); }

    bool isStandingRoom(Cell cell) override {
        const unsigned flags = field().cells().flags(cell);
        return isTrack_ ? (flags & CellMap::Tile) != 0
                        : !(flags & (CellMap::Solid | CellMap::Hazard)) && field().isInBounds(cell);
    }

    std::vector<Node> sidesOf(Vec3 position) override {
        std::vector<Node> sides;
        Inventory nothing(field().roles());
        const Result<Footing> door = footingAt(field(), position);
        for (int heading = 0; door && heading < 4; ++heading) {
            events_.clear();
            const Stride step = stride(field(), *door, heading, true, nothing, events_);
            if (step.length > 0 && !events_.died && !(field().cells().flags(step.to.cell) & CellMap::Lock)) {
                sides.push_back(events_.exit ? exitSide : nodeOf(step.to));
            }
        }
        return sides;
    }

    void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) override {
        events_.clear();
        const Footing start = footingOf(from);
        const Cell heading = headings[action];
        const Stride step = go(start, static_cast<int>(action), inventory);
        const Input input{static_cast<std::int8_t>(heading.u * fullSpeed),
                          static_cast<std::int8_t>(heading.v * fullSpeed), isTrack_ && step.length > 1};
        trail.inputs.insert(trail.inputs.end(), static_cast<std::size_t>(step.length) * ticksPerCell, input);
        if (events_.teleported) {
            trail.points.push_back(positionOf(Footing{start.cell + heading * step.length, start.height}));
            trail.breaks.push_back(trail.points.size());
        }
        trail.points.push_back(positionOf(step.to));
    }

private:
    void addMoves(Node node, Inventory& inventory, Moves& moves) override {
        const Footing from = footingOf(node);
        if (const std::optional<unsigned> plain = isTrack_ ? std::nullopt : plainWaysFrom(node, from.cell)) {
            for (unsigned ways = *plain; ways != 0; ways &= ways - 1) {
                const int heading = std::countr_zero(ways);
                moves.list.push_back({.to = field().cells().numberOf(
                                          from.cell + headings[heading] * cellsToCross(from.cell, heading)),
                                      .action = static_cast<std::uint32_t>(heading)});
            }
            return;
        }
        for (std::uint32_t heading = 0; heading < 4; ++heading) {
            events_.clear();
            const Stride step = go(from, static_cast<int>(heading), inventory);
            moves.barred = moves.barred || events_.barred;
            if (step.length > 0) {
                const Node to = events_.died ? 0 : nodeOf(step.to);
                addMove({.to = to,
                         .action = heading,
                         .cost = static_cast<std::uint16_t>(isTrack_ ? step.length : 1),
                         .jumps = isTrack_ && step.length > 1},
                        events_, inventory, moves);
            }
        }
    }

    /// For a top-down cell with nothing but floor and walls round it: a bit for each heading that is open.
    std::optional<unsigned> plainWaysFrom(Node node, Cell cell) {
        constexpr unsigned known = 16;
        if (node >= plainWays_.size()) {
            plainWays_.resize(node + CellMap::chunkCells);
        }
        if (plainWays_[node] == 0) {
            unsigned ways = known;
            for (int heading = 0; heading < 4; ++heading) {
                if (field().cells().flags(cell + headings[heading]) & CellMap::eventful) {
                    return std::nullopt;
                }
                ways |= (isWalledOff(field(), cell, heading) ? 0U : 1U) << heading;
            }
            plainWays_[node] = static_cast<std::uint8_t>(ways);
        }
        return plainWays_[node] - known;
    }

    int cellsToCross(Cell from, int heading) const {
        return lines_.isEmpty() ? 1 : lines_.distanceToNext(from, heading);
    }

    /// One stride, or as many as it takes to cross empty ground.
    Stride go(Footing from, int heading, Inventory& inventory) {
        if (const int cells = cellsToCross(from.cell, heading); cells > 1) {
            return {{from.cell + headings[heading] * cells}, cells};
        }
        return stride(field(), from, heading, true, inventory, events_);
    }

    Vec3 positionOf(Footing footing) const { return field().grid().positionOf(footing.cell, footing.height); }

    /// A track can cross itself at another height, so its footings are numbered as they are met.
    Node nodeOf(Footing footing) {
        const std::uint32_t cell = field().cells().numberOf(footing.cell);
        if (!isTrack_) {
            return cell;
        }
        if (cell >= firstInCell_.size()) {
            firstInCell_.resize(cell + CellMap::chunkCells, none);
        }
        Node* link = &firstInCell_[cell];
        while (*link != none && tiles_[*link].footing != footing) {
            link = &tiles_[*link].nextInCell;
        }
        if (*link != none) {
            return *link;
        }
        *link = static_cast<Node>(tiles_.size());
        tiles_.push_back({footing});
        return static_cast<Node>(tiles_.size() - 1);
    }

    Footing footingOf(Node node) const {
        return isTrack_ ? tiles_[node].footing : Footing{field().cells().cellNumbered(node)};
    }

    static constexpr Node none = std::numeric_limits<Node>::max();
    struct Tile {
        Footing footing;
        Node nextInCell = none;
    };

    bool isTrack_;
    SparseLines lines_;
    std::vector<Tile> tiles_;
    std::vector<Node> firstInCell_;
    /// By node: what `plainWaysFrom` has found, or 0.
    std::vector<std::uint8_t> plainWays_;
    Events events_;
};

} // namespace

std::unique_ptr<MoveGraph> walkGraph(Playfield& field) {
    return std::make_unique<WalkGraph>(field);
}

} // namespace levelweft
