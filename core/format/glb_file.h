#pragma once

#include "core/base/result.h"
#include "core/render/mesh.h"

#include <QJsonArray>
#include <QJsonObject>

namespace levelweft {

/// Collects meshes and nodes for a binary glTF file. It takes Unity's left-handed space, and mirrors Z to
/// give glTF's right-handed one.
class GlbFile {
public:
    enum Material { Matte, Water };

    /// Returns the mesh's index. It must have triangles.
    int addMesh(const QString& name, const Mesh& mesh, Material material = Matte);
    /// A node at the object's pose, `size` times as large, with its fields as extras. `mesh` is -1 for none.
    void addNode(const QString& name, int mesh, const Object& object, double size = 1);

    /// Fails when the file would pass the 4 GiB that the format can hold.
    Result<> write(const QString& path, const QString& title) const;

private:
    int addView(const void* bytes, std::size_t length, QJsonObject view);
    int addAccessor(const QJsonObject& accessor);

    QByteArray binary_;
    QJsonArray views_;
    QJsonArray accessors_;
    QJsonArray meshes_;
    /// JSON text, each node with a comma before it: a level's worth of QJsonObjects would take gigabytes.
    QByteArray nodes_;
    int nodeCount_ = 0;
};

} // namespace levelweft
