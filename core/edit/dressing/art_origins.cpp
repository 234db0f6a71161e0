#include "core/edit/dressing/art_origins.h"

#include "core/edit/dressing/dressing_plan.h"
#include "core/edit/dressing/layer_pass.h"

namespace levelweft {
namespace {

ArtOrigin originOfPlaced(const PlacedArt& placed, const SetPlan& set) {
    return {set.rules[placed.rule].number, set.lattice.areaOf({placed.source, placed.source})};
}

/// The art at `point`. The highest layer wins, then the nearest center, then the piece in front.
std::optional<ObjectId> topArtAt(const Document& document, const DressingPlan& plan, QPointF point) {
    const Level& level = document.level();
    DrawOrder& order = document.drawOrder();
    const auto findNear = [&](QPointF shift) {
        return document.index().candidates(
            Area::around(point - shift, level.grid.cellSize * plan.settings.tileSize));
    };
    std::optional<ObjectId> top;
    std::tuple<int, double, std::uint64_t> topRank;
    for (const ObjectId id : order.whereDrawn(level.objects, findNear)) {
        const Object& art = level.objects[id];
        const SetPlan* set = setOfLayer(&plan, art.fields.layer());
        if (!set || !document.layers().value(set->layer.text()).visible || !document.storey().holds(art)) {
            continue;
        }
        const int layer = order.rankOf(art);
        const QPointF away = level.grid.pointOf(art.position) + order.shifts()[layer] - point;
        const double distance = std::max(std::abs(away.x()), std::abs(away.y()));
        const std::tuple rank(layer, -distance, order.depthOf(level.grid, art, id));
        if (distance <= set->lattice.step / 2 && (!top || rank > topRank)) {
            top = id;
            topRank = rank;
        }
    }
    return top;
}

std::optional<ArtOrigin> originOfArt(const Document& document, const SetPlan& set, const Object& art) {
    Level level = document.level();
    PrefabTable prefabs(document.palette());
    std::vector<Vec3> erased;
    LayerPass pass(set, level, prefabs, erased);
    if (pass.includeAround(art)) {
        pass.gather([&](const Area& area) { return document.index().candidates(area); });
    }
    const std::vector<PlacedArt> placed = pass.placedByRules();
    const auto found = std::ranges::find(placed, art, &PlacedArt::object);
    return found == placed.end() ? std::nullopt : std::optional(originOfPlaced(*found, set));
}

} // namespace

std::optional<PointedArt> pointedArt(const Document& document, QPointF point) {
    const auto plan = isDressed(document.level()) ? lastDressed(document.level()).plan : nullptr;
    const std::optional<ObjectId> id = plan ? topArtAt(document, *plan, point) : std::nullopt;
    if (!id) {
        return std::nullopt;
    }
    const Object& art = document.level().objects[*id];
    return PointedArt{art.fields.layer().text(), isOverride(art),
                      originOfArt(document, *setOfLayer(plan.get(), art.fields.layer()), art)};
}

std::vector<ArtOrigin> originsOn(Level level, const Palette& palette, const QString& layer) {
    const std::shared_ptr<const DressingPlan> plan = lastDressed(level).plan;
    const SetPlan* set = setOfLayer(plan.get(), Name(layer));
    if (!set) {
        return {};
    }
    PrefabTable prefabs(palette);
    std::vector<Vec3> erased;
    LayerPass pass(*set, level, prefabs, erased);
    std::vector<PlacedArt> placed =
        pass.includeWholeLevel() ? pass.placedByRules() : std::vector<PlacedArt>();
    const auto matchOf = [](const PlacedArt& art) {
        return std::tuple(art.rule, art.source.y(), art.source.x());
    };
    std::ranges::sort(placed, {}, matchOf);
    placed.erase(std::ranges::unique(placed, {}, matchOf).begin(), placed.end());
    std::vector<ArtOrigin> origins;
    std::ranges::transform(placed, std::back_inserter(origins),
                           [&](const PlacedArt& art) { return originOfPlaced(art, *set); });
    return origins;
}

} // namespace levelweft
