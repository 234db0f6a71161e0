#pragma once

#include "core/generate/puzzle/disjoint_sets.h"
#include "core/generate/puzzle/puzzle.h"
#include "core/model/level.h"

namespace levelweft {

/// How high and how far a platformer's player jumps, in tiles.
struct Jump {
    int height = 0;
    int distance = 0;

    /// Stores the level's jump and player size in `state.data`, if the level is seen from the side.
    static void note(RecipeState& state, const MovementRules& rules);
    /// Whether `state` was made for another jump or player size than that of `rules`.
    static bool isOutOfDate(RecipeState state, const MovementRules& rules);
    /// Reads what `note` stored. Fails if the player would not fit through a passage of one tile.
    static Result<Jump> of(const RecipeState& state);
};

/// Groups the floors of side-view tiles by whether the player can travel between them both ways. It relies
/// only on moves that are surely possible: walking, a jump straight up onto a ledge and the drop back, and a
/// jump over a pit with nothing overhead.
class Climbing {
public:
    Climbing(const Tiles& tiles, Jump jump);

    /// The group of the floor under a tile, or -1 over a pit.
    int groupOf(Tiles::Index index) { return floorOf_[index] < 0 ? -1 : groups_.root(floorOf_[index]); }
    /// Connects all floors that have open air between them, with platforms where a few will do and otherwise
    /// with ladders. Returns the added pieces.
    std::vector<Piece> addLaddersAndPlatforms();

private:
    /// A drop from a ledge that is too high to jump back up.
    struct Cliff {
        bool crossesPin = false;
        int height = 0;
        Tiles::Index foot = 0;
        Tiles::Index ledge = 0;

        auto operator<=>(const Cliff&) const = default;
    };

    int rowOf(Tiles::Index index) const { return tiles_.tileOf(index).v; }
    Tiles::Index above(Tiles::Index index, int rows) const {
        return tiles_.at(tiles_.tileOf(index) + Cell{0, rows});
    }
    void leaveLedge(Tiles::Index ledge, int heading);
    void jumpPit(Tiles::Index ledge, int heading);
    std::optional<Tiles::Index> wayDownBeside(Tiles::Index foot, int lowest, int highest) const;

    const Tiles& tiles_;
    Jump jump_;
    /// By tile: where a fall from it ends, or -1.
    Tiles::Indexes floorOf_;
    DisjointSets groups_;
    std::vector<Cliff> cliffs_;
};

} // namespace levelweft
