#include "core/rules/jumping/precise/tick_search.h"

#include "core/base/random.h"

namespace levelweft {
namespace {

/// What trying the inputs from one state costs of the graph's budget.
constexpr int workOfATick = 8;

/// Every distinct input. The ones that climb ladders come last.
constexpr std::array<Input, 12> everyInput = {{{fullSpeed, 0},
                                               {-fullSpeed, 0},
                                               {0, 0},
                                               {fullSpeed, 0, true},
                                               {-fullSpeed, 0, true},
                                               {0, 0, true},
                                               {0, fullSpeed},
                                               {fullSpeed, fullSpeed},
                                               {-fullSpeed, fullSpeed},
                                               {0, -fullSpeed},
                                               {fullSpeed, -fullSpeed},
                                               {-fullSpeed, -fullSpeed}}};

/// What tells one body from another, which leaves out the movers' clock.
auto essenceOf(const Body& body) {
    return std::tuple(body.x, body.y, body.air, body.boost, body.usedSecondJump,
                      body.holdsJump && !body.usedSecondJump, body.isInDoorway);
}

} // namespace

TickSearch::TickSearch(BodyGraph& graph, Inventory inventory, bool avoidsKeys)
    : graph_(graph), physics_(graph.jumping().physics()), inventory_(std::move(inventory)),
      avoidsKeys_(avoidsKeys), table_(1024) {}

std::uint32_t& TickSearch::slotOf(const State& state) {
    const Body& body = state.body;
    // Bodies that differ only a little in x get slots side by side, since they are looked up together.
    std::size_t slot = hashOf((body.x >> 6) * 4096 + body.air, body.y * 4096 + body.boost + state.keys) +
                       (body.x >> 3 & 7) + (body.usedSecondJump ? 8 : 0);
    for (;; slot += 17) {
        std::uint32_t& entry = table_[slot & (table_.size() - 1)];
        if (entry == 0 || (essenceOf(states_[entry - 1].body) == essenceOf(body) &&
                           states_[entry - 1].keys == state.keys)) {
            return entry;
        }
    }
}

bool TickSearch::add(const State& state) {
    if (states_.size() * 3 > table_.size()) {
        table_.assign(table_.size() * 4, 0);
        for (std::uint32_t at = 0; at < states_.size(); ++at) {
            slotOf(states_[at]) = at + 1;
        }
    }
    std::uint32_t& entry = slotOf(state);
    if (entry != 0) {
        return false;
    }
    states_.push_back(state);
    entry = static_cast<std::uint32_t>(states_.size());
    return true;
}

void TickSearch::addSource(Node node) {
    State source{.body = graph_.bodyOf(node), .from = node, .isSource = true};
    source.body.clock = std::max(source.body.clock, 0);
    // If the search has been here already, the ways on from here now start at the node, which shortens them.
    if (!add(source) && physics_.movers().cycle() == 0) {
        states_[slotOf(source) - 1] = source;
    }
}

const std::vector<TickSearch::Landing>& TickSearch::advance(Approaches& approaches, KeyBits wanted) {
    landings_.clear();
    const std::uint32_t from = expanded_++;
    const Body body = states_[from].body;
    const KeyBits keys = states_[from].keys;
    if (keys != 0 ? (keys & wanted) == 0 || !body.isInAir() : !approaches.mayLeadOn(body)) {
        return landings_;
    }
    graph_.spend(workOfATick);
    const bool canJump = !body.isInAir() ||
                         (graph_.field().level().rules.doubleJump && !body.usedSecondJump && !body.holdsJump);
    const bool canClimb =
        graph_.field().roles().hasLadders &&
        ((physics_.flagsUnder(body.x, body.y - 1) | physics_.flagsUnder(body.x, body.y)) & CellMap::Ladder);
    for (const Input input : everyInput) {
        if ((!input.jump || canJump) && (input.v == 0 || canClimb)) {
            tryInput(from, input, approaches, wanted);
        }
    }
    return landings_;
}

void TickSearch::tryInput(std::uint32_t from, Input input, Approaches& approaches, KeyBits wanted) {
    State next{.body = states_[from].body, .from = from, .keys = states_[from].keys, .input = input};
    events_.clear();
    physics_.step(next.body, input, inventory_, events_);
    for (const int flag : events_.gained) {
        inventory_.lose(flag);
        next.keys |= keyBitOf(flag) & wanted;
    }
    if (avoidsKeys_ && next.keys == 0 && graph_.opensLocks(events_.gained)) {
        return;
    }
    const CellRange& bounds = graph_.field().bounds();
    if (events_.exit) {
        landings_.push_back({next.body, events_.exit, next.keys, from, input});
    }
    if (events_.exit || events_.died || next.body.x >> 6 < bounds.low.u || next.body.x >> 6 > bounds.high.u) {
        return;
    }
    // A flight that has taken a key is followed to wherever it lands. A copy goes on as if it had not.
    for (;; next.keys = 0) {
        const bool isWorthAdding = next.keys != 0 || !next.body.isInAir() || approaches.mayLeadOn(next.body);
        if (isWorthAdding && add(next) && !next.body.isInAir()) {
            landings_.push_back({next.body, std::nullopt, next.keys, from, input});
        }
        if (next.keys == 0 || avoidsKeys_ || (states_[from].keys != 0 && next.body.isInAir())) {
            return;
        }
    }
}

Node TickSearch::addMoveTo(const Landing& landing) {
    std::vector<Input> inputs = {landing.input};
    const State* state = &states_[landing.state];
    for (; !state->isSource; state = &states_[state->from]) {
        inputs.push_back(state->input);
    }
    std::ranges::reverse(inputs);
    graph_.addScript(state->from, std::move(inputs));
    return state->from;
}

} // namespace levelweft
