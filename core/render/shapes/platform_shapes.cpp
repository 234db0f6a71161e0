#include "core/render/shapes/prefab_shape.h"

namespace levelweft {
namespace {

constexpr QRgb machinery = 0x454c5e;

void ladderShape(const MeshBuilder& build, ShapeDetail) {
    for (const float x : {-0.34F, 0.22F}) {
        build.box({x, 0, -0.06F}, {x + 0.12F, 1, 0.06F});
    }
    for (const float y : {0.12F, 0.45F, 0.78F}) {
        build.shaded(1.15F).box({-0.22F, y, -0.04F}, {0.22F, y + 0.1F, 0.04F});
    }
}

void springShape(const MeshBuilder& build, ShapeDetail) {
    build.colored(machinery).cylinder(12, 0.34F, 0, 0.12F);
    build.colored(0xc9d1e0).lathe(
        10, {{0.14F, 0.12F}, {0.26F, 0.24F}, {0.14F, 0.36F}, {0.26F, 0.48F}, {0.14F, 0.6F}});
    build.cylinder(12, 0.4F, 0.6F, 0.78F);
}

void moverShape(const MeshBuilder& build, ShapeDetail) {
    build.block(1, 0.65F, 1);
    build.colored(machinery).block(0.4F, 0.5F, 0.65F);
}

} // namespace

PrefabShapes platformShapes() {
    return {{"ladder", ladderShape},
            {"one-way", [](const MeshBuilder& build, ShapeDetail) { build.block(1, 0.75F, 1); }},
            {"spring", springShape},
            {"mover", moverShape}};
}

} // namespace levelweft
