#include "core/model/meshes/reading/precheck.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

#include <vector>

namespace levelweft {
namespace {

constexpr int deepestNesting = 200;

tl::unexpected<Error> tooDeep() {
    return fail(QString("its parts are nested past the limit of %1 deep").arg(deepestNesting));
}

Result<> precheckNodes(const QJsonArray& nodes) {
    std::vector<qsizetype> parents(nodes.size(), -1);
    for (qsizetype node = 0; node < nodes.size(); ++node) {
        for (const QJsonValue entry : nodes[node][u"children"].toArray()) {
            const qint64 child = entry.toInteger(-1);
            if (child < 0 || child >= nodes.size() || std::exchange(parents[child], node) >= 0) {
                return fail("it is damaged (its nodes do not form a tree)");
            }
        }
    }
    for (qsizetype above : parents) {
        for (int depth = 0; above >= 0; above = parents[above]) {
            if (++depth > deepestNesting) {
                return tooDeep();
            }
        }
    }
    return {};
}

Result<> precheckGltf(const QByteArray& text) {
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(text, &error);
    if (!json.isObject()) {
        return fail("it is damaged (its JSON cannot be read: " + error.errorString() + ')');
    }
    for (const QJsonValue name : json["extensionsRequired"].toArray()) {
        if (name == "EXT_meshopt_compression" || name == "KHR_mesh_quantization") {
            return fail("it is packed with " + name.toString() + "; export it without that");
        }
    }
    return precheckNodes(json["nodes"].toArray());
}

Result<> precheckFbxText(const QByteArray& text) {
    int depth = 0;
    for (const char letter : text) {
        depth += int{letter == '{'} - int{letter == '}'};
        if (depth > deepestNesting) {
            return tooDeep();
        }
    }
    return {};
}

} // namespace

Result<> precheckModel(const QByteArray& bytes, const QString& extension) {
    constexpr int glbHeader = 20;
    if (bytes.startsWith("version https://git-lfs")) {
        return fail("the file only stands in for it; fetch it with \"git lfs pull\"");
    }
    if (extension == "glb") {
        return bytes.size() < glbHeader || !bytes.startsWith("glTF")
                   ? fail("it is damaged (it does not begin as a GLB file does)")
                   : precheckGltf(bytes.mid(glbHeader, qFromLittleEndian<quint32>(bytes.constData() + 12)));
    }
    if (extension == "fbx" && !bytes.startsWith("Kaydara")) {
        return precheckFbxText(bytes);
    }
    return extension == "gltf" ? precheckGltf(bytes) : Result<>();
}

} // namespace levelweft
