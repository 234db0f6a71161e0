#pragma once

#include "core/model/meshes/mesh.h"

class QImage;

namespace levelweft {

/// The unlit color of a material anywhere on a triangle, as in the 3D view. The material must outlive this
/// object.
class SurfaceColor {
public:
    using Corners = std::array<const Mesh::Vertex*, 3>;

    explicit SurfaceColor(const Material& material);

    /// Red, green, blue and alpha in sRGB, from 0 to 1. `weights` are barycentric coordinates.
    std::array<float, 4> at(const Corners& corners, const std::array<float, 3>& weights) const;

private:
    const Material& material_;
    const QImage* map_;
    std::array<float, 4> tint_;
};

} // namespace levelweft
