#pragma once

#include "core/base/progress.h"
#include "core/generate/pattern/window_sets.h"

namespace levelweft {

/// What a cell should hold: one of the example's contents, or anything that is open or closed.
struct Wish {
    static constexpr int anyOpen = -1;
    static constexpr int anyClosed = -2;

    Cell cell;
    int content = 0;
};

/// Fills sheets so that each of their windows is one of the example's.
class Weaver {
public:
    /// Both must outlive it.
    Weaver(const Example& example, const Windows& windows, Progress progress)
        : example_(example), sets_(windows), progress_(std::move(progress)) {}

    /// Meets the wishes as far as it can, the first ones first. Then it tries the walls, each of which is
    /// soon given up whole if it is hard to meet. Null if the example cannot fill a sheet of that size, which
    /// must hold a window.
    std::optional<Sheet> weave(QSize size, std::vector<Wish> wishes, std::vector<std::vector<Wish>> walls,
                               Random& random);
    /// One short try, which fails unless it meets the first `musts` of the wishes.
    std::optional<Sheet> patch(QSize size, const std::vector<Wish>& wishes, std::size_t musts,
                               Random& random);

    int windowSide() const { return sets_.windows().side(); }
    bool meets(int content, const Wish& wish) const;

private:
    class Loom;

    const Example& example_;
    WindowSets sets_;
    Progress progress_;
};

} // namespace levelweft
