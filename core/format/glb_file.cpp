#include "core/format/glb_file.h"

#include "core/base/decimal.h"
#include "core/model/pose.h"
#include "core/render/relief.h"

#include <QFileDevice>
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

/// The file's header and that of its JSON chunk.
constexpr int headerLength = 20;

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

void appendExtras(QByteArray& json, Fields fields) {
    QJsonObject extras;
    for (const auto& [key, value] : fields.entries()) {
        if (key != "scale") {
            extras[key] = value;
        }
    }
    if (!extras.isEmpty()) {
        json.append(",\"extras\":").append(compact(extras));
    }
}

QByteArray word(qint64 value) {
    return {std::bit_cast<std::array<char, 4>>(static_cast<quint32>(value)).data(), 4};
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

GlbFile::GlbFile(QFileDevice& device, QString title, std::size_t nodeCount)
    : device_(device), title_(std::move(title)) {
    device_.write(QByteArray(headerLength, 0));
    // Node 0 is the level, and the parent of all the others.
    json_ = "{\"nodes\":[" + compact({{"name", title_}}).chopped(1);
    for (std::size_t node = 1; node <= nodeCount; ++node) {
        json_.append(node == 1 ? ",\"children\":[" : ",").append(QByteArray::number(qulonglong{node}));
        writeIfMuch();
    }
    json_ += nodeCount > 0 ? "]}" : "}";
}

void GlbFile::writeIfMuch() {
    if (json_.size() > 1 << 20) {
        device_.write(json_);
        json_.resize(0);
    }
}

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

void GlbFile::addNode(const QByteArray& suffix, int mesh, const Object& object, double size) {
    QByteArray& opening = openings_[object.prefab];
    if (opening.isEmpty()) {
        opening = ',' + compact({{"name", object.prefab.text()}}).chopped(2);
    }
    json_.append(opening).append(suffix).append('"');
    if (mesh >= 0) {
        json_.append(",\"mesh\":").append(QByteArray::number(mesh));
    }
    if (!object.fields.isEmpty()) {
        appendExtras(json_, object.fields);
    }
    appendNumbers(json_, "translation", {object.position.x, object.position.y, -object.position.z});
    if (object.rotation != Vec3()) {
        const Eigen::Quaterniond turn(rotationMatrix(object.rotation));
        appendNumbers(json_, "rotation", {-turn.x(), -turn.y(), turn.z(), turn.w()});
    }
    if (const Eigen::Vector3d scale = toEigen(object.fields.scale()) * size;
        scale != Eigen::Vector3d::Ones()) {
        appendNumbers(json_, "scale", {scale.x(), scale.y(), scale.z()});
    }
    json_ += '}';
    writeIfMuch();
}

Result<> GlbFile::finish() {
    QJsonObject root = {
        {"asset", QJsonObject{{"version", "2.0"}, {"generator", "Levelweft " LEVELWEFT_VERSION}}},
        {"scene", 0},
        {"scenes", QJsonArray{QJsonObject{{"name", title_}, {"nodes", QJsonArray{0}}}}}};
    // glTF forbids empty lists.
    if (!meshes_.isEmpty()) {
        root["materials"] = materials();
        root["meshes"] = meshes_;
        root["accessors"] = accessors_;
        root["bufferViews"] = views_;
        root["buffers"] = QJsonArray{QJsonObject{{"byteLength", binary_.size()}}};
    }
    device_.write(json_ + "]," + compact(root).mid(1));
    device_.write(QByteArray(-device_.pos() & 3, ' '));
    const qint64 jsonLength = device_.pos() - headerLength;
    if (!binary_.isEmpty()) {
        device_.write(word(binary_.size()) + QByteArray("BIN\0", 4));
        device_.write(binary_);
    }
    const qint64 length = device_.pos();
    if (length > std::numeric_limits<quint32>::max()) {
        return fail("the level would pass the limit of 4 GiB for a .glb file");
    }
    // Seeking would clear the error of a failed write.
    if (device_.error() == QFileDevice::NoError && device_.seek(0)) {
        device_.write("glTF" + word(2) + word(length) + word(jsonLength) + "JSON");
    }
    return {};
}

} // namespace levelweft
