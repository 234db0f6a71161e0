#pragma once

#include "core/base/result.h"
#include "core/model/meshes/mesh.h"
#include "core/model/meshes/model_file.h"
#include "core/model/space/grid.h"

#include <Eigen/Geometry>

namespace levelweft {

struct Level;
struct Palette;
struct Prefab;

/// What a model's file holds, as one mesh. It is in world units and the level's axes, about the object's
/// position, before the object is scaled and turned. The cell size does not change it.
struct Model {
    static constexpr qint64 mostBytes = 256 << 20;
    static constexpr std::size_t mostTriangles = 2'000'000;
    /// The farthest that a vertex may lie from the pivot, in world units.
    static constexpr int farthestReach = 100'000;

    /// Empty exactly when there is a `problem`.
    Mesh mesh;
    Eigen::AlignedBox3f bounds;
    /// Why it cannot be shown.
    std::optional<Error> problem;
    /// Problems that do not keep the model from being shown, such as a missing texture. Each is a clause for
    /// `modelWarnings`.
    QStringList warnings;
    /// Its own file and those that it names, whether or not they are there.
    QStringList files;
    /// For an FBX file with one top-level node: that node's rotation, in the level's axes. It is already
    /// applied to the mesh.
    Eigen::Matrix3f rootTurn = Eigen::Matrix3f::Identity();
};

/// Reads a glTF, GLB, OBJ or FBX file. See `ModelFile`, which is how prefabs get theirs.
Model readModel(const QString& path, const QString& folder, const ModelFile::Fit& fit = {});

/// Null when the prefab has no model, or one that cannot be read.
const Model* modelOf(const Prefab& prefab);

/// The object's rotation times its scale.
Eigen::Matrix3f basisOf(const Object& object);
/// The box round the model as the object places it in the world, and that box on the working plane.
Eigen::AlignedBox3f boundsOf(const Model& model, const Object& object);
Area footprintOf(const Model& model, const Object& object, const Grid& grid);

/// How far from a cell's center the object goes so that its model fills whole cells. That is half a cell
/// along an axis on which the model's pivot lies on a line of the grid, as at the top of many stairs.
QPointF gridFitOffsetOf(const Prefab& prefab, const Object& object, const Grid& grid);

/// What is wrong with the prefab's model, as clauses that name the prefab and the file.
QStringList modelWarnings(const Prefab& prefab);
/// The same as sentences, for every prefab that the level uses.
QStringList modelNotes(const Level& level, const Palette& palette);

} // namespace levelweft
