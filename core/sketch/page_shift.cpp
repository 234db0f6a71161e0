#include "core/sketch/page_shift.h"

#include "core/model/objects/name_table.h"

#include <map>

namespace levelweft {
namespace {

constexpr std::size_t mostSamples = 400;

/// The sorted cells of each prefab, in the order in which the prefabs first appear.
struct Drawing {
    Drawing(const Objects& objects, const OwnGrid& grid) {
        for (const Object& object : objects) {
            Cells& some = cells[object.prefab];
            if (some.empty()) {
                prefabs.push_back(object.prefab);
            }
            some.push_back(grid.cellOf(object.position));
        }
        for (const Name prefab : prefabs) {
            sortCells(cells[prefab]);
        }
    }

    std::vector<Name> prefabs;
    NameTable<Cells> cells;
};

/// The cells on the west, south or north edge of an area. Inner cells are useless, since they match under any
/// shift.
Cells outlineOf(const Cells& cells) {
    Cells outline;
    for (const Cell cell : cells) {
        if (!holds(cells, cell - Cell{1, 0}) || !holds(cells, cell - Cell{0, 1}) ||
            !holds(cells, cell + Cell{0, 1})) {
            outline.push_back(cell);
        }
    }
    return outline;
}

Cells sampleOf(const Cells& cells, std::size_t most) {
    Cells sample;
    for (std::size_t at = 0; at < cells.size(); at += cells.size() / most + 1) {
        sample.push_back(cells[at]);
    }
    return sample;
}

} // namespace

Cell pageShift(const Objects& before, const OwnGrid& beforeGrid, const Objects& after,
               const OwnGrid& afterGrid, Cell growth) {
    Drawing old(before, beforeGrid);
    Drawing now(after, afterGrid);
    const auto isPossible = [&](Cell shift) {
        return shift.u >= std::min(growth.u, 0) && shift.u <= std::max(growth.u, 0) &&
               shift.v >= std::min(growth.v, 0) && shift.v <= std::max(growth.v, 0);
    };
    // The shifts worth trying: the page's corners and middle, and those that a few cells of each prefab
    // suggest.
    Cells shifts = {{0, 0}, {growth.u, 0}, {0, growth.v}, growth, {growth.u / 2, growth.v / 2}};
    std::map<Cell, int> votes;
    std::vector<std::pair<Cells, Cells>> outlines;
    for (const Name prefab : old.prefabs) {
        const auto& [was, is] = outlines.emplace_back(sampleOf(outlineOf(old.cells[prefab]), mostSamples),
                                                      outlineOf(now.cells[prefab]));
        for (const Cell cell : sampleOf(was, 16)) {
            const auto first = std::lower_bound(is.begin(), is.end(),
                                                cell + Cell{std::min(growth.u, 0), std::min(growth.v, 0)});
            for (auto other = first; other != is.end() && other->v <= cell.v + std::max(growth.v, 0);
                 ++other) {
                if (isPossible(*other - cell)) {
                    ++votes[*other - cell];
                }
            }
        }
    }
    std::vector<std::pair<Cell, int>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<Cell, int>::second);
    for (std::size_t at = 0; at < std::min<std::size_t>(ranked.size(), 64); ++at) {
        shifts.push_back(ranked[at].first);
    }
    // Each prefab has the same total weight, so that a lone spawn counts as much as a thousand walls.
    return *std::ranges::max_element(shifts, {}, [&](Cell shift) {
        double found = 0;
        for (std::size_t at = 0; at < outlines.size(); ++at) {
            const auto& [was, is] = outlines[at];
            const auto isSurface = [&](Drawing& drawing, Cell cell) {
                return !holds(drawing.cells[old.prefabs[at]], cell + Cell{0, 1});
            };
            for (const Cell cell : was) {
                // Matching top surfaces count more, so that objects stay on top of ground that has only grown
                // thicker.
                const double weight = isSurface(old, cell) && isSurface(now, cell + shift) ? 1.25 : 1;
                found += holds(is, cell + shift) ? weight / static_cast<double>(was.size() + 1) : 0;
            }
        }
        return found;
    });
}

} // namespace levelweft
