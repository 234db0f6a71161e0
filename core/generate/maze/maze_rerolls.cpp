#include "core/generate/maze/maze_rerolls.h"

#include "core/generate/blocks/tile_pins.h"
#include "core/generate/maze/maze_layout.h"

#include <QJsonArray>

namespace levelweft {
namespace {

// A reroll is a list: its two corners in level cells, as if the maze were at the origin with tiles of one
// cell; and then any number of [u, v, flags] for the tiles that had been edited by hand.
constexpr const char* rerollsKey = "rerolls";
constexpr const char* newRerollKey = "newReroll";
constexpr qsizetype cornerNumbers = 4;
constexpr unsigned editedFlags = Tiles::Open | Tiles::Chokepoint;

OwnGrid unplacedGrid(const Values& values) {
    return mazeGrid({.values = values});
}

} // namespace

RecipeRequest withRegionRerolled(RecipeRequest request, Cell low, Cell high) {
    const OwnGrid placed = mazeGrid({.values = request.values, .place = request.place});
    const auto unplaced = [&](Cell cell) {
        return Grid().cellAt(unplacedGrid(request.values).centerOf(placed.cellAt(QPointF(cell.u, cell.v))));
    };
    request.data[newRerollKey] =
        QJsonArray{unplaced(low).u, unplaced(low).v, unplaced(high).u, unplaced(high).v};
    request.keepsPlan = true;
    return request;
}

void noteRerolledEdits(RecipeState& state) {
    QJsonArray rerolls = state.data.value(rerollsKey).toArray();
    // A new plan takes all the edits into account, so the rerolls no longer need their copies.
    for (qsizetype at = 0; !state.plannedPins && at < rerolls.size(); ++at) {
        rerolls[at] =
            QJsonArray::fromVariantList(rerolls[at].toArray().toVariantList().mid(0, cornerNumbers));
    }
    if (QJsonArray reroll = state.data.take(newRerollKey).toArray(); !reroll.isEmpty()) {
        const TileDrawing drawing = mazeDrawing(state);
        Tiles edited(drawing.form());
        edited.stack(drawing.grid().storeys);
        if (state.plannedPins) {
            applyPins(edited, drawing, state, state.pins);
        }
        edited.forEach([&](Tiles::Index index, Cell tile) {
            if (edited.has(index, Tiles::Pinned)) {
                reroll.append(
                    QJsonArray{tile.u, tile.v, static_cast<int>(edited.flags(index) & editedFlags)});
            }
        });
        rerolls.append(reroll);
    }
    if (!rerolls.isEmpty()) {
        state.data[rerollsKey] = rerolls;
    }
}

void applyRerolls(Tiles& tiles, const RecipeState& state, const std::function<Random(int)>& randomFor) {
    const MazeSettings settings(state.values);
    int turn = 0;
    for (const auto entry : state.data[rerollsKey].toArray()) {
        const QJsonArray reroll = entry.toArray();
        std::vector<std::pair<Tiles::Index, unsigned>> planned;
        const auto setFlags = [&](Tiles::Index index, unsigned flags) {
            tiles.clear(index, tiles.flags(index));
            tiles.set(index, flags);
        };
        for (qsizetype at = cornerNumbers; at < reroll.size(); ++at) {
            if (const Cell tile{reroll[at][0].toInt(), reroll[at][1].toInt()}; tiles.contains(tile)) {
                const auto [index, flags] = planned.emplace_back(tiles.at(tile), tiles.flags(tiles.at(tile)));
                setFlags(index,
                         (flags & ~editedFlags) | (reroll[at][2].toInt() & editedFlags) | Tiles::Pinned);
            }
        }
        const auto corner = [&](int at) {
            return unplacedGrid(state.values).cellAt({reroll[at].toDouble(), reroll[at + 1].toDouble()});
        };
        Random random = randomFor(turn++);
        rerollWalls(tiles, corner(0), corner(2), settings, random);
        // Pieces get their rotation from the tiles around them. Restoring the planned flags keeps those
        // outside the region as they were.
        for (const auto& [index, flags] : planned) {
            setFlags(index, flags);
        }
    }
}

} // namespace levelweft
