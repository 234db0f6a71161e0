#include "core/rules/walking/sparse_lines.h"

#include <bit>

namespace levelweft {
namespace {

/// A move is one stride. Its action is the heading, and this bit if the jump key is down.
constexpr std::uint32_t withJumpKey = 4;

class WalkGraph : public MoveGraph {
public:
    explicit WalkGraph(WalkingField& field)
        : MoveGraph(field, true), walking_(field), map_(field.map()), lines_(field) {}

    /// A portal under a closed door does not work, so opening the door can turn a passable cell into a
    /// teleport.
    bool canKeysCloseWays() override {
        return std::ranges::any_of(field().roles().twins, [&](const auto& pair) {
            const Node node = map_.placeAt(field().level().objects[pair.first].position);
            return node != StoreyMap::noPlace && (map_[node].flags & StoreyMap::Lock) != 0;
        });
    }

    Result<Node> nodeAt(Vec3 position) override { return walking_.standingAt(position); }
    Vec3 positionOf(Node node) override { return walking_.positionOf(node); }

    float riseBetween(Node from, Node to) override {
        return (map_[from].flags & map_[to].flags & StoreyMap::OnTerrain)
                   ? 0
                   : map_[to].height - map_[from].height;
    }

    std::optional<Vec3> spotForItem(Node node) override {
        if (map_[node].flags & StoreyMap::eventful) {
            return std::nullopt;
        }
        return field().grid().positionOf(map_.cellOf(node), map_[node].height + map_.baseGround().lift);
    }

    bool isStandingRoom(Cell cell) override {
        for (int storey = 0; storey < map_.placesIn(cell); ++storey) {
            if (!(map_[map_.placeIn(cell, storey)].flags & (StoreyMap::impassable | StoreyMap::Hazard))) {
                return true;
            }
        }
        return false;
    }

    std::vector<Node> sidesOf(Vec3 position) override {
        std::vector<Node> sides;
        Inventory emptyInventory(field().roles());
        const Result<Node> door = nodeAt(position);
        for (int heading = 0; door && heading < 4; ++heading) {
            events_.clear();
            const Stride step = walking_.stride(*door, heading, {.leaps = true}, emptyInventory, events_);
            if (step.length > 0 && !events_.died && !(map_[step.to].flags & StoreyMap::Lock)) {
                sides.push_back(events_.exit ? exitSide : step.to);
            }
        }
        return sides;
    }

    void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) override {
        const Cell heading = headings[action % 4];
        const Stride step = go(from, action, inventory);
        const Input input{static_cast<std::int8_t>(heading.u * fullSpeed),
                          static_cast<std::int8_t>(heading.v * fullSpeed), (action & withJumpKey) != 0};
        trail.inputs.insert(trail.inputs.end(), static_cast<std::size_t>(step.length) * ticksPerCell, input);
        if (events_.teleported) {
            trail.points.push_back(
                field().grid().positionOf(map_.cellOf(from) + heading * step.length, map_[from].height));
            trail.breaks.push_back(trail.points.size());
        }
        trail.points.push_back(positionOf(step.to));
    }

private:
    /// Values for `plainWays_`. `isPlain` is combined with a bit for each heading that is open.
    static constexpr std::uint8_t isPlain = 16;
    static constexpr std::uint8_t isEventful = 32;

    const Moves& findMoves(Node node, Inventory& inventory) override {
        moves_.clear();
        if (node >= plainWays_.size()) {
            plainWays_.resize(node + Playfield::chunkCells);
        }
        if (plainWays_[node] == 0) {
            plainWays_[node] = plainWaysFrom(node);
        }
        if (plainWays_[node] != isEventful) {
            for (unsigned ways = plainWays_[node] - isPlain; ways != 0; ways &= ways - 1) {
                const int heading = std::countr_zero(ways);
                Move& move = moves_.list.emplace_back();
                move.to = lines_.isEmpty() ? map_.beside(node, heading) : acrossEvenGround(node, heading).to;
                move.action = static_cast<std::uint32_t>(heading);
            }
            return moves_;
        }
        const Cell cell = map_.cellOf(node);
        for (int heading = 0; heading < 4; ++heading) {
            const StoreyMap::Ways ways = map_.waysInto(node, heading, cell + headings[heading]);
            if (ways.usual != StoreyMap::noPlace) {
                tryMove(node, heading, inventory);
            }
            if (ways.other != StoreyMap::noPlace || ways.isOpenAir) {
                tryMove(node, heading | withJumpKey, inventory);
            }
        }
        return moves_;
    }

    void tryMove(Node from, std::uint32_t action, Inventory& inventory) {
        const Stride step = go(from, action, inventory);
        const bool leaps = (action & withJumpKey) != 0 && step.length > 1;
        if (step.length > 0) {
            moves_.add({.to = step.to,
                        .action = action,
                        .cost = static_cast<std::uint16_t>(leaps ? step.length : 1),
                        .jumps = leaps},
                       events_, inventory);
        } else {
            moves_.note(events_);
        }
    }

    /// Most places have only floor and walls round them. For those this returns `isPlain` and the open
    /// headings, from which the moves are quick to list. For any other place it returns `isEventful`.
    std::uint8_t plainWaysFrom(Node node) {
        const Cell cell = map_.cellOf(node);
        unsigned open = isPlain;
        for (int heading = 0; heading < 4; ++heading) {
            if (const std::optional<bool> isOpen = map_.isPlainlyOpen(node, heading)) {
                open |= *isOpen ? 1U << heading : 0;
                continue;
            }
            const StoreyMap::Ways ways = map_.waysInto(node, heading, cell + headings[heading]);
            if (ways.usual == StoreyMap::noPlace) {
                if (ways.isOpenAir && walking_.hasGaps()) {
                    return isEventful;
                }
            } else if (ways.other != StoreyMap::noPlace || (map_[ways.usual].flags & StoreyMap::eventful) ||
                       map_.storeyOf(ways.usual) != map_.storeyOf(node)) {
                return isEventful;
            } else {
                open |= 1U << heading;
            }
        }
        return static_cast<std::uint8_t>(open);
    }

    /// A move to the next of the `SparseLines`, on the same storey.
    Stride acrossEvenGround(Node from, int heading) {
        const Cell cell = map_.cellOf(from);
        const int cells = lines_.distanceToNext(cell, heading);
        return {map_.placeIn(cell + headings[heading] * cells, map_.storeyOf(from)), cells};
    }

    /// One stride, or as many as it takes to cross even ground.
    Stride go(Node from, std::uint32_t action, Inventory& inventory) {
        events_.clear();
        const auto heading = static_cast<int>(action % 4);
        const bool jumps = (action & withJumpKey) != 0;
        if (const Stride across = jumps || lines_.isEmpty() ? Stride() : acrossEvenGround(from, heading);
            across.length > 1) {
            return across;
        }
        return walking_.stride(from, heading, {jumps, jumps}, inventory, events_);
    }

    WalkingField& walking_;
    StoreyMap& map_;
    SparseLines lines_;
    /// By node: what `plainWaysFrom` has found, or 0.
    std::vector<std::uint8_t> plainWays_;
    Events events_;
    Moves moves_;
};

} // namespace

std::unique_ptr<MoveGraph> WalkingField::makeGraph() {
    return std::make_unique<WalkGraph>(*this);
}

} // namespace levelweft
