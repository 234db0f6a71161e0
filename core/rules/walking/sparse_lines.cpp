#include "core/rules/walking/sparse_lines.h"

#include "core/model/objects/outline.h"

namespace levelweft {
namespace {

/// A route is a list of inputs, so its length has to stay within reason.
constexpr int longestSide = 20'000'000;
/// A limit on the chunks in which a row and a column cross, since the search fills in every one of them.
constexpr std::size_t mostChunks = 40'000;

/// Maps the last number of each run to its first. No two runs touch.
using Runs = std::map<int, int>;

void addRun(Runs& runs, int first, int last) {
    auto run = runs.lower_bound(first - 1);
    if (first > last || (run != runs.end() && run->second <= first && last <= run->first)) {
        return;
    }
    for (; run != runs.end() && run->second <= last + 1; run = runs.erase(run)) {
        first = std::min(first, run->second);
        last = std::max(last, run->first);
    }
    runs.emplace_hint(run, last, first);
}

std::size_t chunksCrossed(const Runs& runs) {
    std::size_t count = 0;
    int counted = std::numeric_limits<int>::min();
    for (const auto& [last, first] : runs) {
        count += (last >> Playfield::chunkBits) - std::max(counted, (first >> Playfield::chunkBits) - 1);
        counted = last >> Playfield::chunkBits;
    }
    return count;
}

/// Adds the lines from `first` to `last`, or for what `isUniform` only those near its two ends.
void addSpan(Runs& runs, int first, int last, bool isUniform, int lowest, int highest) {
    constexpr int margin = 3;
    if (isUniform && last - first > 2 * margin) {
        addRun(runs, std::max(last - margin, lowest), std::min(last, highest));
        last = first + margin;
    }
    addRun(runs, std::max(first, lowest), std::min(last, highest));
}

/// Whether there may be wide stretches of ground that are all alike.
bool hasEvenGround(WalkingField& field) {
    const auto isScaled = [&](const Object& object) { return field.grid().isScaled(object); };
    return !field.map().baseGround().terrain &&
           (!field.hasHoles() || !field.level().objects.idsWhere(isScaled).empty());
}

} // namespace

SparseLines::SparseLines(WalkingField& field) {
    const CellRange bounds = field.bounds();
    const Cell size = bounds.high - bounds.low;
    if (!field.isSparse() || std::max(size.u, size.v) > longestSide || !hasEvenGround(field)) {
        return;
    }
    Bodies& bodies = field.bodies();
    bool areTooMany = false;
    field.level().objects.forEach([&](ObjectId, const Object& object) {
        if (!areTooMany && !isMarkup(object, bodies.prefabOf(object))) {
            const auto [low, high] = bodies.cellsAround(object);
            const bool isUniform = bodies.prefabOf(object).role == Role::Decor || bodies.isUniform(object);
            addSpan(lines_[0], low.u, high.u, isUniform, bounds.low.u, bounds.high.u);
            addSpan(lines_[1], low.v, high.v, isUniform, bounds.low.v, bounds.high.v);
            areTooMany = lines_[0].size() + lines_[1].size() > mostChunks * 4;
        }
    });
    if (const std::size_t chunks = chunksCrossed(lines_[0]) * chunksCrossed(lines_[1]);
        areTooMany || chunks == 0 || chunks > mostChunks) {
        lines_ = {};
    }
}

int SparseLines::distanceToNext(Cell from, int heading) const {
    const Runs& runs = lines_[heading % 2 == 1 ? 0 : 1];
    const int here = heading % 2 == 1 ? from.u : from.v;
    const auto run = runs.lower_bound(here);
    if (run == runs.end()) {
        return 1;
    }
    if (heading < 2) {
        return here == run->first && std::next(run) != runs.end() ? std::next(run)->second - here : 1;
    }
    return here == run->second && run != runs.begin() ? here - std::prev(run)->first : 1;
}

} // namespace levelweft
