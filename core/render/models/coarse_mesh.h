#pragma once

#include "core/model/meshes/mesh.h"

namespace levelweft {

/// A stand-in for a mesh that is small on screen. It keeps no detail finer than one part in `divisions` of
/// its longest side, and has its textures' colors in its vertices. It reaches as far as the mesh on every
/// side, so pieces that met still meet.
Mesh coarseMesh(const Mesh& mesh, int divisions);

} // namespace levelweft
