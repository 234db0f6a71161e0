#include "core/generate/track/plan_placer.h"

#include "core/generate/edits/pin_lookup.h"

namespace levelweft {

PlanPlacer::PlanPlacer(const TrackPlan& plan, const RecipeState& state)
    : plan_(plan), state_(state), moves_(movesOf(plan.kit, state.grid)) {}

RoadEnd PlanPlacer::inLevel(const RoadEnd& own) const {
    return {own.cell + state_.place.at, own.height * state_.grid.cellSize, own.heading};
}

Cells PlanPlacer::bodyOf(const PlannedPiece& piece) const {
    Cells cells = moveOf(piece).shape->body();
    std::ranges::transform(cells, cells.begin(), moveOf(piece).placeAfter(piece.from));
    return cells;
}

Cell PlanPlacer::pivotOf(const PlannedPiece& piece) const {
    return state_.grid.cellOf(objectOf(piece).position) - state_.place.at;
}

const QString& PlanPlacer::layerOf(const PlannedPiece& piece) const {
    return std::ranges::find(plan_.kit, moveOf(piece).prefab, &Prefab::name)->layer;
}

bool PlanPlacer::isPinnedOut(const PlannedPiece& piece, const Pins& pins) const {
    if (pins.isEmpty()) {
        return false;
    }
    const Cell cell = pivotOf(piece);
    const auto onLayer = pins.onLayers.find(layerOf(piece));
    return holds(pins.cells, cell) || (onLayer != pins.onLayers.end() && holds(onLayer->second, cell));
}

void PlanPlacer::widen(Pins& pins) const {
    sortPins(pins);
    Cells wider;
    Cells spared;
    for (const PlannedPiece& piece : plan_.pieces) {
        if (isPinnedOut(piece, pins)) {
            std::ranges::copy(bodyOf(piece), std::back_inserter(wider));
        } else {
            spared.push_back(pivotOf(piece));
        }
    }
    sortCells(spared);
    std::ranges::copy_if(wider, std::back_inserter(pins.cells),
                         [&](Cell cell) { return !holds(spared, cell); });
}

void PlanPlacer::unpinPieces(Pins& pins) const {
    for (const PlannedPiece& piece : plan_.pieces) {
        if (isPinnedOut(piece, pins)) {
            std::erase(pins.cells, pivotOf(piece));
            std::erase(pins.onLayers[layerOf(piece)], pivotOf(piece));
        }
    }
    sortPins(pins);
}

} // namespace levelweft
