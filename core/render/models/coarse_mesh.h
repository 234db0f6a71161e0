#pragma once

#include "core/model/meshes/mesh.h"

namespace levelweft {

/// A simplified mesh for drawing `mesh` when it is small on screen. It keeps no detail finer than 1 /
/// `divisions` of the longest side, and has the textures' colors baked into its vertices. Its bounds are the
/// same as the original's, so adjacent pieces still meet.
Mesh coarseMesh(const Mesh& mesh, int divisions);

} // namespace levelweft
