#pragma once

#include "core/base/result.h"
#include "core/format/gltf/gltf_meshes.h"
#include "core/model/name_table.h"

#include <Eigen/Core>

class QFileDevice;

namespace levelweft {

/// Writes a binary glTF file from Unity's left-handed space. tinygltf writes all of it but the list of nodes,
/// which is written as it comes: the library holds each node in memory twice, at over a kilobyte, and a
/// million objects must export within a second.
class GlbFile {
public:
    /// Exactly `nodeCount` nodes must follow. `device` is empty; its errors are the caller's to report.
    GlbFile(QFileDevice& device, QString title, std::size_t nodeCount);

    /// Returns the mesh's index. It must have triangles.
    int addMesh(const QString& name, const Mesh& mesh) { return meshes_.add(name, mesh); }
    /// A node at the object's position and rotation, with its fields as extras. It is named by the
    /// object's prefab and `suffix`, which holds nothing that JSON escapes. `mesh` is -1 for none.
    void addNode(const QByteArray& suffix, int mesh, const Object& object,
                 const Eigen::Vector3d& scale = {1, 1, 1});

    /// Fails when the file has passed the 4 GiB that the format can hold.
    Result<> finish();

private:
    void writeIfMuch();

    QFileDevice& device_;
    QString title_;
    /// JSON text that has not been written yet.
    QByteArray json_;
    /// By prefab: a node's text up to its name's suffix.
    NameTable<QByteArray> openings_;
    GltfMeshes meshes_;
};

} // namespace levelweft
