#include "core/render/shapes/prefab_shape.h"

namespace levelweft {
namespace {

using Build = const MeshBuilder&;

constexpr QRgb stone = 0x8f98ab;
constexpr QRgb glass = 0x2b3d55;
constexpr QRgb litGlass = 0xffe2a0;
constexpr QRgb roofing = 0x70757d;
constexpr QRgb iron = 0x23262e;

void lid(Build build, float half, float y) {
    build.face({{-half, y, -half}, {-half, y, half}, {half, y, half}, {half, y, -half}});
}

/// A side that faces -Z, of stones in slightly different shades, so that it has features from close up.
void masonry(Build side, float half, float z, int across) {
    constexpr int courses = 4;
    constexpr std::array shades = {1.0F, 0.92F, 1.06F, 0.97F, 0.89F};
    const float width = 2 * half / static_cast<float>(across);
    for (int course = 0; course < courses; ++course) {
        for (int at = 0; at < across; ++at) {
            const float left = static_cast<float>(at) * width - half;
            const float bottom = static_cast<float>(course) / courses;
            side.shaded(shades[(course + 2 * at) % shades.size()])
                .panel(left, bottom, left + width, bottom + 1.0F / courses, z);
        }
    }
}

void stoneWall(Build build, ShapeDetail detail, float halfLength, float halfDepth) {
    const MeshBuilder stones = build.colored(stone).darkBelow(1);
    if (detail.isFar) {
        stones.box({-halfLength, 0, -halfDepth}, {halfLength, 1, halfDepth});
        return;
    }
    stones.around(2, [&](Build side) {
        masonry(side, halfLength, -halfDepth, 2);
        masonry(side.turned({0, 90, 0}), halfDepth, -halfLength, halfDepth < halfLength ? 1 : 2);
    });
    const auto corners = [&](float y, float z) -> std::vector<MeshBuilder::Point> {
        return {{-halfLength, y, -z}, {-halfLength, y, z}, {halfLength, y, z}, {halfLength, y, -z}};
    };
    stones.face(corners(1, halfDepth));
    stones.face(corners(0, -halfDepth));
}

void ground(Build build, ShapeDetail) {
    build.colored(0x8a5e3c).block(1, 0, 0.8F);
    build.colored(0x62ae46).block(1, 0.8F, 1);
}

void floorTile(Build build, ShapeDetail detail) {
    if (detail.isFar) {
        lid(build.shaded(0.86F), 0.5F, 0);
        return;
    }
    // The rim is level with the middle, so that no gap opens under a wall beside it.
    constexpr float inner = 0.475F;
    const MeshBuilder rim = build.shaded(0.78F);
    rim.around(4, [&](Build side) {
        side.panel(-0.5F, -0.1F, 0.5F, 0, -0.5F);
        side.face({{-0.5F, 0, -0.5F}, {-inner, 0, -inner}, {inner, 0, -inner}, {0.5F, 0, -0.5F}});
    });
    lid(rim.turned({180, 0, 0}), 0.5F, 0.1F);
    lid(build.shaded(0.87F), inner, 0);
}

void path(Build build, ShapeDetail) {
    build.shaded(0.75F).block(0.96F, -0.22F, -0.012F);
    lid(build, 0.43F, 0);
}

/// A floor that reaches deep enough to close the gap down to the next step of a hillside.
void column(Build build, ShapeDetail) {
    build.shaded(0.85F).around(4, [](Build side) { side.panel(-0.5F, -3, 0.5F, 0, -0.5F); });
    lid(build, 0.5F, 0);
}

void door(Build build, ShapeDetail) {
    build.darkBelow(1).block(0.88F, 0, 0.92F);
    build.shaded(0.7F).block(0.98F, 0.92F, 1.02F);
    build.colored(iron).around(4, [](Build side) {
        side.panel(-0.09F, 0.48F, 0.09F, 0.66F, -0.45F);
        side.panel(-0.04F, 0.28F, 0.04F, 0.48F, -0.45F);
    });
}

void gate(Build build, ShapeDetail) {
    build.around(4, [](Build side) {
        side.shaded(1.2F).box({-0.48F, 0.88F, -0.48F}, {0.38F, 1, -0.38F});
        for (const float x : {-0.43F, -0.215F, 0.0F, 0.215F}) {
            side.moved({x, 0, -0.43F}).lathe(4, {{0.045F, 0}, {0.045F, 0.88F}});
        }
    });
}

/// Walls up to `top`, with `columns` windows in each storey of each side. Far away, each row of windows is
/// one band.
void facade(Build build, ShapeDetail detail, float half, float top, int columns, float paneShare) {
    build.darkBelow(top).block(2 * half, 0, top);
    const int across = detail.isFar ? 1 : columns;
    const float storey = top / (static_cast<float>(detail.storeys) + 0.25F);
    const float bay = 1.8F * half / static_cast<float>(across);
    const float width = bay * (detail.isFar ? 0.85F : paneShare);
    int pane = detail.storeys;
    build.around(4, [&](Build side) {
        for (int at = 0; at < detail.storeys * across; ++at) {
            const int row = at / across;
            const float x = (static_cast<float>(at % across) + 0.5F) * bay - 0.9F * half;
            const float y = (static_cast<float>(row) + 0.35F) * storey;
            const bool isLit = !detail.isFar && (++pane * 37 + row * 11) % 13 < 2;
            side.colored(isLit ? litGlass : glass)
                .panel(x - width / 2, y, x + width / 2, y + storey * (detail.isFar ? 0.38F : 0.55F),
                       -half - 0.008F);
        }
    });
}

/// Converts a height in storeys to a share of the building's height, for parts that must not stretch with it.
float fixedHeight(ShapeDetail detail, float storeys) {
    return storeys / static_cast<float>(std::max(detail.storeys, 2));
}

void flatRoof(Build build, ShapeDetail detail, float half, float top) {
    lid(build.colored(roofing), half - 0.05F, top + fixedHeight(detail, 0.025F));
    if (!detail.isFar) {
        build.colored(0xb4b9c0).box({-0.24F, top, 0}, {0.02F, 1, 0.22F});
    }
}

void house(Build build, ShapeDetail detail) {
    const float eaves = 1 - fixedHeight(detail, 0.75F);
    facade(build.colored(0xeadfc8), {std::max(detail.storeys - 1, 1), detail.isFar}, 0.43F, eaves, 2, 0.5F);
    build.lathe(4, {{0, eaves}, {0.7F, eaves}, {0, 1}});
}

void shop(Build build, ShapeDetail detail) {
    const float top = 1 - fixedHeight(detail, 0.2F);
    facade(build, detail, 0.43F, top, 2, 0.8F);
    flatRoof(build, detail, 0.43F, top);
    const float awning = fixedHeight(detail, 0.8F);
    build.colored(0xc9473d).lathe(4, {{0.6F, awning}, {0.72F, awning}, {0.6F, awning * 1.22F}});
}

void apartment(Build build, ShapeDetail detail) {
    const float top = 1 - fixedHeight(detail, 0.25F);
    facade(build.shaded(1.3F), detail, 0.47F, top, 3, 0.55F);
    flatRoof(build, detail, 0.47F, top);
}

void office(Build build, ShapeDetail detail) {
    const float top = 1 - fixedHeight(detail, 0.25F);
    facade(build.shaded(1.4F), detail, 0.47F, top, 2, 0.9F);
    flatRoof(build, detail, 0.47F, top);
}

void tower(Build build, ShapeDetail detail) {
    const float top = 1 - fixedHeight(detail, 0.6F);
    facade(build.shaded(1.6F), detail, 0.46F, top, 3, 0.78F);
    build.shaded(1.3F).block(0.6F, top, (top + 1) / 2);
    build.colored(0xd8dde4).lathe(4, {{0.05F, top}, {0, 1 + fixedHeight(detail, 0.6F)}});
}

} // namespace

PrefabShapes structureShapes() {
    return {
        {"wall", [](Build build, ShapeDetail detail) { stoneWall(build, detail, 0.5F, 0.5F); }},
        {"wall-thin", [](Build build, ShapeDetail detail) { stoneWall(build, detail, 0.56F, 0.06F); }},
        {"ground", ground},
        {"floor", floorTile},
        {"path", path},
        {"column", column},
        {"swatch", [](Build build, ShapeDetail) { build.block(1, 0, 1); }},
        {"unknown",
         [](Build build, ShapeDetail) {
             build.block(0.7F, 0, 0.7F);
             build.shaded(1.4F).moved({0, 0.35F, 0.35F}).turned({90, 0, 0}).lathe(4, {{0.2F, 0}, {0, 0.15F}});
         }},
        {"door", door},
        {"gate", gate},
        {"building-house", house},
        {"building-shop", shop},
        {"building-apartment", apartment},
        {"building-office", office},
        {"building-tower", tower}};
}

} // namespace levelweft
