#pragma once

#include "core/model/object.h"

#include <QRgb>

#include <array>

namespace levelweft {

/// Triangles in Unity's left-handed space. (b - a) x (c - a) points out of each, which is clockwise to the
/// eye.
struct Mesh {
    struct Vertex {
        Vec3 position;
        Vec3 normal;
        /// Red, green, blue and alpha, in sRGB.
        std::array<std::uint8_t, 4> color;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

inline std::array<std::uint8_t, 4> vertexColor(QRgb color) {
    return {static_cast<std::uint8_t>(qRed(color)), static_cast<std::uint8_t>(qGreen(color)),
            static_cast<std::uint8_t>(qBlue(color)), 255};
}

/// Two triangles for each square of a grid of `width` by `depth` vertices, numbered along X first. They are
/// cut along the diagonal that `Ground::heightAt` assumes.
std::vector<std::uint32_t> gridIndices(int width, int depth);

} // namespace levelweft
