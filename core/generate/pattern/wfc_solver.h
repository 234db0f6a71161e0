#pragma once

#include "core/base/progress.h"
#include "core/generate/pattern/window_sets.h"

namespace levelweft {

/// What a cell should contain: one of the example's contents, or any open or any closed content.
struct CellConstraint {
    static constexpr int anyOpen = -1;
    static constexpr int anyClosed = -2;

    Cell cell;
    int content = 0;
};

/// Fills sheets so that each of their windows occurs in the example. This is wave function collapse in its
/// overlapping model.
class WfcSolver {
public:
    /// `example` and `windows` must outlive the solver.
    WfcSolver(const Example& example, const Windows& windows, Progress progress)
        : example_(example), sets_(windows), progress_(std::move(progress)) {}

    /// Fills a sheet of `size`, which must be at least one window. It meets as many constraints as it can,
    /// giving priority to the first. Each of `walls` is a group of weaker constraints that is dropped as a
    /// whole if it proves hard to meet. Returns nothing if the example cannot fill the sheet.
    std::optional<Sheet> solve(QSize size, std::vector<CellConstraint> constraints,
                               std::vector<std::vector<CellConstraint>> walls, Random& random);
    /// Makes one short attempt to fill a sheet, which fails unless the first `requiredCount` constraints are
    /// met.
    std::optional<Sheet> patch(QSize size, const std::vector<CellConstraint>& constraints,
                               std::size_t requiredCount, Random& random);

    /// Whether `solve` has stopped at its limit, without showing that the example cannot fill the sheet.
    bool hasGivenUp() const { return hasGivenUp_; }
    int windowSide() const { return sets_.windows().side(); }
    bool meets(int content, const CellConstraint& constraint) const;

private:
    class Wave;

    const Example& example_;
    WindowSets sets_;
    Progress progress_;
    bool hasGivenUp_ = false;
};

} // namespace levelweft
