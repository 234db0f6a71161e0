#include "core/project/engines/art/mesh_file.h"

#include "core/model/meshes/texture.h"

#include <QDataStream>
#include <QHash>

#include <algorithm>
#include <cmath>

namespace levelweft {
namespace {

void writeMaterial(QDataStream& out, const Material& material, ArtFolder& folder) {
    out << static_cast<quint8>(material.alpha) << material.isDoubleSided << material.isPixelArt;
    for (int channel = 0; channel < 4; ++channel) {
        const float amount = std::clamp(material.color[channel], 0.0F, 1.0F);
        out << static_cast<quint8>(std::lround(255 * (channel < 3 ? srgbOf(amount) : amount)));
    }
    const Texture* map = material.maps[Material::BaseColor].get();
    const QByteArray name =
        map ? folder.put(map->name(), map->isJpeg() ? "jpg" : "png", map->file()).toLatin1() : QByteArray();
    out.writeBytes(name.constData(), static_cast<uint>(name.size()));
}

void writeTriangles(QDataStream& out, const Mesh& mesh, const Mesh::Part& part) {
    QHash<std::uint32_t, quint32> numbers;
    QList<std::uint32_t> used;
    QList<quint32> indices;
    for (std::size_t at = part.first; at < part.first + part.count; ++at) {
        const std::uint32_t index = mesh.indices[at];
        if (!numbers.contains(index)) {
            numbers[index] = static_cast<quint32>(used.size());
            used += index;
        }
        indices += numbers[index];
    }
    out << static_cast<quint32>(used.size());
    for (const std::uint32_t index : used) {
        const Mesh::Vertex& vertex = mesh.vertices[index];
        for (const Vec3 vector : {vertex.position, vertex.normal}) {
            out << vector.x << vector.y << vector.z;
        }
        out << vertex.uv[0] << vertex.uv[1];
        for (const quint8 channel : vertex.color) {
            out << channel;
        }
    }
    out << static_cast<quint32>(indices.size());
    for (const quint32 index : indices) {
        out << index;
    }
}

} // namespace

QString putMesh(ArtFolder& folder, const QString& stem, const Mesh& mesh) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.setFloatingPointPrecision(QDataStream::SinglePrecision);
    for (const Mesh::Part& part : mesh.allParts()) {
        writeMaterial(out, part.material, folder);
        writeTriangles(out, mesh, part);
    }
    return folder.put(stem, "mesh", bytes);
}

} // namespace levelweft
