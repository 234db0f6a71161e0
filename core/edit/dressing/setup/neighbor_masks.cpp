#include "core/edit/dressing/setup/neighbor_masks.h"

#include "core/model/dressing/prefab_filter.h"

namespace levelweft {
namespace {

/// The corners of a blob's mask that lie between two joined sides.
int countingCorners(int mask) {
    const int sides = mask & sideBits;
    return (sides << 1 & (sides >> 1 | sides << 7)) & cornerBits;
}

} // namespace

std::vector<int> masksOf(Joining joining) {
    std::vector<int> masks;
    for (int mask = joining == Joining::Corners ? 1 : 0; mask < 256; ++mask) {
        const int allowed = joining == Joining::Corners
                                ? cornerBits
                                : sideBits | (joining == Joining::Blob ? countingCorners(mask) : 0);
        if ((mask & ~allowed) == 0) {
            masks.push_back(mask);
        }
    }
    return masks;
}

std::vector<RuleTerm> patternOfMask(Joining joining, int mask, const QString& own, const QString& joined) {
    if (joining == Joining::Corners) {
        return {{{0, 0}, own, hasBit(mask, 7)},
                {{1, 0}, own, hasBit(mask, 1)},
                {{0, 1}, own, hasBit(mask, 5)},
                {{1, 1}, own, hasBit(mask, 3)}};
    }
    std::vector<RuleTerm> pattern = {{{}, own}};
    const int counting = sideBits | (joining == Joining::Blob ? countingCorners(mask) : 0);
    for (int bit = 0; bit < 8; ++bit) {
        if (hasBit(counting, bit)) {
            pattern.push_back({maskNeighbors[bit], joined, hasBit(mask, bit)});
        }
    }
    return pattern;
}

QString filterTextFor(RuleSet& set, const QString& groupName, const QStringList& filters) {
    if (filters.size() == 1) {
        return filters.first();
    }
    set.prefabGroups[groupName] = filters;
    return groupPrefix + groupName;
}

} // namespace levelweft
