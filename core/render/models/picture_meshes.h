#pragma once

#include "core/model/meshes/mesh.h"
#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

#include <map>

namespace levelweft {

/// Makes the meshes that show tiles and sprites in 3D, in cells. Those of one sheet share its texture.
class PictureMeshes {
public:
    /// `levelPixels` are the level's `Stage::cellPixels`.
    PictureMeshes(Plane plane, QSize levelPixels) : plane_(plane), levelPixels_(levelPixels) {}

    /// On XY a picture is a flat quad in the plane. On XZ it covers a block for a solid, stands upright for a
    /// player, enemy, pickup or key, and otherwise lies flat. `rank` is the layer's rank, which lifts the
    /// mesh clear of lower layers.
    Mesh meshOf(const Prefab& prefab, Flip flip, int rank);

private:
    Plane plane_;
    QSize levelPixels_;
    /// Keyed by the picture's file and its transparent color.
    std::map<std::pair<QString, std::optional<QRgb>>, std::shared_ptr<const Texture>> textures_;
};

} // namespace levelweft
