#include "core/rules/sparse_lines.h"

#include "core/model/coverage.h"

namespace levelweft {
namespace {

/// A route is a list of inputs, so its length has to stay within reason.
constexpr int longestSide = 20'000'000;
/// Every chunk in which two lines cross is filled in.
constexpr std::size_t mostChunks = 40'000;

/// The numbers in any of the ranges, ascending; none if there would be too many to use.
std::vector<int> numbersIn(std::vector<std::pair<int, int>> ranges) {
    std::ranges::sort(ranges);
    std::vector<int> numbers;
    for (const auto& [first, last] : ranges) {
        for (int number = numbers.empty() ? first : std::max(first, numbers.back() + 1); number <= last;
             ++number) {
            if (numbers.size() > mostChunks * CellMap::chunkSide) {
                return {};
            }
            numbers.push_back(number);
        }
    }
    return numbers;
}

std::size_t chunksCrossed(const std::vector<int>& lines) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        count += at == 0 || lines[at] >> CellMap::chunkBits != lines[at - 1] >> CellMap::chunkBits ? 1 : 0;
    }
    return count;
}

} // namespace

bool isSparse(const World& world) {
    const Cell size = world.cast().high - world.cast().low + Cell{1, 1};
    return static_cast<double>(size.u) * size.v >
           std::max(1e6, 4.0 * static_cast<double>(world.level().objects.count()));
}

SparseLines::SparseLines(const World& world) {
    const Cast& cast = world.cast();
    const Cell size = cast.high - cast.low;
    if (world.movement() != Movement::TopDown || !isSparse(world) || std::max(size.u, size.v) > longestSide) {
        return;
    }
    std::vector<std::pair<int, int>> columns;
    std::vector<std::pair<int, int>> rows;
    world.level().objects.forEach([&](ObjectId, const Object& object) {
        // Each way, this reaches at least one cell past what the object fills.
        const auto [low, high] = cellsUnder(world.grid(), object);
        columns.emplace_back(std::max(low.u - 1, cast.low.u), std::min(high.u + 1, cast.high.u));
        rows.emplace_back(std::max(low.v - 1, cast.low.v), std::min(high.v + 1, cast.high.v));
    });
    lines_ = {numbersIn(std::move(columns)), numbersIn(std::move(rows))};
    if (const std::size_t chunks = chunksCrossed(lines_[0]) * chunksCrossed(lines_[1]);
        chunks == 0 || chunks > mostChunks) {
        lines_ = {};
    }
}

int SparseLines::distanceToNext(Cell from, int heading) const {
    const std::vector<int>& lines = lines_[heading % 2 == 1 ? 0 : 1];
    const int here = heading % 2 == 1 ? from.u : from.v;
    const std::ptrdiff_t next =
        std::ranges::lower_bound(lines, here) - lines.begin() + (heading < 2 ? 1 : -1);
    return next >= 0 && next < std::ssize(lines) ? std::abs(lines[next] - here) : 1;
}

} // namespace levelweft
