#include "core/generate/edits/edit_transform.h"

namespace levelweft {

EditTransform::EditTransform(const RecipeState& before, const RecipeState& after, const Assets& assets)
    : from_(ownGridOf(before)), to_(ownGridOf(after)),
      rise_(exactValue(after.elevation) - exactValue(before.elevation)) {
    const Recipe& recipe = *findRecipe(after.kind);
    realignment_ = recipe.realign ? recipe.realign(before, after, assets) : Realignment();
    const bool isUnmoved = from_.level == to_.level && from_.origin == to_.origin && from_.step == to_.step &&
                           from_.hasThinWalls == to_.hasThinWalls && realignment_ == Realignment();
    // When a terrain changes its plane, no cell corresponds to an old one, so edits stay where they are.
    staysInPlace_ = isUnmoved || (recipe.ground && before.grid.plane != after.grid.plane);
}

Object EditTransform::operator()(Object object) const {
    if (staysInPlace_ && rise_ == 0) {
        return object;
    }
    const Vec3 place = object.position;
    const double height = exactValue(from_.level.heightOf(place)) + rise_;
    if (staysInPlace_) {
        object.position[to_.level.heightAxis()] = typedValue(height);
        return object;
    }
    const QPointF point(exactValue(place.x), exactValue(place[from_.level.vAxis()]));
    QPointF moved = to_.worldPoint(realignment_(from_.ownPoint(point)));
    const auto onGrid = [&](QPointF near) { return to_.level.centerOf(to_.level.cellAt(near)); };
    if (realignment_.scale != 1 && from_.level.isOnGrid(place)) {
        moved = onGrid(moved);
    } else if (from_.step != to_.step || from_.hasThinWalls != to_.hasThinWalls) {
        // An object that was on the grid is snapped to it again, unless that would take it out of its own
        // cell.
        const Cell own = from_.cellOf(place);
        const bool snaps = from_.level.isOnGrid(place) && !from_.level.isScaled(object);
        const QPointF middle = to_.centerOf(own);
        const std::array places = {snaps ? onGrid(moved) : moved, snaps ? onGrid(middle) : middle, middle};
        moved = *std::find_if(places.begin(), places.end() - 1,
                              [&](QPointF one) { return to_.cellAt(one) == own; });
    }
    object.position = to_.level.positionAt(moved, height);
    return object;
}

Objects EditTransform::operator()(Objects objects) const {
    for (Object& object : objects) {
        object = (*this)(object);
    }
    return objects;
}

Pins EditTransform::operator()(Pins pins) const {
    pins.objects = (*this)(std::move(pins.objects));
    if (realignment_ != Realignment()) {
        pins.cells = movedCells(pins.cells);
        for (auto& [layer, cells] : pins.onLayers) {
            cells = movedCells(cells);
        }
    }
    return pins;
}

/// A cell that has grown into several is pinned in all of them.
Cells EditTransform::movedCells(const Cells& cells) const {
    constexpr double widestPin = 64;
    const double reach = std::clamp(realignment_.scale - 1, 0.0, widestPin) / 2;
    Cells moved;
    for (const Cell cell : cells) {
        const QPointF center = realignment_(QPointF(cell.u, cell.v));
        const Cell low = Grid().cellAt(center - QPointF(reach, reach));
        const Cell high = Grid().cellAt(center + QPointF(reach, reach));
        for (int v = low.v; v <= high.v; ++v) {
            for (int u = low.u; u <= high.u; ++u) {
                moved.push_back({u, v});
            }
        }
    }
    sortCells(moved);
    return moved;
}

} // namespace levelweft
