#include "core/render/shapes/prefab_shape.h"

namespace levelweft {
namespace {

using Build = const MeshBuilder&;

constexpr QRgb bark = 0x6a4a32;

/// The trunk starts below the ground, so that its downhill side does not hang in the air.
void trunk(Build build, ShapeDetail detail, float radius, float top) {
    build.lathe(detail.isFar ? 3 : 5,
                {{radius, -0.06F}, {detail.isFar ? 0 : radius * 0.7F, detail.isFar ? top * 2 : top}});
}

void oak(Build build, ShapeDetail detail) {
    trunk(build.colored(bark), detail, 0.06F, 0.45F);
    const MeshBuilder leaves = build.darkBelow(0.9F).shaded(1.1F);
    if (detail.isFar) {
        leaves.lathe(5, {{0.4F, 0.3F}, {0.36F, 0.76F}, {0, 0.98F}});
        return;
    }
    leaves.lathe(6, {{0, 0.32F}, {0.33F, 0.42F}, {0.38F, 0.68F}, {0.22F, 0.92F}, {0, 1}});
    build.moved({0.27F, 0.52F, 0.08F}).ball(5, 0.22F);
    build.shaded(0.9F).moved({-0.23F, 0.5F, -0.16F}).ball(5, 0.2F);
}

void pine(Build build, ShapeDetail detail) {
    const MeshBuilder needles = build.darkBelow(1).shaded(1.25F);
    if (detail.isFar) {
        needles.lathe(5, {{0.3F, 0.06F}, {0, 1.3F}});
        return;
    }
    trunk(build.colored(bark), detail, 0.04F, 0.25F);
    needles.lathe(6, {{0, 0.22F},
                      {0.33F, 0.18F},
                      {0.13F, 0.55F},
                      {0.25F, 0.52F},
                      {0.08F, 0.88F},
                      {0.16F, 0.85F},
                      {0, 1.3F}});
}

void birch(Build build, ShapeDetail detail) {
    trunk(build.colored(0xe8e6dc), detail, 0.035F, 0.45F);
    const MeshBuilder leaves = build.darkBelow(1);
    if (detail.isFar) {
        leaves.lathe(4, {{0.25F, 0.38F}, {0.22F, 0.85F}, {0, 1.1F}});
    } else {
        leaves.lathe(6, {{0, 0.34F}, {0.2F, 0.44F}, {0.26F, 0.66F}, {0.17F, 0.94F}, {0, 1.1F}});
    }
}

/// The tuft stands off center, so that tufts on a grid, each turned its own way, do not line up in rows.
void tuft(Build build, int blades, float height, float spread) {
    build.moved({0.36F, -0.08F, 0}).litFromAbove().darkBelow(height).around(blades, [&](Build blade) {
        height *= 0.94F;
        blade.bothFaces(
            {{-0.06F, -0.05F, spread * 0.3F}, {0.04F, height, spread}, {0.06F, -0.05F, spread * 0.4F}});
    });
}

void flower(Build build, QRgb heart) {
    build.litFromAbove().around(2, [&](Build side) {
        const MeshBuilder stem = side.moved({0.22F, 0, 0.1F});
        stem.colored(0x4a8a34).bothFaces({{-0.025F, -0.05F, 0}, {0, 0.42F, 0}, {0.025F, -0.05F, 0}});
        const MeshBuilder head = stem.moved({0, 0.4F, 0}).turned({25, 0, 0});
        head.lathe(5, {{0, -0.05F}, {0.12F, 0.02F}, {0, 0}});
        head.colored(heart).lathe(3, {{0.05F, 0.01F}, {0, 0.04F}});
    });
}

} // namespace

PrefabShapes plantShapes() {
    return {{"tree-oak", oak},
            {"tree-pine", pine},
            {"tree-birch", birch},
            {"grass-short", [](Build build, ShapeDetail) { tuft(build.shaded(0.9F), 4, 0.5F, 0.3F); }},
            {"grass-tall", [](Build build, ShapeDetail) { tuft(build.shaded(1.1F), 5, 0.9F, 0.3F); }},
            {"grass-dry", [](Build build, ShapeDetail) { tuft(build, 5, 0.6F, 0.42F); }},
            {"flower-poppy", [](Build build, ShapeDetail) { flower(build, 0x23262e); }},
            {"flower-daisy", [](Build build, ShapeDetail) { flower(build, 0xf5c518); }}};
}

} // namespace levelweft
