#include "core/generate/pattern/strips.h"

#include <numeric>
#include <unordered_map>

namespace levelweft {
namespace {

/// The most columns that are listed, over all heights together.
constexpr std::size_t mostStripColumns = 3'000'000;
constexpr std::size_t fewStripColumns = 5000;

/// A stack of overlapping windows. Each side is a number, and two columns fit where their numbers are equal.
struct StripColumn {
    int left = 0;
    int right = 0;
    int bottom = 0;
    int top = 0;
};
using StripColumns = std::vector<StripColumn>;

StripColumns columnsOfOneWindow(const Windows& windows) {
    // A side that no window leads to keeps a number that matches nothing.
    const int unmatched = windows.overlapCount();
    StripColumns columns(windows.count(), {.left = unmatched, .bottom = unmatched});
    std::vector<bool> isMet(windows.overlapCount());
    const auto note = [&](int overlap, int StripColumn::* side) {
        for (std::size_t at = 0; !isMet[overlap] && at < windows.followersOf(overlap).size(); ++at) {
            columns[windows.followersOf(overlap)[at]].*side = overlap;
        }
        isMet[overlap] = true;
        return overlap;
    };
    for (int window = 0; window < windows.count(); ++window) {
        columns[window].top = note(windows.overlapOf(window, 0), &StripColumn::bottom);
        columns[window].right = note(windows.overlapOf(window, 1), &StripColumn::left);
    }
    return columns;
}

/// Keeps the columns that can be continued for `steps` places to the left and to the right.
void dropDeadEnds(StripColumns& columns, int steps) {
    int highest = 0;
    for (const StripColumn& column : columns) {
        highest = std::max({highest, column.left, column.right});
    }
    for (bool hasDropped = true; hasDropped && steps > 0; --steps) {
        std::vector<bool> isLeft(highest + 1);
        std::vector<bool> isRight(highest + 1);
        for (const StripColumn& column : columns) {
            isLeft[column.left] = isRight[column.right] = true;
        }
        hasDropped = std::erase_if(columns, [&](const StripColumn& column) {
                         return !isRight[column.left] || !isLeft[column.right];
                     }) > 0;
    }
}

/// The columns that are one window taller. Empty if there are more than `most`.
std::optional<StripColumns> tallerColumns(StripColumns columns, std::size_t most) {
    std::ranges::sort(columns, {}, &StripColumn::bottom);
    const auto above = [&](const StripColumn& column) {
        return std::ranges::equal_range(columns, column.top, {}, &StripColumn::bottom);
    };
    const std::size_t count =
        std::transform_reduce(columns.begin(), columns.end(), std::size_t{0}, std::plus(),
                              [&](const StripColumn& column) { return above(column).size(); });
    if (count > most) {
        return std::nullopt;
    }
    std::unordered_map<std::uint64_t, int> sides;
    sides.reserve(count);
    const auto sideOf = [&](int lower, int upper) {
        return sides
            .try_emplace(static_cast<std::uint64_t>(lower) << 32 | upper, static_cast<int>(sides.size()))
            .first->second;
    };
    StripColumns taller;
    taller.reserve(count);
    for (const StripColumn& lower : columns) {
        for (const StripColumn& upper : above(lower)) {
            taller.push_back({sideOf(lower.left, upper.left), sideOf(lower.right, upper.right),
                              static_cast<int>(&lower - columns.data()),
                              static_cast<int>(&upper - columns.data())});
        }
    }
    return taller;
}

} // namespace

bool isProvedNotToTile(const Windows& windows, QSize size, const Progress& progress) {
    StripColumns columns = columnsOfOneWindow(windows);
    std::size_t listed = 0;
    // How far the strip reaches to each side of its middle column.
    int reach = (size.width() - windows.side()) / 2;
    for (int height = windows.side(); height <= size.height() && !progress.cancelled(); ++height) {
        StripColumns middle = columns;
        dropDeadEnds(middle, reach);
        if (middle.empty()) {
            return true;
        }
        // Giving up the outermost places of the strip gets rid of most of the columns.
        if (reach > 0 && columns.size() > fewStripColumns) {
            dropDeadEnds(columns, 1);
            --reach;
        }
        std::optional<StripColumns> taller = tallerColumns(std::move(columns), mostStripColumns - listed);
        if (!taller) {
            break;
        }
        columns = std::move(*taller);
        listed += columns.size();
    }
    return false;
}

} // namespace levelweft
