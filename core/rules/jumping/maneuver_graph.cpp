#include "core/rules/jumping/jump_cache.h"

#include <bit>

namespace levelweft {
namespace {

/// A scripted sequence of inputs that ends when the player comes to rest or hits a spring. It is packed into
/// `Move::action`.
struct Maneuver {
    enum Kind : std::uint8_t {
        Walk,
        /// Walks off an edge and steers back underneath it.
        DropUnder,
        ClimbUp,
        ClimbDown,
        Jump,
        /// Jumps straight up, and steers sideways only near the top.
        LateJump,
        /// Runs to the very edge and jumps from there.
        EdgeJump,
        /// Jumps out from under an overhang and steers back onto it.
        JumpRound,
        /// Plays one of the scripts that the search for precise moves has added.
        Script,
    };
    enum SecondJump : std::uint8_t { None, AtTheTop, WhenLevel, WhenBelow };

    Kind kind : 4 = Walk;
    SecondJump secondJump : 3 = None;
    /// Whether the player grabs a ladder in the target column.
    std::uint8_t grabs : 1 = 0;
    /// The beat of the movers' cycle on which to start. It is used only from nodes whose clock is `anyTime`.
    std::uint8_t beat = 0;
    /// The target column, counted to the right from the starting one. For a script, its number.
    std::int16_t columns = 0;
};

constexpr int asFarAsItGoes = 30'000;
/// A move that lasts longer is given up.
constexpr int mostTicks = 6000;
/// A jump costs this much more than walking as far, so that routes walk where they can.
constexpr int jumpCost = 3;
/// Near a mover, maneuvers begin only this many ticks apart.
constexpr int ticksPerBeat = 20;
/// The clock of a node that the player can be at whenever they like, by waiting there or earlier on.
constexpr int anyTime = -1;
/// A script costs this much more than a plain jump, so that routes steer precisely only where they must.
constexpr int scriptCost = 20;

/// A platformer's graph. Its moves are a fixed repertoire of maneuvers, which keeps the number of nodes
/// small. A way that needs precise steering is added as a script.
class ManeuverGraph : public BodyGraph {
public:
    explicit ManeuverGraph(JumpingField& field) : BodyGraph(field), cycle_(physics_.movers().cycle()) {
        JumpCache cache = takeJumpCache(field);
        bodies_ = std::move(cache.bodies);
        entries_ = std::move(cache.entries);
    }
    ~ManeuverGraph() override { keepJumpCache(field(), {std::move(bodies_), std::move(entries_)}); }

    std::optional<Node> restingNodeOf(const Body& body, Inventory inventory) override {
        events_.clear();
        physics_.contacts() = {};
        Attempt attempt{body, inventory, nullptr};
        settle(attempt);
        return hasFailedOrLeft(attempt) ? std::nullopt : std::optional(nodeOf(attempt.body));
    }

    void addScript(Node from, std::vector<Input> inputs) override {
        if (std::ssize(scripts_) > std::numeric_limits<std::int16_t>::max()) {
            setBudget(-1);
            return;
        }
        ScriptedNode& scripted = scripted_[from];
        scripted.scripts.push_back(static_cast<std::int16_t>(scripts_.size()));
        scripted.entry = {};
        scripts_.push_back(std::move(inputs));
    }

    void forgetPreciseMoves() override {
        scripted_.clear();
        scripts_.clear();
    }
    std::int64_t budgetForOneSearch() const override { return 4 * BodyGraph::budgetForOneSearch(); }

    void follow(Node from, std::uint32_t action, Inventory& inventory, Trail& trail) override {
        const Body start = bodies_[from];
        const auto maneuver = std::bit_cast<Maneuver>(action);
        if (start.clock == anyTime) {
            trail.lastRest = canWait(start) ? trail.inputs.size() : trail.lastRest;
            // Whatever came after the last rest is the same at any time, so the wait can be put there.
            if (needsTiming(start, maneuver, inventory)) {
                const auto now = static_cast<int>(trail.inputs.size() % cycle_);
                const std::size_t wait = (maneuver.beat * ticksPerBeat - now + cycle_) % cycle_;
                trail.inputs.insert(trail.inputs.begin() + static_cast<std::ptrdiff_t>(trail.lastRest), wait,
                                    Input());
                trail.waits += wait;
            }
        }
        perform(start, maneuver, inventory, &trail);
    }

private:
    /// The state of a maneuver while it is performed, and its outcome afterward.
    struct Attempt {
        Body body;
        Inventory& inventory;
        Trail* trail;
        int ticks = 0;
        bool leftGround = false;
        bool hitSomething = false;
        /// Whether the body got to the target column in the air. If not, a farther target would give the same
        /// result.
        bool reachedTarget = false;
    };

    /// The moves from one node, while they are being found.
    struct MoveSearch {
        Node node;
        Inventory& inventory;
        Moves moves;
        /// The maneuvers that came near a mover.
        std::vector<Maneuver> timed;
        bool hasMetPortal = false;
    };

    /// A node from which scripts start. Its moves are kept apart from the cache that outlives the check.
    struct ScriptedNode {
        std::vector<std::int16_t> scripts;
        JumpCache::Entry entry;
    };

    bool isNearMover(const Body& body) {
        return (physics_.flagsUnder(body.x, body.y - 1) & CellMap::MoverPath) != 0;
    }
    bool canWait(const Body& body) {
        return !body.isInAir() &&
               !(physics_.flagsUnder(body.x, body.y - 1) & (CellMap::MoverPath | CellMap::Lock));
    }
    bool sawMover() { return (physics_.contacts().flags & CellMap::MoverPath) != 0; }

    Node nodeOf(const Body& body) override {
        Body timeless = body;
        timeless.clock = cycle_ > 0 && canWait(body) ? anyTime : body.clock;
        return bodies_.nodeOf(timeless);
    }

    bool needsTiming(const Body& start, Maneuver maneuver, Inventory inventory) {
        perform(start, maneuver, inventory, nullptr);
        return sawMover();
    }

    bool hasFailedOrLeft(const Attempt& attempt) const {
        return events_.died || events_.exit || attempt.ticks >= mostTicks;
    }
    bool isOver(const Attempt& attempt) {
        return hasFailedOrLeft(attempt) || physics_.contacts().hasLaunched;
    }

    bool steer(Attempt& attempt, std::int64_t towardX, int climb = 0, bool jump = false) {
        Body& body = attempt.body;
        const auto across =
            static_cast<std::int8_t>(std::clamp<std::int64_t>(towardX - body.x, -fullSpeed, fullSpeed));
        const bool hit = tick(body, {across, static_cast<std::int8_t>(climb * fullSpeed), jump},
                              attempt.inventory, attempt.trail);
        ++attempt.ticks;
        attempt.leftGround = attempt.leftGround || body.isInAir();
        attempt.hitSomething = attempt.hitSomething || hit;
        left_ = std::min(left_, body.x);
        right_ = std::max(right_, body.x);
        bottom_ = std::min(bottom_, body.y);
        top_ = std::max(top_, body.y);
        return hit;
    }

    bool isTimeForSecondJump(Maneuver maneuver, const Body& start, const Body& body) const {
        if (maneuver.secondJump == Maneuver::None || !body.isInAir() || body.usedSecondJump ||
            body.holdsJump || physics_.isRising(body)) {
            return false;
        }
        return maneuver.secondJump == Maneuver::AtTheTop ||
               body.y - start.y <= (maneuver.secondJump == Maneuver::WhenLevel ? 0 : -2 * unitsPerCell);
    }

    Attempt perform(const Body& start, Maneuver maneuver, Inventory& inventory, Trail* trail) {
        events_.clear();
        physics_.contacts() = {};
        Attempt attempt{start, inventory, trail};
        attempt.body.clock = start.clock == anyTime ? maneuver.beat * ticksPerBeat : start.clock;
        if (maneuver.kind == Maneuver::ClimbUp || maneuver.kind == Maneuver::ClimbDown) {
            const int way = maneuver.kind == Maneuver::ClimbUp ? 1 : -1;
            steer(attempt, start.x, way);
            climbToRung(attempt, way);
        } else if (maneuver.kind == Maneuver::Script) {
            play(attempt, scripts_[maneuver.columns]);
        } else {
            travel(attempt, start, maneuver);
        }
        settle(attempt);
        return attempt;
    }

    void play(Attempt& attempt, const std::vector<Input>& script) {
        for (std::size_t at = 0; at < script.size() && !hasFailedOrLeft(attempt); ++at) {
            physics_.contacts().hasLaunched = false;
            steer(attempt, attempt.body.x + script[at].u, script[at].v / fullSpeed, script[at].jump);
            events_.teleported = false;
        }
    }

    void travel(Attempt& attempt, const Body& start, Maneuver maneuver) {
        const Body& body = attempt.body;
        const std::int64_t home = physics_.alignedX(start.x);
        const std::int64_t target = home + std::int64_t{maneuver.columns} * unitsPerCell;
        while (maneuver.kind == Maneuver::EdgeJump && attempt.ticks < 2 * ticksPerCell && !isOver(attempt) &&
               physics_.isSupported(body, body.x + (target > home ? fullSpeed : -fullSpeed),
                                    attempt.inventory, events_)) {
            steer(attempt, target);
        }
        const bool jumps = maneuver.kind >= Maneuver::Jump;
        const int nearTop =
            physics_.jumpTicks() * 3 / 8 + physics_.boostTicks(start) - std::max(start.air, 0);
        for (int ticks = 0; !isOver(attempt); ++ticks) {
            const bool waits = events_.teleported || (maneuver.kind == Maneuver::LateJump && ticks < nearTop);
            const bool turnsBack =
                (maneuver.kind == Maneuver::JumpRound && ticks >= std::max(nearTop, ticksPerCell)) ||
                (maneuver.kind == Maneuver::DropUnder && body.y < start.y - fullSpeed);
            const std::int64_t goal = waits ? body.x : (turnsBack ? home : target);
            const bool presses =
                ticks == 0 ? jumps && !body.isInAir() : isTimeForSecondJump(maneuver, start, body);
            const bool hit = steer(
                attempt, goal,
                maneuver.grabs && body.isInAir() && body.x == (turnsBack ? home : target) ? 1 : 0, presses);
            attempt.reachedTarget = attempt.reachedTarget || (body.x == target && body.isInAir());
            if (!body.isInAir() &&
                (attempt.leftGround || jumps || hit || body.x == target || ticks >= 2 * ticksPerCell)) {
                break;
            }
        }
    }

    /// Keeps climbing until the feet are on a cell boundary.
    void climbToRung(Attempt& attempt, int way) {
        const Body& body = attempt.body;
        while (!isOver(attempt) && body.isClimbing() && body.y % unitsPerCell != 0 &&
               !steer(attempt, body.x, way)) {
        }
    }

    /// Brings the body to rest in line with a column, and near a mover on a beat, which keeps the number of
    /// nodes small.
    void settle(Attempt& attempt) {
        const Body& body = attempt.body;
        const auto fall = [&] {
            while (!isOver(attempt) && body.isInAir()) {
                steer(attempt, body.x);
            }
        };
        climbToRung(attempt, 1);
        fall();
        if (body.isGrounded() && !isOver(attempt) && !(cycle_ > 0 && physics_.deckUnder(body, body.x))) {
            walkIntoLine(attempt);
            fall();
        }
        while (!isOver(attempt) && cycle_ > 0 &&
               (body.isInAir() ||
                (isNearMover(body) && (body.clock % ticksPerBeat != 0 || body.x != restingX(body))))) {
            const std::int64_t before = body.x;
            if (steer(attempt, restingX(body)) && body.x == before && body.clock % ticksPerBeat == 0 &&
                !body.isInAir()) {
                break;
            }
        }
    }

    /// Where the body should come to rest: on a deck, the middle of one of the deck's cells, and otherwise
    /// where it is.
    std::int64_t restingX(const Body& body) {
        const std::optional<Movers::Deck> deck =
            body.isGrounded() ? physics_.deckUnder(body, body.x) : std::nullopt;
        if (!deck) {
            return body.x;
        }
        const std::int64_t half =
            std::min<std::int64_t>(unitsPerCell / 2, (deck->right - deck->left) / 2 & -unitsPerPart);
        return std::min(deck->left + (std::max<std::int64_t>(body.x - deck->left, 0) & -unitsPerCell) + half,
                        deck->right - half);
    }

    void walkIntoLine(Attempt& attempt) {
        const Body& body = attempt.body;
        const auto isSupported = [&](std::int64_t x) {
            return physics_.isSupported(body, x, attempt.inventory, events_);
        };
        std::int64_t goal = physics_.alignedX(body.x);
        if (body.x != goal && !isSupported(goal)) {
            goal += body.x > goal ? unitsPerCell : -unitsPerCell;
        }
        if (body.x != goal && isSupported(goal)) {
            for (int ticks = 0; ticks < ticksPerCell && !isOver(attempt) && body.x != goal &&
                                body.isGrounded() && !steer(attempt, goal);
                 ++ticks) {
            }
        }
    }

    Attempt tryOnce(MoveSearch& search, Maneuver maneuver) {
        const Body start = bodies_[search.node];
        Attempt made = perform(start, maneuver, search.inventory, nullptr);
        spend(made.ticks / 4);
        const Jumping::Contacts seen = physics_.contacts();
        search.hasMetPortal = search.hasMetPortal || seen.hasMetPortal;
        if (start.clock == anyTime && !sawMover()) {
            made.body.clock = anyTime;
        } else if (start.clock == anyTime && maneuver.beat == 0) {
            search.timed.push_back(maneuver);
        }
        events_.died = events_.died || made.ticks >= mostTicks;
        const bool jumps =
            (maneuver.kind >= Maneuver::Jump && !start.isInAir()) || maneuver.secondJump != Maneuver::None;
        const int cost = (made.ticks + ticksPerCell - 1) / ticksPerCell + (jumps ? jumpCost : 0) +
                         (maneuver.secondJump != Maneuver::None ? 1 : 0) +
                         (maneuver.kind == Maneuver::Script ? scriptCost : 0);
        search.moves.add({.to = hasFailedOrLeft(made) ? 0 : nodeOf(made.body),
                          .action = std::bit_cast<std::uint32_t>(maneuver),
                          .cost = static_cast<std::uint16_t>(cost),
                          .jumps = jumps},
                         events_, search.inventory);
        physics_.contacts() = seen;
        return made;
    }

    /// Tries a maneuver, and again with a grab if it passed a ladder.
    Attempt tryManeuver(MoveSearch& search, Maneuver::Kind kind, int columns,
                        Maneuver::SecondJump secondJump = Maneuver::None) {
        Maneuver maneuver{
            .kind = kind, .secondJump = secondJump, .columns = static_cast<std::int16_t>(columns)};
        const Attempt made = tryOnce(search, maneuver);
        if (made.leftGround && (physics_.contacts().flags & CellMap::Ladder)) {
            maneuver.grabs = 1;
            tryOnce(search, maneuver);
        }
        return made;
    }

    /// Steers to each column in turn for as long as that makes a difference. Returns whether it hit anything.
    bool fanOut(MoveSearch& search, Maneuver::Kind kind, int direction, int firstColumn,
                Maneuver::SecondJump secondJump) {
        const int farthest = (secondJump == Maneuver::None ? 3 : 4) * field().level().rules.jumpDistance + 4 +
                             physics_.boostTicks(bodies_[search.node]) / 4;
        bool hitSomething = false;
        for (int columns = firstColumn; columns <= farthest + 1; ++columns) {
            const Attempt made = tryManeuver(
                search, kind, direction * (columns > farthest ? asFarAsItGoes : columns), secondJump);
            hitSomething = hitSomething || made.hitSomething;
            if (!made.reachedTarget) {
                break;
            }
        }
        return hitSomething;
    }

    void tryJumps(MoveSearch& search, Maneuver::SecondJump second) {
        const bool isInAir = bodies_[search.node].isInAir();
        const bool hasCeiling = tryManeuver(search, Maneuver::Jump, 0, second).hitSomething;
        for (const int direction : {-1, 1}) {
            const bool isAtEdge =
                !isInAir && tryManeuver(search, Maneuver::Walk, direction, second).leftGround;
            if (isAtEdge) {
                fanOut(search, Maneuver::Walk, direction, 2, second);
                tryManeuver(search, Maneuver::DropUnder, direction, second);
                fanOut(search, Maneuver::EdgeJump, direction, 2, second);
            }
            if (fanOut(search, Maneuver::Jump, direction, 1, second) || isAtEdge) {
                fanOut(search, Maneuver::LateJump, direction, 1, second);
            }
            if (hasCeiling) {
                tryManeuver(search, Maneuver::JumpRound, direction, second);
            }
        }
    }

    void tryEverything(MoveSearch& search) {
        const Body start = bodies_[search.node];
        tryJumps(search, Maneuver::None);
        if (field().level().rules.doubleJump) {
            for (const auto second : {Maneuver::AtTheTop, Maneuver::WhenLevel, Maneuver::WhenBelow}) {
                tryJumps(search, second);
            }
        }
        if ((physics_.flagsUnder(start.x, start.y - 1) | physics_.flagsUnder(start.x, start.y)) &
            CellMap::Ladder) {
            tryOnce(search, {.kind = Maneuver::ClimbUp});
            tryOnce(search, {.kind = Maneuver::ClimbDown});
        }
        if (cycle_ > 0 && start.clock != anyTime) {
            // A walk of zero columns waits for the next beat.
            tryOnce(search, {.kind = Maneuver::Walk});
        }
        if (const auto scripted = scripted_.find(search.node); scripted != scripted_.end()) {
            for (const std::int16_t script : scripted->second.scripts) {
                tryOnce(search, {.kind = Maneuver::Script, .columns = script});
            }
        }
        for (Maneuver maneuver : std::exchange(search.timed, {})) {
            for (int beat = 1; beat < cycle_ / ticksPerBeat; ++beat) {
                maneuver.beat = static_cast<std::uint8_t>(beat);
                tryOnce(search, maneuver);
            }
        }
    }

    const Moves& findMoves(Node node, Inventory& inventory) override {
        if (node >= entries_.size()) {
            entries_.resize(bodies_.size());
        }
        const auto scripted = scripted_.find(node);
        JumpCache::Entry& entry = scripted == scripted_.end() ? entries_[node] : scripted->second.entry;
        for (const JumpCache::Variant& variant : entry.variants) {
            if (variant.appliesTo(inventory)) {
                return variant.moves;
            }
        }
        left_ = right_ = bodies_[node].x;
        bottom_ = top_ = bodies_[node].y;
        MoveSearch search{node, inventory};
        tryEverything(search);
        dropRepeats(node, search.moves);
        if (search.moves.consulted.empty() && !search.hasMetPortal) {
            const auto cellOfUnit = [](std::int64_t unit) { return static_cast<int>(unit >> 6); };
            entry.surroundings =
                CellRange{{cellOfUnit(left_ - physics_.halfWidth()), cellOfUnit(bottom_)},
                          {cellOfUnit(right_ + physics_.halfWidth()), cellOfUnit(top_ + physics_.height())}}
                    .grown(1);
        }
        return entry.variants.emplace_back(std::move(search.moves), inventory).moves;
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
        // Sort by action, because node numbers depend on earlier checks and the route must not.
        std::ranges::sort(list, {}, &Move::action);
        list.shrink_to_fit();
        std::ranges::sort(moves.touched);
        moves.touched = ObjectIds(moves.touched.begin(), std::ranges::unique(moves.touched).begin());
    }

    int cycle_;
    std::vector<JumpCache::Entry> entries_;
    std::vector<std::vector<Input>> scripts_;
    std::unordered_map<Node, ScriptedNode> scripted_;
    /// The bounding box of the feet over all the maneuvers from the current node.
    std::int64_t left_ = 0;
    std::int64_t right_ = 0;
    std::int64_t bottom_ = 0;
    std::int64_t top_ = 0;
};

} // namespace

std::unique_ptr<MoveGraph> JumpingField::makeGraph() {
    return std::make_unique<ManeuverGraph>(*this);
}

} // namespace levelweft
