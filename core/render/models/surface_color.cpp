#include "core/render/models/surface_color.h"

#include "core/model/meshes/texture.h"

#include <cmath>

namespace levelweft {
namespace {

int texelAlong(float coordinate, int size, Material::Wrap wrap) {
    if (wrap == Material::Wrap::Repeat) {
        coordinate -= std::floor(coordinate);
    } else if (wrap == Material::Wrap::Mirror) {
        coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
    }
    return coordinate > 0
               ? std::min(static_cast<int>(std::min(coordinate, 1.0F) * static_cast<float>(size)), size - 1)
               : 0;
}

} // namespace

SurfaceColor::SurfaceColor(const Material& material)
    : material_(material),
      map_(material.maps[Material::BaseColor] ? &material.maps[Material::BaseColor]->image() : nullptr),
      tint_{srgbOf(material.color[0]), srgbOf(material.color[1]), srgbOf(material.color[2]),
            material.color[3]} {}

std::array<float, 4> SurfaceColor::at(const Corners& corners, const std::array<float, 3>& weights) const {
    const auto [a, b, c] = corners;
    const auto mixed = [&](float first, float second, float third) {
        return first * weights[0] + second * weights[1] + third * weights[2];
    };
    QRgb texel = 0xffffffff;
    if (map_) {
        const int x = texelAlong(mixed(a->uv[0], b->uv[0], c->uv[0]), map_->width(), material_.wrap[0]);
        const int y = texelAlong(mixed(a->uv[1], b->uv[1], c->uv[1]), map_->height(), material_.wrap[1]);
        texel = reinterpret_cast<const QRgb*>(map_->constScanLine(y))[x];
    }
    const auto channel = [&](int number, int mapped) {
        const float own = mixed(a->color[number], b->color[number], c->color[number]);
        return std::clamp(tint_[number] * own * static_cast<float>(mapped) / (255 * 255), 0.0F, 1.0F);
    };
    float alpha = material_.alpha == Material::Alpha::Opaque ? 1 : channel(3, qAlpha(texel));
    if (material_.alpha == Material::Alpha::Mask) {
        alpha = alpha >= material_.alphaCutoff ? 1 : 0;
    }
    return {channel(0, qRed(texel)), channel(1, qGreen(texel)), channel(2, qBlue(texel)), alpha};
}

} // namespace levelweft
