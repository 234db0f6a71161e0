#include "core/render/shapes/prefab_shape.h"

namespace levelweft {
namespace {

using Build = const MeshBuilder&;

constexpr QRgb charcoal = 0x23262e;
constexpr QRgb ivory = 0xf4f4f4;
constexpr QRgb steel = 0x9aa3b2;

void eyes(Build build, float y, float z) {
    for (const float x : {-0.1F, 0.1F}) {
        build.colored(ivory).moved({x, y, z}).ball(5, 0.075F);
        build.colored(charcoal).moved({x, y, z + 0.055F}).ball(4, 0.04F);
    }
}

void player(Build build, ShapeDetail) {
    build.shaded(0.9F).lathe(8, {{0, 0}, {0.24F, 0}, {0.22F, 0.3F}, {0.12F, 0.56F}, {0, 0.56F}});
    build.colored(0xf6d7b0).moved({0, 0.72F, 0}).ball(8, 0.19F);
    build.colored(charcoal).box({-0.12F, 0.7F, 0.1F}, {0.12F, 0.78F, 0.2F});
}

void patrol(Build build, ShapeDetail) {
    build.shaded(0.85F).lathe(8, {{0, 0}, {0.36F, 0}, {0.36F, 0.25F}, {0.24F, 0.5F}, {0, 0.6F}});
    eyes(build, 0.36F, 0.27F);
}

void chaser(Build build, ShapeDetail) {
    build.moved({0, 0.38F, 0}).ball(8, 0.32F);
    for (const float lean : {-35.0F, 35.0F}) {
        build.colored(ivory).moved({0, 0.38F, 0}).turned({0, 0, lean}).lathe(4, {{0.09F, 0.26F}, {0, 0.55F}});
    }
    eyes(build, 0.45F, 0.26F);
}

void guard(Build build, ShapeDetail) {
    build.shaded(0.85F).block(0.5F, 0, 0.68F);
    build.colored(steel).lathe(4, {{0, 0.68F}, {0.42F, 0.68F}, {0, 0.96F}});
    build.colored(steel)
        .moved({0.36F, 0, 0.1F})
        .lathe(4, {{0.025F, 0}, {0.025F, 0.8F}, {0.07F, 0.8F}, {0, 1}});
    eyes(build, 0.52F, 0.23F);
}

void coin(Build build, ShapeDetail) {
    const MeshBuilder upright = build.colored(0xffcf30).moved({0, 0.45F, 0}).turned({90, 0, 0});
    upright.lathe(10, {{0, -0.05F}, {0.22F, -0.03F}, {0.22F, 0.03F}, {0, 0.05F}});
}

void key(Build build, ShapeDetail) {
    build.moved({0, 0.72F, 0}).hoop(8, 0.14F, 0.1F);
    build.box({-0.035F, 0.14F, -0.035F}, {0.035F, 0.58F, 0.035F});
    for (const float y : {0.15F, 0.29F}) {
        build.box({0.035F, y, -0.03F}, {0.17F, y + 0.08F, 0.03F});
    }
}

void pressurePlate(Build build, ShapeDetail) {
    build.colored(charcoal).block(0.76F, 0, 0.06F);
    build.cylinder(10, 0.28F, 0.06F, 0.16F);
}

void portal(Build build, ShapeDetail) {
    build.colored(charcoal).cylinder(10, 0.42F, 0, 0.04F);
    build.moved({0, 0.5F, 0}).hoop(12, 0.4F, 0.13F);
}

void flag(Build build, ShapeDetail) {
    build.shaded(0.8F).cylinder(10, 0.42F, 0, 0.05F);
    build.colored(ivory).moved({-0.15F, 0, 0}).cylinder(5, 0.025F, 0.05F, 1.1F);
    build.litFromAbove().bothFaces({{-0.13F, 1.08F, 0}, {0.45F, 0.88F, 0}, {-0.13F, 0.66F, 0}});
}

void spikes(Build build, ShapeDetail) {
    build.colored(charcoal).block(0.94F, 0, 0.04F);
    for (const float x : {-0.3F, 0.0F, 0.3F}) {
        for (const float z : {-0.3F, 0.0F, 0.3F}) {
            build.shaded(1.2F).moved({x, 0, z}).lathe(4, {{0.15F, 0.04F}, {0, 0.5F}});
        }
    }
}

} // namespace

PrefabShapes figureShapes() {
    return {{"player", player},       {"enemy-patrol", patrol},
            {"enemy-chaser", chaser}, {"enemy-guard", guard},
            {"coin", coin},           {"key", key},
            {"key-small", key},       {"switch", pressurePlate},
            {"portal-in", portal},    {"portal-out", portal},
            {"exit", flag},           {"spikes", spikes}};
}

} // namespace levelweft
