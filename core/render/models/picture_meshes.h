#pragma once

#include "core/model/grid.h"
#include "core/model/meshes/mesh.h"
#include "core/model/palette.h"

#include <map>

namespace levelweft {

/// Makes the meshes that show tiles and sprites in 3D, in cells. Those of one sheet share its texture.
class PictureMeshes {
public:
    /// `levelPixels` are the level's `Stage::cellPixels`.
    PictureMeshes(Plane plane, QSize levelPixels) : plane_(plane), levelPixels_(levelPixels) {}

    /// On XY a picture is a sheet in the plane. On XZ a solid's covers a block, a figure's stands upright,
    /// and any other lies flat. `rank` is that of its layer, which lifts it clear of those below.
    Mesh meshOf(const Prefab& prefab, Flip flip, int rank);

private:
    Plane plane_;
    QSize levelPixels_;
    /// By the picture's file, and the color of it that is not drawn.
    std::map<std::pair<QString, std::optional<QRgb>>, std::shared_ptr<const Texture>> textures_;
};

} // namespace levelweft
