#pragma once

#include "core/model/ground/field.h"

namespace levelweft {

/// The surface of a patch's rivers and lakes, as three corners for each triangle. X and Z are measured from
/// the patch's first sample. It reaches under the banks, so that the ground cuts the shore.
std::vector<Vec3> waterTriangles(const Patch& patch, double spacing);

} // namespace levelweft
