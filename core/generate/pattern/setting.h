#pragma once

#include "core/generate/pattern/weaver.h"
#include "core/generate/puzzle/puzzle.h"
#include "core/generate/recipe.h"

namespace levelweft {

/// Notes in a pattern's data what lies within a window of its edge, and whether the level has a spawn or an
/// exit outside it.
void noteSetting(RecipeState& state, const Surroundings& surroundings);

/// What a pattern must join up with. Its cells are those of the sheet that is woven, which reaches past the
/// pattern's own wherever something lies there.
class Setting {
public:
    /// What the example does not have is added to its contents.
    Setting(const RecipeState& state, Example& example);

    QSize size() const { return known_.size; }
    /// The pattern's own cells.
    const QRect& own() const { return own_; }
    /// Whether the pattern decides what is there.
    bool isFree(Cell cell) const { return known_[cell] == unknown && own_.contains(cell.u, cell.v); }
    /// Whether it puts objects there, which it also does under a piece of the designer's that has no floor.
    bool isMadeAt(Cell cell) const { return isFree(cell) || known_[cell] == Wish::anyOpen; }
    bool hasPins() const { return hasPins_; }

    /// For the cells that are known, the pinned ones first.
    std::vector<Wish> wishes() const;
    /// For each side that is all wall in the example, and has nothing beyond it here.
    std::vector<std::vector<Wish>> outerWalls() const;
    /// How many known cells a woven sheet differs from.
    int seams(const Sheet& woven, const Weaver& weaver) const;
    /// The open and closed cells of the level with that sheet in it.
    Tiles tilesOf(const Sheet& woven) const;
    /// The designer's parts of the puzzle. A spawn or an exit outside counts as standing in the way in that
    /// is nearest to it.
    PinnedPieces piecesIn(Tiles& tiles) const;
    /// One cell of each way that leads up to the pattern, and those of the designer's pieces.
    Cells placesToJoin(const Tiles& tiles) const;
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
    Wish wishAt(Cell cell) const;
    Cells waysIn(const Tiles& tiles) const;

    const Example& example_;
    bool isSeenFromSide_;
    /// Which contents the example has.
    std::vector<bool> isInExample_;
    QRect own_;
    /// A content, `Wish::anyOpen` under a piece with no floor, or `unknown`.
    Sheet known_;
    std::vector<HandPiece> pieces_;
    std::optional<Cell> spawnOutside_;
    std::optional<Cell> exitOutside_;
    /// Those of all that is pinned in it, which a plan that was kept may not know.
    std::vector<Role> pinnedRoles_;
    bool hasPins_;
};

} // namespace levelweft
