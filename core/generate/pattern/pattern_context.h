#pragma once

#include "core/generate/pattern/wfc_solver.h"
#include "core/generate/puzzle/puzzle.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Stores in `state.data` the objects within one window of the pattern's edge, and where the level has a
/// spawn or an exit outside it.
void notePatternContext(RecipeState& state, const Surroundings& surroundings);

/// The pins and the surrounding objects that a pattern must fit. Cells are those of the sheet being solved,
/// which extends past the pattern wherever there are objects beside it.
class PatternContext {
public:
    /// Contents that the example lacks are added to `example.contents`.
    PatternContext(const RecipeState& state, Example& example);

    QSize size() const { return known_.size; }
    /// The pattern's own cells.
    const QRect& own() const { return own_; }
    /// Whether the pattern decides what is there.
    bool isFree(Cell cell) const { return known_[cell] == unknown && own_.contains(cell.u, cell.v); }
    /// Whether the pattern puts objects in the cell: a free cell, or one under a designer's piece that has no
    /// floor.
    bool isMadeAt(Cell cell) const { return isFree(cell) || known_[cell] == CellConstraint::anyOpen; }
    bool hasPins() const { return hasPins_; }

    /// A constraint for each known cell, with the pinned cells first.
    std::vector<CellConstraint> constraints() const;
    /// Constraints for an outer wall along each side that is all wall in the example and has nothing beyond
    /// it in the level.
    std::vector<std::vector<CellConstraint>> outerWalls() const;
    /// Counts the known cells whose constraint the solved sheet does not meet.
    int seams(const Sheet& solved, const WfcSolver& solver) const;
    /// Returns which cells are open once the solved sheet is in the level.
    Tiles tilesOf(const Sheet& solved) const;
    /// The designer's parts of the puzzle. A spawn or an exit outside counts as standing in the way in that
    /// is nearest to it.
    PinnedPieces piecesIn(Tiles& tiles) const;
    /// One cell of each way that leads up to the pattern, and the cells of the designer's pieces.
    Cells placesToJoin(const Tiles& tiles) const;
    /// Whether the level already has a spawn or an exit, whichever `end` names.
    bool levelHas(Role end) const;

private:
    static constexpr int unknown = -3;

    struct HandPiece {
        Cell cell;
        Role role;
        QString channel;
    };

    void readAround(const QJsonValue& around, const Grid& grid, Contents& contents);
    void readPins(const RecipeState& state, Contents& contents);
    CellConstraint constraintAt(Cell cell) const;
    Cells waysIn(const Tiles& tiles) const;

    const Example& example_;
    bool isSeenFromSide_;
    /// By content number: whether it occurs in the example.
    std::vector<bool> isInExample_;
    QRect own_;
    /// By cell: a content number, `CellConstraint::anyOpen` under a piece with no floor, or `unknown`.
    Sheet known_;
    std::vector<HandPiece> pieces_;
    std::optional<Cell> spawnOutside_;
    std::optional<Cell> exitOutside_;
    /// The roles of all currently pinned objects. A kept plan may lack the newest of them.
    std::vector<Role> pinnedRoles_;
    bool hasPins_;
};

} // namespace levelweft
