#pragma once

#include "core/base/result.h"
#include "core/model/name_table.h"
#include "core/render/mesh.h"

#include <QJsonArray>
#include <QJsonObject>

class QFileDevice;

namespace levelweft {

/// Writes a binary glTF file, its nodes as they come. It takes Unity's left-handed space, and mirrors Z to
/// give glTF's right-handed one.
class GlbFile {
public:
    enum Material { Matte, Water };

    /// Exactly `nodeCount` nodes must follow. `device` is empty; its errors are the caller's to report.
    GlbFile(QFileDevice& device, QString title, std::size_t nodeCount);

    /// Returns the mesh's index. It must have triangles.
    int addMesh(const QString& name, const Mesh& mesh, Material material = Matte);
    /// A node at the object's pose, `size` times as large, with its fields as extras. It is named by the
    /// object's prefab and `suffix`, which holds nothing that JSON escapes. `mesh` is -1 for none.
    void addNode(const QByteArray& suffix, int mesh, const Object& object, double size = 1);

    /// Fails when the file has passed the 4 GiB that the format can hold.
    Result<> finish();

private:
    int addView(const void* bytes, std::size_t length, QJsonObject view);
    int addAccessor(const QJsonObject& accessor);
    void writeIfMuch();

    QFileDevice& device_;
    QString title_;
    /// JSON text that has not been written yet.
    QByteArray json_;
    /// By prefab: a node's text up to its name's suffix.
    NameTable<QByteArray> openings_;
    QByteArray binary_;
    QJsonArray views_;
    QJsonArray accessors_;
    QJsonArray meshes_;
};

} // namespace levelweft
