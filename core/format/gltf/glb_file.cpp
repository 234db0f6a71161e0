#include "core/format/gltf/glb_file.h"

#include "core/base/decimal.h"
#include "core/base/files.h"
#include "core/model/space/rotation.h"

#include <QFileDevice>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <bit>

namespace levelweft {
namespace {

/// The file's header and that of its JSON chunk.
constexpr int headerLength = 20;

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

QByteArray uint32Bytes(qint64 value) {
    return {std::bit_cast<std::array<char, 4>>(static_cast<quint32>(value)).data(), 4};
}

} // namespace

GlbFile::GlbFile(QFileDevice& device, QString title, std::size_t nodeCount)
    : device_(device), title_(std::move(title)) {
    device_.write(QByteArray(headerLength, 0));
    // Node 0 is the level, and the parent of all the others.
    json_ = "{\"nodes\":[" + compact({{"name", title_}}).chopped(1);
    for (std::size_t node = 1; node <= nodeCount; ++node) {
        json_.append(node == 1 ? ",\"children\":[" : ",").append(QByteArray::number(qulonglong{node}));
        flushIfLarge();
    }
    json_ += nodeCount > 0 ? "]}" : "}";
}

void GlbFile::flushIfLarge() {
    if (json_.size() > 1 << 20) {
        device_.write(json_);
        json_.resize(0);
    }
}

void GlbFile::addNode(const QByteArray& suffix, int mesh, const Object& object,
                      const Eigen::Vector3d& scale) {
    QByteArray& prefix = nodePrefixes_[object.prefab];
    if (prefix.isEmpty()) {
        prefix = ',' + compact({{"name", object.prefab.text()}}).chopped(2);
    }
    json_.append(prefix).append(suffix).append('"');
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
    if (scale != Eigen::Vector3d::Ones()) {
        appendNumbers(json_, "scale", {scale.x(), scale.y(), scale.z()});
    }
    json_ += '}';
    flushIfLarge();
}

Result<> GlbFile::finish() {
    constexpr qint64 mostBytes = std::numeric_limits<quint32>::max();
    const Error tooLarge{"the level would pass the limit of 4 GiB for a .glb file"};
    if (static_cast<qint64>(meshes_.byteCount()) > mostBytes / 10 * 9) {
        return fail(tooLarge);
    }
    // After the nodes come the library's JSON, without its opening brace, and then its binary chunk.
    const std::string rest = meshes_.glbFile(title_);
    const auto restLength = qFromLittleEndian<quint32>(&rest[headerLength - 8]);
    device_.write(json_ + "],");
    writeBytes(device_, std::string_view(rest).substr(headerLength + 1, restLength - 1));
    device_.write(QByteArray(-device_.pos() & 3, ' '));
    const qint64 jsonLength = device_.pos() - headerLength;
    writeBytes(device_, std::string_view(rest).substr(headerLength + restLength));
    const qint64 length = device_.pos();
    if (length > mostBytes) {
        return fail(tooLarge);
    }
    // Seeking would clear the error of a failed write.
    if (device_.error() == QFileDevice::NoError && device_.seek(0)) {
        device_.write("glTF" + uint32Bytes(2) + uint32Bytes(length) + uint32Bytes(jsonLength) + "JSON");
    }
    return {};
}

} // namespace levelweft
