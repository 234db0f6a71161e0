#include "core/edit/dressing/rule_matching.h"

#include "core/base/random.h"
#include "core/edit/dressing/ceilings.h"
#include "core/edit/dressing/cell_bits.h"
#include "core/edit/dressing/rule_chance.h"
#include "core/edit/dressing/stair_steps.h"

#include <QTransform>

#include <cmath>

namespace levelweft {
namespace {

struct RuleMatch {
    QPoint cell;
    const SetPlan::Pose* pose = nullptr;
    int variant = 0;

    const SetPlan::Variant& placed() const { return pose->variants[variant]; }
};

/// Runs a set's rules over one storey of a window. Matches near the window's edge may be wrong, but what they
/// place lies outside `area`.
class StoreyMatcher {
public:
    StoreyMatcher(const SetPlan& plan, const ObjectStore& objects, std::span<const PlainObject> plain,
                  const QRect& window, const QRect& area, const StairSteps* steps = nullptr,
                  const Ceilings* ceilings = nullptr)
        : plan_(plan), grid_(plan.lattice.grid), objects_(objects), steps_(steps), ceilings_(ceilings),
          plain_(plain), window_(window), area_(area),
          height_(plain.empty() ? 0 : plain.front().storey / storeysPerUnit), inside_(window),
          locked_(window) {
        inside_.set(plan.bounds.value_or(window));
        const Area world = plan.lattice.areaOf(window);
        hasExactPositions_ =
            std::max({-world.left, world.right, -world.bottom, world.top}) < plan.lattice.step * 1e6;
        runTests();
    }

    void placeInto(std::vector<PlacedArt>& art) {
        for (int number = 0; number < std::ssize(plan_.rules); ++number) {
            const SetPlan::Rule& rule = plan_.rules[number];
            if (rule.source.fitsSteps && !steps_) {
                continue;
            }
            findMatches(rule);
            if (rule.source.reserves) {
                dropOverlappingStamps(rule);
            }
            if (rule.source.followsObject || rule.source.fitsSteps) {
                placeOnObjects(number, art);
            } else {
                for (const RuleMatch& match : matches_) {
                    place(number, match, match.cell + plan_.shift, 0, art);
                }
            }
            for (const RuleMatch& match : matches_) {
                if (rule.source.stops || rule.source.variants[match.variant].isOpaque) {
                    locked_.set(match.cell);
                }
            }
        }
    }

private:
    void runTests() {
        std::vector<CellBits> occupied(plan_.filters.size(), CellBits(window_));
        for (const PlainObject& plain : plain_) {
            for (const int filter : plain.kind->filters) {
                mark(occupied[filter], plain);
            }
        }
        passing_.reserve(plan_.tests.size());
        for (const SetPlan::Test& test : plan_.tests) {
            std::vector<CellBits::Word>& words = passing_.emplace_back(occupied[test.filter]).words();
            for (std::size_t at = 0; at < words.size(); ++at) {
                const CellBits::Word inside = inside_.words()[at];
                words[at] =
                    ((test.isWanted ? words[at] : ~words[at]) & inside) | (test.holdsOutside ? ~inside : 0);
            }
        }
    }

    void mark(CellBits& bits, const PlainObject& plain) const {
        if (plain.cells.topLeft() == plain.cells.bottomRight()) {
            bits.set(plain.cells.topLeft());
            return;
        }
        const Object& object = objects_[plain.id];
        if (std::fmod(grid_.turnOf(object), 90) == 0) {
            bits.set(plain.cells);
            return;
        }
        const Vec3 scale = object.fields.scale();
        const QRect cells = plain.cells & window_;
        for (int y = cells.top(); y <= cells.bottom(); ++y) {
            for (int x = cells.left(); x <= cells.right(); ++x) {
                if (grid_.covers(object, plan_.lattice.worldPoint(QPoint(x, y)), scale)) {
                    bits.set(QPoint(x, y));
                }
            }
        }
    }

    void findMatches(const SetPlan::Rule& rule) {
        matches_.clear();
        const bool skips = skipsCells(rule.source);
        const bool triesOnce = rule.source.stops || rule.source.reserves;
        std::size_t at = 0;
        for (int row = 0; row < window_.height(); ++row) {
            for (int word = 0; word < inside_.wordsAcross(); ++word, ++at) {
                CellBits::Word open = inside_.words()[at] & ~locked_.words()[at];
                for (auto pose = rule.poses.begin(); open != 0 && pose != rule.poses.end(); ++pose) {
                    CellBits::Word fits = open;
                    for (auto probe = pose->probes.begin(); fits != 0 && probe != pose->probes.end();
                         ++probe) {
                        fits &= passing_[probe->test].beside(row, word, probe->at);
                    }
                    open &= triesOnce ? ~fits : open;
                    for (; fits != 0; fits &= fits - 1) {
                        const QPoint cell = window_.topLeft() +
                                            QPoint(word * CellBits::wordBits + std::countr_zero(fits), row);
                        if (!skips || isChosenCell(rule.source, plan_.seed, cell)) {
                            matches_.push_back({cell, &*pose, variantAt(rule, *pose, cell)});
                        }
                    }
                }
            }
        }
    }

    int variantAt(const SetPlan::Rule& rule, const SetPlan::Pose& pose, QPoint cell) const {
        const std::vector<int>& sums = rule.weightsUpTo;
        if (sums.size() == 1) {
            return 0;
        }
        const int drawn =
            randomAtCell(plan_.seed + rule.source.id + pose.orientation.number(), cell, sums.back());
        return static_cast<int>(std::ranges::upper_bound(sums, drawn) - sums.begin());
    }

    /// Drops the matches whose stamps would overlap. Accepting them row by row would let one edit shift all
    /// later stamps. Instead each gets a random rank, and each round keeps those that outrank every stamp
    /// that they overlap.
    void dropOverlappingStamps(const SetPlan::Rule& rule) {
        const auto rankOf = [&](const RuleMatch& match) {
            return hashOf(plan_.seed, rule.source.id, match.cell.x(), match.cell.y());
        };
        std::vector<RuleMatch> waiting = std::exchange(matches_, {});
        for (int round = 0; round < reservingRounds; ++round) {
            std::erase_if(waiting, [&](const RuleMatch& match) {
                return std::ranges::any_of(match.placed().cells,
                                           [&](QPoint cell) { return locked_.has(match.cell + cell); });
            });
            std::ranges::sort(waiting, std::greater(), rankOf);
            CellBits claimed(window_);
            for (const RuleMatch& match : waiting) {
                const std::vector<QPoint>& cells = match.placed().cells;
                const bool wins =
                    std::ranges::none_of(cells, [&](QPoint cell) { return claimed.has(match.cell + cell); });
                for (const QPoint cell : cells) {
                    claimed.set(match.cell + cell);
                    if (wins) {
                        locked_.set(match.cell + cell);
                    }
                }
                if (wins) {
                    matches_.push_back(match);
                }
            }
        }
    }

    /// A rule for steps keeps only the matches in which it found one, so that it stops no others.
    void placeOnObjects(int number, std::vector<PlacedArt>& art) {
        const SetPlan::Rule& rule = plan_.rules[number];
        const auto rowAndColumn = [](QPoint cell) { return std::pair(cell.y(), cell.x()); };
        const auto placeOf = [&](const RuleMatch& match) { return rowAndColumn(match.cell); };
        std::ranges::stable_sort(matches_, {}, placeOf);
        std::vector<RuleMatch> onSteps;
        for (auto plain = plain_.begin(); !matches_.empty() && plain != plain_.end(); ++plain) {
            if (!isFollowedBy(rule, *plain)) {
                continue;
            }
            const Object& object = objects_[plain->id];
            const QPointF middle = plan_.lattice.ownPoint(grid_.pointOf(object.position));
            for (const RuleMatch& match :
                 std::ranges::equal_range(matches_, rowAndColumn(RuleLattice::cellAt(middle)), {}, placeOf)) {
                if (!rule.source.fitsSteps) {
                    place(number, match, middle + plan_.shift, grid_.turnOf(object), art);
                } else if (const std::optional<StairStep> step = steps_->stepOf(*plain, rule)) {
                    placeOnStep(number, match, middle + plan_.shift, *step, art);
                    onSteps.push_back(match);
                }
            }
        }
        if (rule.source.fitsSteps) {
            matches_ = std::move(onSteps);
        }
    }

    void placeOnStep(int number, const RuleMatch& match, QPointF anchor, const StairStep& step,
                     std::vector<PlacedArt>& art) const {
        const QSizeF cells = step.size / plan_.lattice.step;
        const double rise = (step.top - step.bottom) / plan_.lattice.step;
        const QTransform fit = QTransform().rotate(step.heading * 90).scale(cells.width(), cells.height());
        int order = match.pose->orientation.number() << 24;
        for (const SetPlan::Piece& piece : match.placed().pieces) {
            Object object = turnedOnScreen(piece.object, grid_.plane, step.heading * 90);
            object.position = grid_.positionAt(plan_.lattice.worldPoint(anchor + fit.map(piece.at)),
                                               step.bottom + grid_.heightOf(piece.object.position) * rise);
            // A scale acts before the part's own turn.
            const QSizeF own = qRound(grid_.turnOf(piece.object) / 90) % 2 == 0 ? cells : cells.transposed();
            const Vec3 scale = object.fields.scale();
            object.fields = object.fields.withScale({typedValue(exactValue(scale.x) * own.width()),
                                                     typedValue(exactValue(scale.y) * rise),
                                                     typedValue(exactValue(scale.z) * own.height())});
            ++order;
            if (liesIn(area_, plan_.cellOfArt(object.position))) {
                art.push_back({object, number, match.cell, order});
            }
        }
    }

    /// The rule's offset and scatter, in cells.
    QPointF movementOf(const DressingRule& rule, const RuleMatch& match) const {
        if (rule.offset.isNull() && rule.scatterFrom.isNull() && rule.scatterTo.isNull()) {
            return {};
        }
        const SetPlan::Orientation& orientation = match.pose->orientation;
        const QPoint choices = rule.scatterTo - rule.scatterFrom + QPoint(1, 1);
        const std::int64_t seed = plan_.seed + rule.id;
        const QPoint drawn(randomAtCell(seed + orientation.number(), match.cell, choices.x()),
                           randomAtCell(seed + 1, match.cell, choices.y()));
        return orientation(rule.offset + rule.scatterFrom + drawn) / plan_.pixels;
    }

    void place(int number, const RuleMatch& match, QPointF anchor, double turn,
               std::vector<PlacedArt>& art) const {
        const DressingRule& rule = plan_.rules[number].source;
        const QPointF moved = movementOf(rule, match);
        const std::vector<SetPlan::Piece>& pieces = match.placed().pieces;
        int order = match.pose->orientation.number() << 24;
        for (const SetPlan::Piece& piece : pieces) {
            ++order;
            const QPointF offset =
                turn == 0 ? piece.at + moved : QTransform().rotate(turn).map(piece.at + moved);
            const Vec3 position = grid_.positionAt(plan_.lattice.worldPoint(anchor + offset),
                                                   height_ + grid_.heightOf(piece.object.position));
            const bool isOnItsCell = hasExactPositions_ && offset.isNull() && !rule.followsObject;
            if (liesIn(area_, isOnItsCell ? match.cell : plan_.cellOfArt(position))) {
                art.push_back({turnedOnScreen(piece.object, grid_.plane, turn), number, match.cell, order});
                art.back().object.position = position;
                stackLast(art);
            }
        }
    }

    /// Repeats the last piece of `art` up to the storey above, if its rule says so.
    void stackLast(std::vector<PlacedArt>& art) const {
        if (!ceilings_ || grid_.plane != Plane::XZ) {
            return;
        }
        PlacedArt piece = art.back();
        const double height = plan_.rules[piece.rule].source.stackHeight * plan_.lattice.step;
        if (const std::optional<double> ceiling =
                height > 0 ? ceilings_->heightAbove(piece.source, plain_.front().storey) : std::nullopt) {
            for (const Object& copy : stackedOn(piece.object, height, *ceiling)) {
                piece.object = copy;
                art.push_back(piece);
            }
        }
    }

    const SetPlan& plan_;
    const Grid& grid_;
    const ObjectStore& objects_;
    /// Null where the storey can have no steps.
    const StairSteps* steps_;
    /// Null where no storey lies above.
    const Ceilings* ceilings_;
    std::span<const PlainObject> plain_;
    QRect window_;
    QRect area_;
    double height_;
    /// Whether floats are fine enough here for art in the middle of a cell to be counted in that cell.
    bool hasExactPositions_ = false;
    CellBits inside_;
    CellBits locked_;
    /// For each of the plan's tests, the cells that pass it.
    std::vector<CellBits> passing_;
    std::vector<RuleMatch> matches_;
};

} // namespace

std::vector<PlacedArt> artIn(const QRect& area, const SetPlan& plan, std::span<const PlainObject> plain,
                             const ObjectStore& objects) {
    std::vector<PlacedArt> art;
    art.reserve(plain.size());
    const QRect window = grownBy(area, plan.reach);
    if (plan.bounds) {
        StoreyMatcher(plan, objects, plain, window, area).placeInto(art);
        return art;
    }
    std::vector<PlainObject> sorted;
    if (!std::ranges::is_sorted(plain, {}, &PlainObject::storey)) {
        sorted.assign(plain.begin(), plain.end());
        std::ranges::stable_sort(sorted, {}, &PlainObject::storey);
        plain = sorted;
    }
    PlainByCell byCell(plain, window);
    const StairSteps steps(plan, objects, byCell);
    const Ceilings ceilings(plan, byCell, steps);
    for (auto first = plain.begin(); first != plain.end();) {
        QPoint low = first->cells.topLeft();
        QPoint high = low;
        auto end = first;
        for (; end != plain.end() && end->storey == first->storey; ++end) {
            low = {std::min(low.x(), end->cells.left()), std::min(low.y(), end->cells.top())};
            high = {std::max(high.x(), end->cells.right()), std::max(high.y(), end->cells.bottom())};
        }
        // Every rule needs some object, so a storey with few of them costs little.
        if (const QRect near = grownBy({low, high}, plan.reach * 2) & window; !near.isEmpty()) {
            StoreyMatcher(plan, objects, {first, end}, near, area,
                          steps.liesBetweenOthers(first->storey) ? &steps : nullptr,
                          end != plain.end() ? &ceilings : nullptr)
                .placeInto(art);
        }
        first = end;
    }
    return art;
}

} // namespace levelweft
