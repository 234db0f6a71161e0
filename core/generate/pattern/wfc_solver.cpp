#include "core/generate/pattern/wfc_solver.h"

#include "core/generate/pattern/strips.h"

namespace levelweft {
namespace {

int distanceTo(const CellConstraint& constraint, Cell cell) {
    return std::max(std::abs(constraint.cell.u - cell.u), std::abs(constraint.cell.v - cell.v));
}

int distanceTo(const std::vector<CellConstraint>& constraints, Cell cell) {
    return distanceTo(
        std::ranges::min(constraints, {},
                         [&](const CellConstraint& constraint) { return distanceTo(constraint, cell); }),
        cell);
}

} // namespace

/// One sheet while it is being solved. Each place where a window can lie has the set of windows that are
/// still possible there. Windows are chosen row by row, and each choice is propagated to the neighboring
/// sets.
class WfcSolver::Wave {
public:
    Wave(WfcSolver& solver, QSize size)
        : solver_(solver), sets_(solver.sets_), size_(size),
          area_(0, 0, size.width() - solver.windowSide() + 1, size.height() - solver.windowSide() + 1),
          stride_(area_.width() + 2), steps_{stride_, 1, -stride_, -1},
          places_(static_cast<std::size_t>(stride_) * (area_.height() + 2), WindowSets::none),
          isWaiting_(places_.size()) {}

    /// Allows every window everywhere, and propagates. Returns false if no sheet of this size can be made.
    bool start() {
        forCellsIn(area_, [&](Cell place) {
            places_[indexOf(place)] = WindowSets::all;
            enqueue(indexOf(place));
        });
        return propagate();
    }

    /// Applies a constraint. Returns false and changes nothing if it contradicts the earlier ones.
    bool constrain(const CellConstraint& constraint) {
        const Cell place{std::min(constraint.cell.u, area_.right()),
                         std::min(constraint.cell.v, area_.bottom())};
        const Cell within = constraint.cell - place;
        const auto [known, isNew] = constraintSets_.try_emplace({within, constraint.content});
        if (isNew) {
            known->second = sets_.where([&](int window) {
                return solver_.meets(sets_.windows().contentAt(window, within), constraint);
            });
        }
        return narrow(indexOf(place), sets_.common(places_[indexOf(place)], known->second));
    }

    /// Chooses a window for every place. Returns nothing on success, or else the place where it got stuck:
    /// after `stepLimit` propagation steps without progress, or after a few contradictions near one of the
    /// `optionalWalls`.
    std::optional<Cell> finish(Random& random, std::int64_t stepLimit,
                               const std::vector<std::vector<CellConstraint>>& optionalWalls = {}) {
        constrained_ = places_;
        largestPropagated_ = std::max(64, sets_.windows().count() / 8);
        Sheet contradictions(area_.size() / blockSide + QSize(1, 1), 0);
        highestChanged_ = 0;
        int farthest = 0;
        propagationSteps_ = 0;
        for (int index = indexOf({0, 0}), end = indexOf({0, area_.height()}); index < end;) {
            if (places_[index] == WindowSets::none || sets_.soleMember(places_[index]) >= 0) {
                ++index;
                continue;
            }
            propagationSteps_ = index > farthest ? 0 : propagationSteps_;
            farthest = std::max(farthest, index);
            if (propagationSteps_ > stepLimit || solver_.progress_.cancelled()) {
                return placeOf(farthest);
            }
            if (sets_.needsCompacting()) {
                sets_.keepOnly({&places_, &constrained_});
            }
            const int window = sets_.pick(places_[index], random);
            if (!narrow(index, sets_.only(window)) && !narrow(index, sets_.without(places_[index], window))) {
                const Cell place = placeOf(index);
                const int count = ++contradictions[{place.u / blockSide, place.v / blockSide}];
                if (count == fewContradictions && std::ranges::any_of(optionalWalls, [&](const auto& wall) {
                        return distanceTo(wall, place) <= 2 * blockSide;
                    })) {
                    return place;
                }
                index = backtrack(place, reachFor(count, random));
            }
        }
        return std::nullopt;
    }

    Sheet sheet() const {
        Sheet solved(size_, 0);
        forCellsIn(solved.cells(), [&](Cell cell) {
            const Cell place{std::min(cell.u, area_.right()), std::min(cell.v, area_.bottom())};
            solved[cell] = sets_.windows().contentAt(sets_.soleMember(places_[indexOf(place)]), cell - place);
        });
        return solved;
    }

private:
    using Set = WindowSets::Set;
    /// Contradictions are counted in squares of this many places a side.
    static constexpr int blockSide = 4;
    static constexpr int fewContradictions = 8;

    int indexOf(Cell place) const { return (place.v + 1) * stride_ + place.u + 1; }
    Cell placeOf(int index) const { return {index % stride_ - 1, index / stride_ - 1}; }

    void enqueue(int index) {
        if (!std::exchange(isWaiting_[index], 1)) {
            waiting_.push_back(index);
        }
    }

    void change(int index, Set set) {
        undo_.emplace_back(index, std::exchange(places_[index], set));
        highestChanged_ = std::max(highestChanged_, index);
        if (sets_.sizeOf(set) <= largestPropagated_) {
            enqueue(index);
        }
    }

    bool narrow(int index, Set set) {
        if (set != WindowSets::none && set != places_[index]) {
            change(index, set);
        }
        return set != WindowSets::none && propagate();
    }

    /// Propagates the changes until all neighbors agree. If a place is left with no window, undoes them and
    /// returns false.
    bool propagate() {
        bool isConsistent = true;
        for (std::size_t next = 0; next < waiting_.size(); ++next) {
            const int index = waiting_[next];
            isWaiting_[index] = 0;
            for (int heading = 0; isConsistent && heading < 4; ++heading) {
                // The margin holds no window.
                if (const Set before = places_[index + steps_[heading]]; before != WindowSets::none) {
                    const Set after = sets_.common(before, sets_.following(places_[index], heading));
                    isConsistent = after != WindowSets::none;
                    if (isConsistent && after != before) {
                        change(index + steps_[heading], after);
                    }
                }
            }
        }
        for (; !isConsistent && !undo_.empty(); undo_.pop_back()) {
            places_[undo_.back().first] = undo_.back().second;
        }
        propagationSteps_ += std::ssize(waiting_);
        undo_.clear();
        waiting_.clear();
        return isConsistent;
    }

    /// The more contradictions a spot has had, the more choices around it are undone.
    static int reachFor(int contradictions, Random& random) {
        return random.between(1, 1 + std::min(contradictions, 10'000));
    }

    /// Undoes the choices within `reach` of a contradiction, and what they implied for the places above.
    /// Returns the index to resume from.
    int backtrack(Cell place, int reach) {
        const int top = std::max(placeOf(highestChanged_).v, place.v);
        const QRect chosen =
            QRect(QPoint(place.u - reach, place.v - reach), QPoint(place.u + reach, place.v)) & area_;
        const QRect implied =
            QRect(QPoint(place.u - 2 * reach, place.v + 1), QPoint(place.u + 2 * reach, top)) & area_;
        for (const QRect& part : {chosen, implied}) {
            forCellsIn(part, [&](Cell each) {
                const int index = indexOf(each);
                if (std::exchange(places_[index], constrained_[index]) == constrained_[index]) {
                    return;
                }
                for (const int step : steps_) {
                    if (places_[index + step] != WindowSets::none) {
                        enqueue(index + step);
                    }
                }
            });
        }
        propagate();
        return indexOf({chosen.left(), chosen.top()});
    }

    WfcSolver& solver_;
    WindowSets& sets_;
    QSize size_;
    QRect area_;
    int stride_;
    std::array<int, 4> steps_;
    std::vector<Set> places_;
    /// `places_` as it was after the constraints were applied, before any choice.
    std::vector<Set> constrained_;
    std::vector<std::uint8_t> isWaiting_;
    std::vector<int> waiting_;
    std::vector<std::pair<int, Set>> undo_;
    std::map<std::pair<Cell, int>, Set> constraintSets_;
    int highestChanged_ = 0;
    /// While windows are being chosen, sets larger than this are not propagated. They say little about their
    /// neighbors, and would be most of the work with a rich example.
    int largestPropagated_ = std::numeric_limits<int>::max();
    /// The propagation steps since the choices last got further than ever before.
    std::int64_t propagationSteps_ = 0;
};

bool WfcSolver::meets(int content, const CellConstraint& constraint) const {
    return constraint.content >= 0 ? content == constraint.content
                                   : example_.contents[content].isOpen(example_.needsFloor) ==
                                         (constraint.content == CellConstraint::anyOpen);
}

std::optional<Sheet> WfcSolver::solve(QSize size, std::vector<CellConstraint> constraints,
                                      std::vector<std::vector<CellConstraint>> walls, Random& random) {
    const std::int64_t cells = std::int64_t{size.width()} * size.height();
    bool hasTriedStrips = false;
    for (int reach = 4; !progress_.cancelled();) {
        Wave wave(*this, size);
        if (!wave.start()) {
            break;
        }
        const auto isRefused = [&](const CellConstraint& constraint) { return !wave.constrain(constraint); };
        std::erase_if(constraints, isRefused);
        for (std::vector<CellConstraint>& wall : walls) {
            std::erase_if(wall, isRefused);
        }
        std::erase_if(walls, std::ranges::empty);
        const std::int64_t stepLimit =
            !walls.empty() ? 100'000 + 4 * cells
                           : (!constraints.empty() ? 1'000'000 + 8 * cells
                                                   : (hasTriedStrips ? 30'000'000 : 200'000) + 100 * cells);
        const std::optional<Cell> stuck = wave.finish(random, stepLimit, walls);
        if (!stuck) {
            return wave.sheet();
        }
        // The constraints near that place may be impossible in a way that propagation alone does not show, so
        // some are dropped before the next attempt.
        if (!walls.empty()) {
            walls.erase(std::ranges::min_element(walls.rbegin(), walls.rend(), {},
                                                 [&](const auto& wall) { return distanceTo(wall, *stuck); })
                            .base() -
                        1);
        } else if (!constraints.empty()) {
            std::erase_if(constraints, [&](const CellConstraint& constraint) {
                return distanceTo(constraint, *stuck) <= reach;
            });
            reach *= 2;
        } else if (std::exchange(hasTriedStrips, true)) {
            hasGivenUp_ = true;
            break;
        } else if (isProvedNotToTile(sets_.windows(), size, progress_)) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<Sheet> WfcSolver::patch(QSize size, const std::vector<CellConstraint>& constraints,
                                      std::size_t requiredCount, Random& random) {
    Wave wave(*this, size);
    bool isConsistent = wave.start();
    for (std::size_t at = 0; isConsistent && at < constraints.size(); ++at) {
        isConsistent = wave.constrain(constraints[at]) || at >= requiredCount;
    }
    return isConsistent && !wave.finish(random, 10'000) ? std::optional(wave.sheet()) : std::nullopt;
}

} // namespace levelweft
