#include "core/format/glb_file.h"

#include "core/base/decimal.h"
#include "core/base/files.h"
#include "core/model/pose.h"
#include "core/render/relief.h"

#include <QIODevice>
#include <QJsonDocument>

#include <bit>

namespace levelweft {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF buffers are little-endian");

// The numbers that glTF takes from OpenGL.
constexpr int unsignedShort = 5123;
constexpr int unsignedInt = 5125;
constexpr int floatingPoint = 5126;
constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

struct GlbVertex {
    Vec3 position;
    Vec3 normal;
    std::array<std::uint16_t, 4> color;
};

/// glTF's colors are linear.
double linear(int channel) {
    const double value = channel / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

Vec3 mirrored(Vec3 vector) {
    return {vector.x, vector.y, -vector.z};
}

GlbVertex converted(const Mesh::Vertex& vertex) {
    const auto channel = [&](int at) {
        return static_cast<std::uint16_t>(std::lround(linear(vertex.color[at]) * 65535));
    };
    return {mirrored(vertex.position), mirrored(vertex.normal), {channel(0), channel(1), channel(2), 65535}};
}

QByteArray compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

void appendNumbers(QByteArray& json, const char* name, std::initializer_list<double> numbers) {
    json.append(",\"").append(name).append("\":");
    char separator = '[';
    for (const double number : numbers) {
        constexpr double largest = std::numeric_limits<float>::max();
        std::array<char, maxDecimalLength> text{};
        const char* end =
            writeDecimal(text.data(), static_cast<float>(std::clamp(number, -largest, largest)));
        json.append(std::exchange(separator, ',')).append(text.data(), end - text.data());
    }
    json += ']';
}

QJsonArray materials() {
    const QJsonArray tint = {linear(qRed(waterColor)), linear(qGreen(waterColor)), linear(qBlue(waterColor)),
                             0.6};
    return {QJsonObject{{"name", "Matte"}, {"pbrMetallicRoughness", QJsonObject{{"metallicFactor", 0}}}},
            QJsonObject{
                {"name", "Water"},
                {"alphaMode", "BLEND"},
                {"pbrMetallicRoughness",
                 QJsonObject{{"metallicFactor", 0}, {"roughnessFactor", 0.15}, {"baseColorFactor", tint}}}}};
}

} // namespace

int GlbFile::addView(const void* bytes, std::size_t length, QJsonObject view) {
    view["buffer"] = 0;
    view["byteOffset"] = binary_.size();
    view["byteLength"] = static_cast<qint64>(length);
    binary_.append(static_cast<const char*>(bytes), static_cast<qsizetype>(length));
    views_ += view;
    return static_cast<int>(views_.size() - 1);
}

int GlbFile::addAccessor(const QJsonObject& accessor) {
    accessors_ += accessor;
    return static_cast<int>(accessors_.size() - 1);
}

int GlbFile::addMesh(const QString& name, const Mesh& mesh, Material material) {
    std::vector<GlbVertex> vertices(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, vertices.begin(), converted);
    // A mirror turns triangles inside out; reading the indices backward turns them back.
    const std::vector<std::uint32_t> indices(mesh.indices.rbegin(), mesh.indices.rend());
    Eigen::AlignedBox3d box;
    for (const GlbVertex& vertex : vertices) {
        box.extend(toEigen(vertex.position));
    }
    const int vertexView = addView(vertices.data(), vertices.size() * sizeof(GlbVertex),
                                   {{"target", vertexBuffer}, {"byteStride", int{sizeof(GlbVertex)}}});
    const auto attribute = [&](int offset, QJsonObject accessor) {
        accessor["bufferView"] = vertexView;
        accessor["byteOffset"] = offset;
        accessor["count"] = static_cast<qint64>(vertices.size());
        return addAccessor(accessor);
    };
    const auto corner = [](const Eigen::Vector3d& point) {
        return QJsonArray{point.x(), point.y(), point.z()};
    };
    const QJsonObject attributes = {
        {"POSITION", attribute(offsetof(GlbVertex, position), {{"type", "VEC3"},
                                                               {"componentType", floatingPoint},
                                                               {"min", corner(box.min())},
                                                               {"max", corner(box.max())}})},
        {"NORMAL",
         attribute(offsetof(GlbVertex, normal), {{"type", "VEC3"}, {"componentType", floatingPoint}})},
        {"COLOR_0", attribute(offsetof(GlbVertex, color),
                              {{"type", "VEC4"}, {"componentType", unsignedShort}, {"normalized", true}})}};
    const int indexAccessor =
        addAccessor({{"bufferView", addView(indices.data(), indices.size() * 4, {{"target", indexBuffer}})},
                     {"type", "SCALAR"},
                     {"componentType", unsignedInt},
                     {"count", static_cast<qint64>(indices.size())}});
    const QJsonObject primitive = {
        {"attributes", attributes}, {"indices", indexAccessor}, {"material", material}};
    meshes_ += QJsonObject{{"name", name}, {"primitives", QJsonArray{primitive}}};
    return static_cast<int>(meshes_.size() - 1);
}

void GlbFile::addNode(const QString& name, int mesh, const Object& object, double size) {
    QJsonObject node = {{"name", name}};
    QJsonObject extras;
    for (const auto& [key, value] : object.fields.entries()) {
        if (key != "scale") {
            extras[key] = value;
        }
    }
    if (!extras.isEmpty()) {
        node["extras"] = extras;
    }
    if (mesh >= 0) {
        node["mesh"] = mesh;
    }
    nodes_.append(',').append(compact(node).chopped(1));
    appendNumbers(nodes_, "translation", {object.position.x, object.position.y, -object.position.z});
    if (object.rotation != Vec3()) {
        const Eigen::Quaterniond turn(rotationMatrix(object.rotation));
        appendNumbers(nodes_, "rotation", {-turn.x(), -turn.y(), turn.z(), turn.w()});
    }
    if (const Eigen::Vector3d scale = toEigen(object.fields.scale()) * size;
        scale != Eigen::Vector3d::Ones()) {
        appendNumbers(nodes_, "scale", {scale.x(), scale.y(), scale.z()});
    }
    nodes_ += '}';
    ++nodeCount_;
}

Result<> GlbFile::write(const QString& path, const QString& title) const {
    QJsonObject root = {
        {"asset", QJsonObject{{"version", "2.0"}, {"generator", "Levelweft " LEVELWEFT_VERSION}}},
        {"scene", 0},
        {"scenes", QJsonArray{QJsonObject{{"name", title}, {"nodes", QJsonArray{0}}}}}};
    // glTF forbids empty lists.
    if (!meshes_.isEmpty()) {
        root["materials"] = materials();
        root["meshes"] = meshes_;
        root["accessors"] = accessors_;
        root["bufferViews"] = views_;
        root["buffers"] = QJsonArray{QJsonObject{{"byteLength", binary_.size()}}};
    }
    // Node 0 is the level, and the parent of all the others.
    QByteArray head = compact(root).chopped(1) + ",\"nodes\":[" + compact({{"name", title}}).chopped(1);
    for (int node = 1; node <= nodeCount_; ++node) {
        head.append(node == 1 ? ",\"children\":[" : ",").append(QByteArray::number(node));
    }
    head += nodeCount_ > 0 ? "]}" : "}";
    const QByteArray tail = "]}" + QByteArray(-(head.size() + nodes_.size() + 2) & 3, ' ');
    const qint64 jsonLength = head.size() + nodes_.size() + tail.size();
    const qint64 length = 20 + jsonLength + (binary_.isEmpty() ? 0 : 8 + binary_.size());
    if (length > std::numeric_limits<quint32>::max()) {
        return fail("the level would pass the limit of 4 GiB for a .glb file");
    }
    return writeFile(path, [&](QIODevice& device) -> Result<> {
        const auto number = [&](qint64 value) {
            device.write(std::bit_cast<std::array<char, 4>>(static_cast<quint32>(value)).data(), 4);
        };
        device.write("glTF");
        number(2);
        number(length);
        number(jsonLength);
        device.write("JSON" + head);
        device.write(nodes_);
        device.write(tail);
        if (!binary_.isEmpty()) {
            number(binary_.size());
            device.write("BIN\0", 4);
            device.write(binary_);
        }
        return {};
    });
}

} // namespace levelweft
