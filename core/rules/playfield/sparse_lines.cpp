#include "core/rules/playfield/sparse_lines.h"

#include "core/model/coverage.h"

namespace levelweft {
namespace {

/// A route is a list of inputs, so its length has to stay within reason.
constexpr int longestSide = 20'000'000;
/// Every chunk in which two lines cross is filled in.
constexpr std::size_t mostChunks = 40'000;

/// Runs of numbers by their last and first, none touching another.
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
        count += (last >> CellMap::chunkBits) - std::max(counted, (first >> CellMap::chunkBits) - 1);
        counted = last >> CellMap::chunkBits;
    }
    return count;
}

} // namespace

bool isSparse(const Playfield& field) {
    const Cell size = field.roles().high - field.roles().low + Cell{1, 1};
    return static_cast<double>(size.u) * size.v >
           std::max(1e6, 4.0 * static_cast<double>(field.level().objects.count()));
}

SparseLines::SparseLines(const Playfield& field) {
    const RoleIndex& roles = field.roles();
    const Cell size = roles.high - roles.low;
    if (field.movement() != Movement::TopDown || !isSparse(field) || std::max(size.u, size.v) > longestSide) {
        return;
    }
    bool areTooMany = false;
    field.level().objects.forEach([&](ObjectId, const Object& object) {
        if (!areTooMany) {
            // Each way, this reaches at least one cell past what the object fills.
            const auto [low, high] = cellsUnder(field.grid(), object);
            addRun(lines_[0], std::max(low.u - 1, roles.low.u), std::min(high.u + 1, roles.high.u));
            addRun(lines_[1], std::max(low.v - 1, roles.low.v), std::min(high.v + 1, roles.high.v));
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
