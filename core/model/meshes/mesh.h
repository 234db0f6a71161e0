#pragma once

#include "core/model/objects/object.h"

#include <QRgb>

#include <array>
#include <memory>

namespace levelweft {

class Texture;

/// What some triangles are covered with, in the terms of glTF. Levelweft draws the base color alone, and
/// carries the rest into exports.
struct Material {
    enum Map { BaseColor, Normal, MetallicRoughness, Occlusion, Emissive, MapCount };
    enum class Alpha { Opaque, Mask, Blend };
    enum class Wrap { Repeat, Clamp, Mirror };

    QString name = "Matte";
    /// Red, green, blue and alpha, linear. It multiplies the base color map and the vertices' colors.
    std::array<float, 4> color{1, 1, 1, 1};
    std::array<float, 3> emission{};
    float metallic = 0;
    float roughness = 1;
    std::array<std::shared_ptr<const Texture>, MapCount> maps;
    /// Along u and along v.
    std::array<Wrap, 2> wrap{};
    /// Whether its maps are pixel art, which is not smoothed when enlarged.
    bool isPixelArt = false;
    bool isDoubleSided = false;
    Alpha alpha = Alpha::Opaque;
    float alphaCutoff = 0.5F;

    bool operator==(const Material&) const = default;
};

/// Triangles in Unity's left-handed space. (b - a) x (c - a) points out of each, which is clockwise to the
/// eye.
struct Mesh {
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        /// Red, green, blue and alpha, in sRGB.
        std::array<std::uint8_t, 4> color;
        /// From 0,0 at the top left of a map to 1,1.
        std::array<float, 2> uv{};
    };
    /// A run of `indices` with one material.
    struct Part {
        std::size_t first = 0;
        std::size_t count = 0;
        Material material;
    };

    /// `parts`, or else one matte part for the whole mesh.
    std::vector<Part> allParts() const {
        return parts.empty() ? std::vector<Part>{{0, indices.size(), {}}} : parts;
    }

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// Empty for a mesh that has only vertex colors.
    std::vector<Part> parts;
};

inline std::array<std::uint8_t, 4> vertexColor(QRgb color) {
    return {static_cast<std::uint8_t>(qRed(color)), static_cast<std::uint8_t>(qGreen(color)),
            static_cast<std::uint8_t>(qBlue(color)), 255};
}

/// Convert a color channel between sRGB and linear light, both from 0 to 1.
float linearOf(float srgb);
float srgbOf(float linear);

} // namespace levelweft
