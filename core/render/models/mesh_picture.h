#pragma once

#include "core/model/meshes/mesh.h"

#include <QImage>

#include <Eigen/Core>

namespace levelweft {

/// An orthographic view of a mesh. It maps a position to (right, up, away from the viewer).
using MeshView = Eigen::Matrix3f;

/// As the canvas sees XZ: +X is right and +Z is up.
MeshView viewFromAbove();
/// Degrees are Unity's: `yaw` clockwise from looking along +Z, and `pitch` downward. Both 0 is how the canvas
/// sees XY.
MeshView viewToward(float yaw, float pitch);

/// The box round the mesh as it is seen, in its own units, with x to the right and y down.
QRectF meshExtent(const Mesh& mesh, const MeshView& view);

/// Draws `window`, which is in the terms of `meshExtent`, as a premultiplied picture. It needs no OpenGL. The
/// light comes from the viewer, so a turned picture is that of a turned mesh, and what is nearer is brighter.
QImage meshPicture(const Mesh& mesh, const MeshView& view, const QRectF& window, QSize size);

/// A square picture of the whole mesh in a three-quarter view.
QImage meshThumbnail(const Mesh& mesh, int size);

} // namespace levelweft
