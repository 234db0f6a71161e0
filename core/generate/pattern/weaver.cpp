#include "core/generate/pattern/weaver.h"

namespace levelweft {
namespace {

int distanceTo(const Wish& wish, Cell cell) {
    return std::max(std::abs(wish.cell.u - cell.u), std::abs(wish.cell.v - cell.v));
}

int distanceTo(const std::vector<Wish>& wishes, Cell cell) {
    return distanceTo(std::ranges::min(wishes, {}, [&](const Wish& wish) { return distanceTo(wish, cell); }),
                      cell);
}

} // namespace

/// One sheet while it is being solved. Each place where a window can lie has the set of windows that are
/// still possible there. Windows are chosen row by row, and each choice is propagated to the neighboring
/// sets.
class Weaver::Loom {
public:
    Loom(Weaver& weaver, QSize size)
        : weaver_(weaver), sets_(weaver.sets_), size_(size),
          area_(0, 0, size.width() - weaver.windowSide() + 1, size.height() - weaver.windowSide() + 1),
          stride_(area_.width() + 2), steps_{stride_, 1, -stride_, -1},
          places_(static_cast<std::size_t>(stride_) * (area_.height() + 2), WindowSets::none),
          isWaiting_(places_.size()) {}

    /// Allows every window everywhere, and propagates. Returns false if no sheet of this size can be made.
    bool start() {
        forCellsIn(area_, [&](Cell place) {
            places_[indexOf(place)] = WindowSets::all;
            wake(indexOf(place));
        });
        return settle();
    }

    /// Applies a constraint. Returns false and changes nothing if it contradicts the earlier ones.
    bool grant(const Wish& wish) {
        const Cell place{std::min(wish.cell.u, area_.right()), std::min(wish.cell.v, area_.bottom())};
        const Cell within = wish.cell - place;
        const auto [known, isNew] = wished_.try_emplace({within, wish.content});
        if (isNew) {
            known->second = sets_.where(
                [&](int window) { return weaver_.meets(sets_.windows().contentAt(window, within), wish); });
        }
        return narrow(indexOf(place), sets_.common(places_[indexOf(place)], known->second));
    }

    /// Chooses a window for every place. Returns nothing on success, or else the place where it got stuck:
    /// after `patience` propagation steps without progress, or after a few contradictions near one of the
    /// `yielding` walls.
    std::optional<Cell> finish(Random& random, std::int64_t patience,
                               const std::vector<std::vector<Wish>>& yielding = {}) {
        granted_ = places_;
        largestPassedOn_ = std::max(64, sets_.windows().count() / 8);
        Sheet setbacks(area_.size() / blockSide + QSize(1, 1), 0);
        highestChanged_ = 0;
        int farthest = 0;
        settled_ = 0;
        for (int index = indexOf({0, 0}), end = indexOf({0, area_.height()}); index < end;) {
            if (places_[index] == WindowSets::none || sets_.soleMember(places_[index]) >= 0) {
                ++index;
                continue;
            }
            settled_ = index > farthest ? 0 : settled_;
            farthest = std::max(farthest, index);
            if (settled_ > patience || weaver_.progress_.cancelled()) {
                return placeOf(farthest);
            }
            if (sets_.isCrowded()) {
                sets_.keepOnly({&places_, &granted_});
            }
            const int window = sets_.pick(places_[index], random);
            if (!narrow(index, sets_.only(window)) && !narrow(index, sets_.without(places_[index], window))) {
                const Cell place = placeOf(index);
                const int count = ++setbacks[{place.u / blockSide, place.v / blockSide}];
                if (count == fewSetbacks && std::ranges::any_of(yielding, [&](const auto& wall) {
                        return distanceTo(wall, place) <= 2 * blockSide;
                    })) {
                    return place;
                }
                index = unpick(place, reachFor(count, random));
            }
        }
        return std::nullopt;
    }

    Sheet sheet() const {
        Sheet woven(size_, 0);
        forCellsIn(woven.cells(), [&](Cell cell) {
            const Cell place{std::min(cell.u, area_.right()), std::min(cell.v, area_.bottom())};
            woven[cell] = sets_.windows().contentAt(sets_.soleMember(places_[indexOf(place)]), cell - place);
        });
        return woven;
    }

private:
    using Set = WindowSets::Set;
    /// Contradictions are counted in squares of this many places a side.
    static constexpr int blockSide = 4;
    static constexpr int fewSetbacks = 8;

    int indexOf(Cell place) const { return (place.v + 1) * stride_ + place.u + 1; }
    Cell placeOf(int index) const { return {index % stride_ - 1, index / stride_ - 1}; }

    void wake(int index) {
        if (!std::exchange(isWaiting_[index], 1)) {
            waiting_.push_back(index);
        }
    }

    void change(int index, Set set) {
        undo_.emplace_back(index, std::exchange(places_[index], set));
        highestChanged_ = std::max(highestChanged_, index);
        if (sets_.sizeOf(set) <= largestPassedOn_) {
            wake(index);
        }
    }

    bool narrow(int index, Set set) {
        if (set != WindowSets::none && set != places_[index]) {
            change(index, set);
        }
        return set != WindowSets::none && settle();
    }

    /// Propagates the changes until all neighbors agree. If a place is left with no window, undoes them and
    /// returns false.
    bool settle() {
        bool holds = true;
        for (std::size_t next = 0; next < waiting_.size(); ++next) {
            const int index = waiting_[next];
            isWaiting_[index] = 0;
            for (int heading = 0; holds && heading < 4; ++heading) {
                // The margin holds no window.
                if (const Set before = places_[index + steps_[heading]]; before != WindowSets::none) {
                    const Set after = sets_.common(before, sets_.following(places_[index], heading));
                    holds = after != WindowSets::none;
                    if (holds && after != before) {
                        change(index + steps_[heading], after);
                    }
                }
            }
        }
        for (; !holds && !undo_.empty(); undo_.pop_back()) {
            places_[undo_.back().first] = undo_.back().second;
        }
        settled_ += std::ssize(waiting_);
        undo_.clear();
        waiting_.clear();
        return holds;
    }

    /// The more contradictions a spot has had, the more choices around it are undone.
    static int reachFor(int setbacks, Random& random) {
        return random.between(1, 1 + std::min(setbacks, 10'000));
    }

    /// Undoes the choices within `reach` of a contradiction, and what they implied for the places above.
    /// Returns the index to resume from.
    int unpick(Cell place, int reach) {
        const int top = std::max(placeOf(highestChanged_).v, place.v);
        const QRect chosen =
            QRect(QPoint(place.u - reach, place.v - reach), QPoint(place.u + reach, place.v)) & area_;
        const QRect implied =
            QRect(QPoint(place.u - 2 * reach, place.v + 1), QPoint(place.u + 2 * reach, top)) & area_;
        for (const QRect& part : {chosen, implied}) {
            forCellsIn(part, [&](Cell each) {
                const int index = indexOf(each);
                if (std::exchange(places_[index], granted_[index]) == granted_[index]) {
                    return;
                }
                for (const int step : steps_) {
                    if (places_[index + step] != WindowSets::none) {
                        wake(index + step);
                    }
                }
            });
        }
        settle();
        return indexOf({chosen.left(), chosen.top()});
    }

    Weaver& weaver_;
    WindowSets& sets_;
    QSize size_;
    QRect area_;
    int stride_;
    std::array<int, 4> steps_;
    std::vector<Set> places_;
    /// `places_` as it was after the constraints were applied, before any choice.
    std::vector<Set> granted_;
    std::vector<std::uint8_t> isWaiting_;
    std::vector<int> waiting_;
    std::vector<std::pair<int, Set>> undo_;
    std::map<std::pair<Cell, int>, Set> wished_;
    int highestChanged_ = 0;
    /// While windows are being chosen, sets larger than this are not propagated. They say little about their
    /// neighbors, and would be most of the work with a rich example.
    int largestPassedOn_ = std::numeric_limits<int>::max();
    /// The propagation steps since the choices last got further than ever before.
    std::int64_t settled_ = 0;
};

bool Weaver::meets(int content, const Wish& wish) const {
    return wish.content >= 0
               ? content == wish.content
               : example_.contents[content].isOpen(example_.needsFloor) == (wish.content == Wish::anyOpen);
}

std::optional<Sheet> Weaver::weave(QSize size, std::vector<Wish> wishes, std::vector<std::vector<Wish>> walls,
                                   Random& random) {
    const std::int64_t cells = std::int64_t{size.width()} * size.height();
    for (int reach = 4; !progress_.cancelled();) {
        Loom loom(*this, size);
        if (!loom.start()) {
            break;
        }
        const auto isRefused = [&](const Wish& wish) { return !loom.grant(wish); };
        std::erase_if(wishes, isRefused);
        for (std::vector<Wish>& wall : walls) {
            std::erase_if(wall, isRefused);
        }
        std::erase_if(walls, std::ranges::empty);
        const std::int64_t patience =
            !walls.empty() ? 100'000 + 4 * cells
                           : (!wishes.empty() ? 1'000'000 + 8 * cells : 30'000'000 + 100 * cells);
        const std::optional<Cell> stuck = loom.finish(random, patience, walls);
        if (!stuck) {
            return loom.sheet();
        }
        // The constraints near that place may be impossible in a way that propagation alone does not show, so
        // some are dropped before the next attempt.
        if (!walls.empty()) {
            walls.erase(std::ranges::min_element(walls.rbegin(), walls.rend(), {},
                                                 [&](const auto& wall) { return distanceTo(wall, *stuck); })
                            .base() -
                        1);
        } else if (!wishes.empty()) {
            std::erase_if(wishes, [&](const Wish& wish) { return distanceTo(wish, *stuck) <= reach; });
            reach *= 2;
        } else {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Sheet> Weaver::patch(QSize size, const std::vector<Wish>& wishes, std::size_t musts,
                                   Random& random) {
    Loom loom(*this, size);
    bool holds = loom.start();
    for (std::size_t at = 0; holds && at < wishes.size(); ++at) {
        holds = loom.grant(wishes[at]) || at >= musts;
    }
    return holds && !loom.finish(random, 10'000) ? std::optional(loom.sheet()) : std::nullopt;
}

} // namespace levelweft
