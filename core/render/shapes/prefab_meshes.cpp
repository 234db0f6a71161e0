#include "core/render/shapes/prefab_meshes.h"

#include "core/model/objects/outline.h"
#include "core/render/shapes/prefab_shape.h"

namespace levelweft {
namespace {

constexpr int mostStoreys = 60;

/// The art whose shape stands in for a prefab that has none of its own, in the order of Role.
constexpr std::array roleArt = {"floor",        "swatch",  "wall-thin", "spikes",  "player", "exit",
                                "coin",         "key",     "door",      "switch",  "gate",   "portal-in",
                                "enemy-patrol", "unknown", "ladder",    "one-way", "spring", "mover"};

PrefabShape shapeOf(const Prefab& prefab) {
    static const PrefabShapes shapes = [] {
        PrefabShapes all = structureShapes();
        all.merge(figureShapes());
        all.merge(plantShapes());
        all.merge(platformShapes());
        all.merge(trackShapes());
        return all;
    }();
    if (prefab.art == "swatch" && (prefab.role == Role::Floor || prefab.role == Role::Hazard)) {
        return shapes.at("column");
    }
    const bool hasOwn = prefab.art != "unknown" && shapes.contains(prefab.art);
    return shapes.at(hasOwn ? prefab.art : roleArt[static_cast<int>(prefab.role)]);
}

Mesh meshOf(const Prefab& prefab, Plane plane, ShapeDetail detail) {
    Mesh mesh;
    if (prefab.art == "none") {
        return mesh;
    }
    const MeshBuilder upright = MeshBuilder(mesh, prefab.color()).turnedBack(prefab.rotation);
    // Seen from the side, floors and thin walls lie as they would on a board that was stood on its edge.
    const bool liesOnPlane = prefab.role == Role::Floor || prefab.role == Role::Barrier;
    const MeshBuilder sideOn = (liesOnPlane ? upright.turned({270, 0, 0}) : upright).moved({0, -0.5F, 0});
    shapeOf(prefab)(plane == Plane::XZ ? upright : sideOn, detail);
    return mesh;
}

} // namespace

PrefabMeshes::Number PrefabMeshes::numberOf(const Object& object, bool isFar) {
    const Prefab& prefab = prefabs_[object.prefab];
    ShapeDetail detail{.isFar = isFar};
    if (!object.fields.isEmpty() && prefab.art.startsWith(u"building")) {
        // A building that is larger all round has larger storeys, and no more of them.
        const Vec3 scale = object.fields.scale();
        detail.storeys = qRound(std::clamp<float>(
            std::abs(scale.y) / std::max(std::min(std::abs(scale.x), std::abs(scale.z)), 1.0F) * 2, 1,
            mostStoreys));
    }
    const bool isUnseen = isMarkup(object, prefab);
    const std::uint64_t key =
        std::uint64_t{object.prefab.number()} << 9 | int{isUnseen} << 8 | detail.storeys << 1 | int{isFar};
    const auto [entry, isNew] = numbers_.try_emplace(key, static_cast<Number>(meshes_.size()));
    if (isNew) {
        meshes_.push_back(isUnseen ? Mesh() : meshOf(prefab, plane_, detail));
    }
    return entry->second;
}

} // namespace levelweft
