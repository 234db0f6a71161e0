#include "core/edit/dressing/plain_objects.h"

#include "core/model/layers.h"

#include <cmath>

namespace levelweft {

std::optional<PlainObject> PlainReader::read(ObjectId id, const Object& object) {
    const PlainKind& kind = kindOf(object);
    if (kind.filters.empty()) {
        return std::nullopt;
    }
    const bool hasStoreys = plan_.lattice.grid.plane == Plane::XZ && !plan_.bounds;
    const double height = hasStoreys ? (double{object.position.y} - kind.height) * storeysPerUnit : 0;
    const auto storey =
        height == 0 ? 0 : static_cast<std::int32_t>(std::lround(std::clamp(height, -2e9, 2e9)));
    return PlainObject{cellsOf(object), &kind, id, storey};
}

const PlainKind& PlainReader::kindOf(const Object& object) {
    const auto learn = [&] {
        const Prefab& prefab = prefabs_[object.prefab];
        PlainKind kind{.height = prefab.height};
        for (int filter = 0; filter < std::ssize(plan_.filters); ++filter) {
            if (plan_.filters[filter].matches(prefab, layerNameOf(object, prefab))) {
                kind.filters.push_back(filter);
            }
        }
        return kind;
    };
    const Name layer = object.fields.layer();
    if (layer.isEmpty()) {
        return onOwnLayer_.get(object.prefab, learn);
    }
    const auto [entry, isNew] = onOtherLayers_.try_emplace({object.prefab.number(), layer.number()});
    if (isNew) {
        entry->second = learn();
    }
    return entry->second;
}

QRect PlainReader::cellsOf(const Object& object) {
    const RuleLattice& lattice = plan_.lattice;
    const Grid& grid = lattice.grid;
    const QPointF middle = lattice.ownPoint(grid.pointOf(object.position));
    const QPoint own = RuleLattice::cellAt(middle);
    if (!object.fields.hasScaleKey() && lattice.step >= grid.cellSize) {
        return {own, own};
    }
    const auto [known, isNew] = scales_.try_emplace(object.fields.number());
    if (isNew) {
        known->second = grid.pointOf(object.fields.scale());
    }
    QPointF half = QPointF(std::abs(known->second.x()), std::abs(known->second.y())) * grid.cellSize / 2;
    if (const double turn = std::abs(std::fmod(grid.turnOf(object), 180)); turn == 90) {
        half = half.transposed();
    } else if (turn != 0) {
        const Area box = grid.footprint(object);
        half = QPointF(box.width(), box.height()) / 2;
    }
    // Half a cell less on each side leaves the cells whose middles are covered.
    const QPointF inner = half / lattice.step - QPointF(0.5, 0.5);
    const QPointF span(std::max(inner.x(), 0.0), std::max(inner.y(), 0.0));
    return {RuleLattice::cellAt(middle - span), RuleLattice::cellAt(middle + span)};
}

std::span<const PlainObject* const> PlainByCell::in(QPoint cell) {
    if (byCell_.isEmpty()) {
        for (const PlainObject& plain : plain_) {
            const QRect cells = plain.cells & window_;
            for (int at = 0; at < cells.width() * cells.height(); ++at) {
                byCell_[cells.topLeft() + QPoint(at % cells.width(), at / cells.width())].push_back(&plain);
            }
        }
    }
    const auto found = byCell_.constFind(cell);
    return found == byCell_.constEnd() ? std::span<const PlainObject* const>() : *found;
}

} // namespace levelweft
