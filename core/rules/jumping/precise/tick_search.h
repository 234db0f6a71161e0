#pragma once

#include "core/rules/jumping/precise/approaches.h"

namespace levelweft {

/// A set of keys, as a bit for each one's flag. With very many keys, some share a bit.
using KeyBits = std::uint32_t;
constexpr KeyBits keyBitOf(int flag) {
    return KeyBits{1} << flag % 32;
}

/// Tries every input in every tick, from several nodes at once and with one inventory. It stays within the
/// level's columns, since a way round the outside does not count, and it tries only one timing of the movers.
class TickSearch {
public:
    /// A tick after which the player stands, climbs or has left the level.
    struct Landing {
        Body body;
        std::optional<ObjectId> exit;
        /// The wanted keys that were touched in the flight.
        KeyBits keys = 0;
        /// The state before the tick, and the tick's input.
        std::uint32_t state = 0;
        Input input;
    };

    /// With `avoidsKeys`, a way that takes a lock's key is followed only if that key is wanted, and only
    /// until it lands.
    TickSearch(BodyGraph& graph, Inventory inventory, bool avoidsKeys);

    const Inventory& inventory() const { return inventory_; }
    bool avoidsKeys() const { return avoidsKeys_; }
    void addSource(Node node);
    bool isDone() const { return expanded_ == states_.size(); }
    /// Tries the inputs from one more state, if `approaches` does not rule it out. Returns the new landings,
    /// which are valid until the next call.
    const std::vector<Landing>& advance(Approaches& approaches, KeyBits wanted);
    /// Adds the way to `landing` to the graph as a move, and returns the node at which it starts.
    Node addMoveTo(const Landing& landing);

private:
    struct State {
        Body body;
        /// The state before this one or, for a source, its node.
        std::uint32_t from = 0;
        KeyBits keys = 0;
        Input input;
        bool isSource = false;
    };

    /// The entry of `table_` that holds a state like `state`, or else the empty one where it belongs.
    std::uint32_t& slotOf(const State& state);
    /// Returns whether the state is new.
    bool add(const State& state);
    void tryInput(std::uint32_t from, Input input, Approaches& approaches, KeyBits wanted);

    BodyGraph& graph_;
    Jumping& physics_;
    Inventory inventory_;
    bool avoidsKeys_;
    Events events_;
    /// In the order in which they are expanded.
    std::vector<State> states_;
    std::uint32_t expanded_ = 0;
    /// A hash table of indexes into `states_`, each plus one. A node-based set would take most of the time.
    std::vector<std::uint32_t> table_;
    std::vector<Landing> landings_;
};

} // namespace levelweft
