#pragma once

#include "core/model/meshes/mesh.h"

namespace levelweft {

/// Two triangles for each square of a grid of `width` by `depth` vertices, numbered along X first. They are
/// cut along the diagonal that `Ground::heightAt` assumes.
std::vector<std::uint32_t> gridIndices(int width, int depth);

} // namespace levelweft
