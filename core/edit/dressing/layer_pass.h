#pragma once

#include "core/edit/dressing/rule_matching.h"

namespace levelweft {

/// Brings the art of one rule set in step with the plain objects, in the whole level or round some changes.
/// Art that is right keeps its line. The level is worked on in square blocks, on several threads.
class LayerPass {
public:
    /// Objects that may touch an area, in any order and perhaps more than once.
    using Finder = std::function<ObjectIds(const Area&)>;

    /// `erased` are the set's `LayerDressing::erased`. Running drops those that no longer hide anything.
    LayerPass(const SetPlan& plan, Level& level, PrefabTable& prefabs, std::vector<Vec3>& erased);

    Result<> takeWholeLevel();
    /// Takes in the cells to which it matters whether this object is there.
    Result<> takeAround(const Object& changed);
    Result<> takeArtCells(const QRect& cells);
    /// Completes a choice that was made with the two above.
    void gather(const Finder& find);

    /// What the rules place in the chosen cells, whatever the designer has put there or erased.
    std::vector<PlacedArt> placedByRules() const;
    /// The art that is there, is no override and would not be placed.
    ObjectIds strayArt() const;
    /// Fails, and changes nothing, where the level would pass the limit of objects.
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
    void forgetIdleErasures(const std::vector<Difference>& found);

    const SetPlan& plan_;
    ObjectStore& objects_;
    ArtLayers artLayers_;
    PlainReader reader_;
    std::vector<Vec3>& erased_;
    /// By row from the top, and column.
    std::map<std::pair<int, int>, Block> blocks_;
    std::pair<QPoint, Block*> latest_;
    bool isWhole_ = false;
    double spreadCells_ = 0;
};

} // namespace levelweft
