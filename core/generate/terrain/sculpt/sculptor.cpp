#include "core/generate/terrain/sculpt/sculptor.h"

#include "core/generate/terrain/generated_ground.h"

#include <QLineF>

namespace levelweft {
namespace {

/// 1 at the center, falling smoothly to 0 at the radius.
Field falloff(const Lattice& lattice, QPointF center, double radius) {
    const Field distances = Field::NullaryExpr(lattice.width, lattice.depth, [&](auto column, auto row) {
        const QPointF sample(static_cast<double>(lattice.xAt(column)), static_cast<double>(lattice.zAt(row)));
        return static_cast<float>(QLineF(center, sample).length() / radius);
    });
    return 1.0F - smoothStep(distances, 0.6F, 0.4F);
}

/// The mean of each sample's square of neighbors. The result is smaller by `reach` on every side.
Field blurred(const Field& heights, int reach) {
    const int span = 2 * reach + 1;
    Field across = Field::Zero(heights.rows() - 2 * reach, heights.cols());
    for (int shift = 0; shift < span; ++shift) {
        across += heights.middleRows(shift, across.rows());
    }
    Field both = Field::Zero(across.rows(), heights.cols() - 2 * reach);
    for (int shift = 0; shift < span; ++shift) {
        both += across.middleCols(shift, both.cols());
    }
    return both / static_cast<float>(span * span);
}

} // namespace

Result<Sculptor> Sculptor::of(const Level& level) {
    const RecipeState* state = recipeOfKind(level.recipes, terrainKind);
    if (!state || state->isHidden || level.grid.plane != Plane::XZ) {
        return fail("this brush needs a generated terrain, in the heightmap or blocks style");
    }
    return GeneratedGround::of(*state, level.assets)
        .map([&](const std::shared_ptr<const GeneratedGround>& ground) {
            Sculptor sculptor;
            sculptor.request_ = RecipeRequest::from(*state);
            sculptor.ground_ = ground;
            sculptor.sculpting_ = ground->sculpting();
            sculptor.layers_ = paintFrom(state->data[paintedLayersKey]).value_or(Paint());
            sculptor.plants_ = paintFrom(state->data[paintedPlantsKey]).value_or(Paint());
            return sculptor;
        });
}

Field Sculptor::shares(const Lattice& lattice) const {
    Field heights = ground_->unsculptedShares(lattice);
    sculpting_.applyTo(heights, lattice);
    return heights;
}

QPointF Sculptor::inSamples(QPointF point) const {
    return ground_->ownPoint(point);
}

void Sculptor::press(const SculptBrush& brush, QPointF point) {
    brush_ = brush;
    const QPointF nearest = inSamples(point) + QPointF(0.5, 0.5);
    flatHeight_ = std::clamp(shares({sampleBelow(nearest.x()), sampleBelow(nearest.y())})(0, 0), 0.0F, 1.0F);
    dab(point);
}

void Sculptor::moveTo(QPointF point) {
    constexpr double mostDabs = 200;
    const double gap =
        std::max(brush_.radius * ground_->spacing() / 4, QLineF(last_, point).length() / mostDabs);
    for (QLineF rest(last_, point); rest.length() >= gap; rest.setP1(last_)) {
        dab(rest.pointAt(gap / rest.length()));
    }
}

void Sculptor::dab(QPointF point) {
    last_ = point;
    const QPointF center = inSamples(point);
    const Lattice lattice =
        Lattice{sampleBelow(center.x()), sampleBelow(center.y())}.grown(static_cast<int>(brush_.radius) + 2);
    const Field reach = falloff(lattice, center, brush_.radius);
    if (brush_.kind <= SculptBrush::Smooth) {
        shape(lattice, reach * static_cast<float>(brush_.strength));
    } else {
        paint(lattice, reach);
    }
}

void Sculptor::paint(const Lattice& lattice, const Field& reach) {
    const auto strength = static_cast<float>(brush_.strength);
    if (brush_.kind == SculptBrush::PaintLayer || brush_.kind == SculptBrush::EraseLayers) {
        const Field pull = (reach * strength * 2.0F).min(1.0F);
        for (auto& [name, painted] : layers_) {
            painted.restore(lattice, pull);
        }
        if (brush_.kind == SculptBrush::PaintLayer) {
            layers_[brush_.subject].change(lattice, Field::Ones(lattice.width, lattice.depth), pull);
        }
        return;
    }
    // One dab is enough to clear a place, or a stray tree would be left here and there.
    const Field pull = (reach * 4.0F).min(1.0F);
    if (brush_.kind == SculptBrush::ErasePlant) {
        plants_[brush_.subject].restore(lattice, pull);
    } else {
        const float density = brush_.kind == SculptBrush::GrowPlant ? std::min(strength * 2, 1.0F) : 0;
        plants_[brush_.subject].change(lattice, 1.0F - pull, pull * density);
    }
}

void Sculptor::shape(const Lattice& lattice, const Field& pull) {
    const int blur = std::clamp(static_cast<int>(brush_.radius / 6), 1, 8);
    const Field around = shares(lattice.grown(blur));
    const Field heights = around.block(blur, blur, lattice.width, lattice.depth);
    const Field keepAll = Field::Ones(lattice.width, lattice.depth);
    if (brush_.kind == SculptBrush::Flatten) {
        sculpting_.change(lattice, 1.0F - pull, pull * flatHeight_);
    } else if (brush_.kind == SculptBrush::Smooth) {
        sculpting_.change(lattice, keepAll, pull * (blurred(around, blur) - heights));
    } else {
        const auto most = static_cast<float>(brush_.radius * ground_->spacing() / 10) / ground_->height();
        // What would pass the top or the bottom is left out, so that the opposite brush acts at once.
        const Field lift = pull * (brush_.kind == SculptBrush::Raise ? most : -most);
        sculpting_.change(lattice, keepAll, lift.min((1.0F - heights).max(0.0F)).max((-heights).min(0.0F)));
    }
}

RecipeRequest Sculptor::request() {
    RecipeRequest request = request_;
    for (const auto& [key, json] : {std::pair(QString("sculpted"), sculpting_.json()),
                                    {paintedLayersKey, jsonOf(layers_)},
                                    {paintedPlantsKey, jsonOf(plants_)}}) {
        if (!json.isEmpty()) {
            request.data[key] = json;
        }
    }
    return request;
}

} // namespace levelweft
