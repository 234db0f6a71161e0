#include "core/generate/edits/piece_edits.h"

#include "core/generate/edits/ownership.h"
#include "core/generate/edits/pin_lookup.h"

#include <unordered_map>
#include <unordered_set>

namespace levelweft {
namespace {

/// Applies the designer's field changes to `piece`. Fields that the designer did not change keep their newly
/// generated values.
PieceEdit appliedTo(const Object& piece, const PieceEdit& edit) {
    const Fields& original = edit.generated.fields;
    if (piece.fields == original) {
        return {piece, edit.fields};
    }
    Fields fields = piece.fields;
    for (const auto& [key, value] : original.entries()) {
        fields = edit.fields.value(key) ? fields : fields.without(key);
    }
    for (const auto& [key, value] : edit.fields.entries()) {
        fields = original.value(key) == value ? fields : fields.with(key, value);
    }
    return {piece, fields};
}

/// The objects of one prefab in the old and the new run.
struct PrefabPieces {
    std::unordered_set<Cell> before;
    std::unordered_multimap<Cell, const Object*> unclaimed;
    std::vector<const Object*> inOrder;
    std::vector<std::size_t> searching;
};

/// Removes and returns the piece nearest to `place`. To bound the cost, only the last `mostCompared` are
/// searched.
const Object* takeNearest(std::vector<const Object*>& pieces, QPointF place, const Grid& grid) {
    constexpr std::ptrdiff_t mostCompared = 2000;
    const auto nearest = std::ranges::min_element(pieces.end() - std::min(std::ssize(pieces), mostCompared),
                                                  pieces.end(), {}, [&](const Object* piece) {
                                                      const QPointF away =
                                                          grid.pointOf(piece->position) - place;
                                                      return QPointF::dotProduct(away, away);
                                                  });
    const Object* taken = *nearest;
    pieces.erase(nearest);
    return taken;
}

} // namespace

std::vector<std::optional<PieceEdit>> followPieces(const std::vector<PieceEdit>& edits, const Objects& before,
                                                   const Objects& generated, const RecipeState& state,
                                                   PrefabTable& prefabs) {
    const Recipe& recipe = *findRecipe(state.kind);
    const OwnGrid grid = recipe.ownGrid(state);
    const PinLookup pinned(state.pins);
    NameTable<PrefabPieces> kinds;
    for (const PieceEdit& edit : edits) {
        kinds[edit.generated.prefab];
    }
    for (const Object& object : before) {
        if (kinds.find(object.prefab)) {
            kinds[object.prefab].before.insert(grid.cellOf(object.position));
        }
    }
    for (const Object& object : generated) {
        if (kinds.find(object.prefab) &&
            !pinned.holds(grid.cellOf(object.position), [&] { return prefabs[object.prefab].layer; })) {
            kinds[object.prefab].unclaimed.emplace(grid.cellOf(object.position), &object);
            kinds[object.prefab].inOrder.push_back(&object);
        }
    }

    std::vector<std::optional<PieceEdit>> followed(edits.size());
    std::unordered_set<const Object*> claimed;
    for (std::size_t at = 0; at < edits.size(); ++at) {
        PrefabPieces& kind = kinds[edits[at].generated.prefab];
        const auto [first, end] = kind.unclaimed.equal_range(grid.cellOf(edits[at].generated.position));
        if (first == end) {
            kind.searching.push_back(at);
            continue;
        }
        const auto same = std::min_element(first, end, [&](const auto& one, const auto& other) {
            return std::pair(*one.second != edits[at].generated, one.second) <
                   std::pair(*other.second != edits[at].generated, other.second);
        });
        followed[at] = appliedTo(*same->second, edits[at]);
        claimed.insert(same->second);
        kind.unclaimed.erase(same);
    }

    kinds.forEach([&](Name prefab, const PrefabPieces& kind) {
        std::vector<const Object*> arrived;
        std::unordered_set<Cell> left = kind.searching.empty() ? std::unordered_set<Cell>() : kind.before;
        for (const Object* piece : kind.searching.empty() ? arrived : kind.inOrder) {
            const Cell cell = grid.cellOf(piece->position);
            left.erase(cell);
            // A new plan may by chance put a piece where another of its kind was.
            if (!claimed.contains(piece) && (recipe.plansRoundPins || !kind.before.contains(cell))) {
                arrived.push_back(piece);
            }
        }
        // Walls and floors all look alike, so one is taken to have moved only if as many appeared as
        // disappeared.
        if (!isPiece(prefabs[prefab].role) && arrived.size() != left.size()) {
            return;
        }
        for (auto at = kind.searching.begin(); at != kind.searching.end() && !arrived.empty(); ++at) {
            const QPointF place = state.grid.pointOf(edits[*at].generated.position);
            followed[*at] = appliedTo(*takeNearest(arrived, place, state.grid), edits[*at]);
        }
    });
    return followed;
}

} // namespace levelweft
