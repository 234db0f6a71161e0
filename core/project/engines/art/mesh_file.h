#pragma once

#include "core/model/meshes/mesh.h"
#include "core/project/engines/art/art_folder.h"

namespace levelweft {

/// Puts a mesh and its base color maps in the folder, and returns the mesh's name there. Both loaders read
/// this form, since Unity imports no glTF and neither engine imports anything in a running game.
///
/// The file is little-endian, in the level's axes, and holds one part after another:
/// - a byte each for `Material::alpha`, `isDoubleSided` and `isPixelArt`, and four for the color in sRGB;
/// - the name of the map in the folder, as a 32-bit length (0 for none) and its letters;
/// - a 32-bit count of vertices, each eight floats (position, normal, uv) and four bytes of color;
/// - a 32-bit count of indices, each 32 bits.
QString putMesh(ArtFolder& folder, const QString& stem, const Mesh& mesh);

} // namespace levelweft
