#pragma once

#include "core/edit/dressing/rule_matching.h"

namespace levelweft {

/// Updates the art of one rule set to match the plain objects. First choose the cells: call
/// `includeWholeLevel`, or else `includeAround` and `includeCells` followed by `gather`. Then call `run`. Art
/// that is right keeps its line. The level is processed in square blocks, on several threads.
class LayerPass {
public:
    /// Objects that may touch an area, in any order and perhaps more than once.
    using Finder = std::function<ObjectIds(const Area&)>;

    /// `erased` are the set's `LayerDressing::erased`. Running drops those that no longer hide anything.
    LayerPass(const SetPlan& plan, Level& level, PrefabTable& prefabs, std::vector<Vec3>& erased);

    Result<> includeWholeLevel();
    /// Chooses the cells whose art depends on whether this object is there.
    Result<> includeAround(const Object& changed);
    Result<> includeCells(const QRect& cells);
    /// Collects the objects in and near the cells that `includeAround` and `includeCells` have chosen.
    void gather(const Finder& find);

    /// What the rules place in the chosen cells, whatever the designer has put there or erased.
    std::vector<PlacedArt> placedByRules() const;
    /// The existing art that the rules would not place, apart from overrides.
    ObjectIds unexpectedArt() const;
    /// Adds and removes art. It fails, and changes nothing, if the level would pass the object limit.
    Result<> run();

private:
    struct Block {
        QRect area;
        std::vector<PlainObject> plain;
        /// The rules' art in `area`.
        ObjectIds art;
        /// The overrides in and beside it.
        std::vector<Vec3> overridden;
    };
    struct Difference;

    Block& blockAt(QPoint key, const QRect& cells);
    /// Calls `visit` with the key of each block that has some of `cells`, unless there are too many.
    template <class Visit>
    bool forKeysOf(const QRect& cells, const Visit& visit);
    std::vector<Difference> differences() const;
    Difference differenceIn(const Block& block) const;
    void dropHidden(const Block& block, Difference& difference) const;
    void orderOverlapping(const std::vector<Difference>& found);
    void dropUnusedErasures(const std::vector<Difference>& found);

    const SetPlan& plan_;
    ObjectStore& objects_;
    ArtLayers artLayers_;
    PlainReader reader_;
    std::vector<Vec3>& erased_;
    /// The chosen blocks, keyed by (row, column).
    std::map<std::pair<int, int>, Block> blocks_;
    /// The block that was last looked up, and its key.
    std::pair<QPoint, Block*> latest_;
    bool isWhole_ = false;
    /// The cells covered so far by areas larger than a block. It is capped, so that a huge object fails
    /// quickly.
    double spreadCells_ = 0;
};

} // namespace levelweft
