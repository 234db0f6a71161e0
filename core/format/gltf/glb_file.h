#pragma once

#include "core/base/result.h"
#include "core/format/gltf/gltf_meshes.h"
#include "core/model/objects/name_table.h"

#include <Eigen/Core>

class QFileDevice;

namespace levelweft {

/// Writes a binary glTF file from Unity's left-handed space. tinygltf writes everything but the list of
/// nodes, which is streamed: the library holds each node in memory twice, at over a kilobyte, and a million
/// objects must export within a second.
class GlbFile {
public:
    /// `addNode` must be called exactly `nodeCount` times. `device` must be empty, and the caller reports its
    /// errors.
    GlbFile(QFileDevice& device, QString title, std::size_t nodeCount);

    /// Returns the mesh's index. The mesh must have triangles.
    int addMesh(const QString& name, const Mesh& mesh) { return meshes_.add(name, mesh); }
    /// Adds a node at the object's position and rotation, with its fields as extras. The node's name is the
    /// prefab's name plus `suffix`, which must need no escaping in JSON. `mesh` is -1 for none.
    void addNode(const QByteArray& suffix, int mesh, const Object& object,
                 const Eigen::Vector3d& scale = {1, 1, 1});

    /// Fails when the file has passed the 4 GiB that the format can hold.
    Result<> finish();

private:
    void flushIfLarge();

    QFileDevice& device_;
    QString title_;
    /// JSON text that has not been written yet.
    QByteArray json_;
    /// By prefab: a node's text up to its name's suffix.
    NameTable<QByteArray> nodePrefixes_;
    GltfMeshes meshes_;
};

} // namespace levelweft
