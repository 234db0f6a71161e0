#include "core/base/random.h"
#include "core/rules/movement/jumping.h"
#include "core/rules/movement/move_graph.h"

#include <bit>

namespace levelweft {
namespace {

/// A way of working the controls, from rest to rest. It packs into a move's action.
struct Maneuver {
    enum Kind : std::uint8_t {
        Walk,
        Jump,
        /// Straight up first, and across only from near the top.
        LateJump,
        /// A run to the very edge, and a jump from there.
        EdgeJump,
        /// Out, and back onto what is overhead.
        JumpRound,
        /// Off the edge, and back underneath.
        DropUnder,
    };

    Kind kind = Walk;
    std::int8_t direction = 0;
    /// How many columns away it steers to.
    std::int16_t columns = 0;
};

constexpr std::int16_t asFarAsItGoes = 30'000;
/// A move that lasts longer is given up.
constexpr int mostTicks = 6000;
/// A jump costs this much more than walking as far, so that routes walk where they can.
constexpr int jumpCost = 3;

struct BodyHash {
    std::size_t operator()(const Body& body) const { return hashOf(body.x, body.y); }
};

class JumpGraph : public MoveGraph {
public:
    explicit JumpGraph(Playfield& field) : MoveGraph(field, false), physics_(field) {}

    Result<Node> nodeAt(Vec3 position) override {
        return physics_.placed(field().grid().cellOf(position)).map([&](const Body& body) {
            return nodeOf(body);
        });
    }

    Vec3 positionOf(Node node) override {
        return field().grid().positionAt(places_[node].body.point(field().grid()));
    }

    bool isStandingRoom(Cell cell) override {
        CellMap& cells = field().cells();
        return !(cells.flags(cell) & (CellMap::Solid | CellMap::Partial | CellMap::Hazard)) &&
               (cells.flags(cell - Cell{0, 1}) & CellMap::Solid);
    }

    std::vector<Node> sidesOf(Vec3 position) override {
        std::vector<Node> sides;
        for (const int across : {-1, 1}) {
            const Cell cell = field().grid().cellOf(position) + Cell{across, 0};
            if (const Result<Body> body = physics_.placed(cell); body && body->isGrounded()) {
                sides.push_back(nodeOf(*body));
            }
        }
        return sides;
    }

    void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) override {
        perform(places_[from].body, std::bit_cast<Maneuver>(action), inventory, &trail);
    }

private:
    struct Place {
        Body body;
        /// Its moves, once they are known to be the same with any inventory.
        std::optional<std::vector<Move>> settledMoves;
    };

    /// How a maneuver went.
    struct Attempt {
        Body body;
        int ticks = 0;
        bool leftGround = false;
        bool hitSomething = false;
        /// If it did not, steering further would have changed nothing.
        bool reachedTarget = false;
    };

    Node nodeOf(const Body& body) {
        const auto [entry, isNew] = nodes_.try_emplace(body, static_cast<Node>(places_.size()));
        if (isNew) {
            places_.push_back({body});
        }
        return entry->second;
    }

    bool isOver(const Attempt& attempt) const {
        return events_.died || events_.exit || attempt.ticks >= mostTicks;
    }

    bool tick(Attempt& attempt, std::int64_t towardX, bool jump, Inventory& inventory, Trail* trail) {
        const auto steer = static_cast<std::int8_t>(
            std::clamp<std::int64_t>(towardX - attempt.body.x, -fullSpeed, fullSpeed));
        const bool hadTeleported = std::exchange(events_.teleported, false);
        const bool hit = physics_.step(attempt.body, {steer, 0, jump}, inventory, events_);
        if (trail) {
            if (events_.teleported) {
                trail->breaks.push_back(trail->points.size());
            }
            trail->inputs.push_back({steer, 0, jump});
            trail->points.push_back(field().grid().positionAt(attempt.body.point(field().grid())));
        }
        events_.teleported = events_.teleported || hadTeleported;
        ++attempt.ticks;
        attempt.leftGround = attempt.leftGround || !attempt.body.isGrounded();
        attempt.hitSomething = attempt.hitSomething || hit;
        return hit;
    }

    Attempt perform(const Body& start, Maneuver maneuver, Inventory& inventory, Trail* trail) {
        events_.clear();
        Attempt attempt{start};
        Body& body = attempt.body;
        const std::int64_t home = Body::middleOf(start.x >> 6);
        const std::int64_t target = home + std::int64_t{maneuver.direction} * maneuver.columns * unitsPerCell;
        const auto isSupported = [&](std::int64_t x) {
            return physics_.collides(x, body.y - 1, inventory, events_);
        };
        while (maneuver.kind == Maneuver::EdgeJump && attempt.ticks < ticksPerCell &&
               isSupported(body.x + maneuver.direction * fullSpeed)) {
            tick(attempt, target, false, inventory, trail);
        }
        const bool jumps = maneuver.kind != Maneuver::Walk && maneuver.kind != Maneuver::DropUnder;
        const int nearTop = physics_.jumpTicks() * 3 / 8;
        for (int ticks = 0; !isOver(attempt); ++ticks) {
            const bool waits = events_.teleported || (maneuver.kind == Maneuver::LateJump && ticks < nearTop);
            const bool turnsBack =
                (maneuver.kind == Maneuver::JumpRound && ticks >= std::max(nearTop, ticksPerCell)) ||
                (maneuver.kind == Maneuver::DropUnder && body.y < start.y - fullSpeed);
            const bool hit = tick(attempt, waits ? body.x : (turnsBack ? home : target), jumps && ticks == 0,
                                  inventory, trail);
            attempt.reachedTarget = attempt.reachedTarget || (body.x == target && !body.isGrounded());
            if (body.isGrounded() && (attempt.leftGround || jumps || hit || body.x == target)) {
                break;
            }
        }
        settle(attempt, inventory, trail);
        return attempt;
    }

    /// Walks to the middle of the column that the body has landed on, which keeps the number of nodes small.
    void settle(Attempt& attempt, Inventory& inventory, Trail* trail) {
        Body& body = attempt.body;
        std::int64_t middle = Body::middleOf(body.x >> 6);
        if (body.x != middle && !isOver(attempt) &&
            !physics_.collides(middle, body.y - 1, inventory, events_)) {
            middle += body.x > middle ? unitsPerCell : -unitsPerCell;
        }
        if (body.x == middle || !physics_.collides(middle, body.y - 1, inventory, events_)) {
            return;
        }
        while (!isOver(attempt) && body.x != middle && body.isGrounded() &&
               !tick(attempt, middle, false, inventory, trail)) {
        }
        while (!isOver(attempt) && !body.isGrounded()) {
            tick(attempt, body.x, false, inventory, trail);
        }
    }

    void addMoves(Node node, Inventory& inventory, Moves& moves) override {
        if (places_[node].settledMoves) {
            moves.list = *places_[node].settledMoves;
            return;
        }
        const Body start = places_[node].body;
        bool dependsOnInventory = false;
        const auto attempt = [&](Maneuver::Kind kind, int direction, int columns) {
            const Maneuver maneuver{kind, static_cast<std::int8_t>(direction),
                                    static_cast<std::int16_t>(columns)};
            const Attempt made = perform(start, maneuver, inventory, nullptr);
            spend(made.ticks / 4);
            dependsOnInventory = dependsOnInventory || events_.dependsOnInventory;
            moves.barred = moves.barred || events_.barred;
            events_.died = events_.died || made.ticks >= mostTicks;
            const bool jumps = kind != Maneuver::Walk && kind != Maneuver::DropUnder;
            addMove({.to = isOver(made) ? 0 : nodeOf(made.body),
                     .action = std::bit_cast<std::uint32_t>(maneuver),
                     .cost = static_cast<std::uint16_t>((made.ticks + ticksPerCell - 1) / ticksPerCell +
                                                        (jumps ? jumpCost : 0)),
                     .jumps = jumps},
                    events_, inventory, moves);
            return made;
        };
        // Steers to each column in turn for as long as that makes a difference.
        const int farthest = 3 * field().level().rules.jumpDistance + 4;
        const auto fanOut = [&](Maneuver::Kind kind, int direction, int firstColumn) {
            bool hitSomething = false;
            for (int columns = firstColumn; columns <= farthest + 1; ++columns) {
                const Attempt made = attempt(kind, direction, columns > farthest ? asFarAsItGoes : columns);
                hitSomething = hitSomething || made.hitSomething;
                if (!made.reachedTarget) {
                    break;
                }
            }
            return hitSomething;
        };

        const bool hasCeiling =
            attempt(start.isGrounded() ? Maneuver::Jump : Maneuver::Walk, 0, 0).hitSomething;
        for (const int direction : {-1, 1}) {
            const bool isAtEdge = attempt(Maneuver::Walk, direction, 1).leftGround;
            if (isAtEdge) {
                fanOut(Maneuver::Walk, direction, 2);
            }
            if (!start.isGrounded()) {
                continue;
            }
            if (isAtEdge) {
                attempt(Maneuver::DropUnder, direction, 1);
                fanOut(Maneuver::EdgeJump, direction, 2);
            }
            if (fanOut(Maneuver::Jump, direction, 1) || isAtEdge) {
                fanOut(Maneuver::LateJump, direction, 1);
            }
            if (hasCeiling) {
                attempt(Maneuver::JumpRound, direction, 1);
            }
        }
        dropRepeats(node, moves);
        if (!dependsOnInventory) {
            places_[node].settledMoves = moves.list;
        }
    }

    /// Keeps the cheapest of the moves that end alike.
    static void dropRepeats(Node from, Moves& moves) {
        std::vector<Move>& list = moves.list;
        std::erase_if(list, [&](const Move& move) {
            return move.outcome == Move::Arrives && move.to == from && move.gainCount == 0;
        });
        std::ranges::sort(list, {}, [](const Move& move) {
            return std::tuple(move.outcome, move.to, move.gainCount, move.cost, move.action);
        });
        const auto repeats = std::ranges::unique(list, [&](const Move& one, const Move& other) {
            return one.outcome == other.outcome && one.to == other.to &&
                   std::ranges::equal(moves.gainsOf(one), moves.gainsOf(other));
        });
        list.erase(repeats.begin(), repeats.end());
    }

    Jumping physics_;
    std::vector<Place> places_;
    std::unordered_map<Body, Node, BodyHash> nodes_;
    Events events_;
};

} // namespace

std::unique_ptr<MoveGraph> jumpGraph(Playfield& field) {
    return std::make_unique<JumpGraph>(field);
}

} // namespace levelweft
