#include "core/project/engines/unity_models.h"

#include "core/base/files.h"
#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace levelweft {
namespace {

constexpr Vec3 halfTurn{0, 180, 0};

QString metaValue(const QString& path, const QString& key) {
    const QRegularExpression line("^\\s*" + key + ": (\\S+)", QRegularExpression::MultilineOption);
    return line.match(QString::fromUtf8(readFile(path + ".meta", 16 << 20).value_or(""))).captured(1);
}

float importScaleOf(const QString& path) {
    const float scale = metaValue(path, "globalScale").toFloat();
    return scale > 0 && std::isfinite(scale) ? scale : 1;
}

} // namespace

QString resourceName(const QString& path) {
    const QStringList parts = path.split('/');
    const qsizetype resources = parts.lastIndexOf("Resources");
    const bool ignored = std::ranges::any_of(parts, [](const QString& part) { return part.endsWith('~'); });
    if (resources < 0 || ignored || parts.first(resources).contains("Editor")) {
        return {};
    }
    return parts.sliced(resources + 1).join('/').section('.', 0, -2);
}

void placeAsUnityDoes(Prefab& prefab, const QString& folder) {
    const QString path = prefab.model.path();
    const Eigen::Matrix3d half = rotationMatrix(halfTurn);
    const Eigen::Matrix3d root = half * prefab.model.loaded().rootTurn.cast<double>() * half;
    prefab.rotation = eulerAngles(root);
    prefab.model = {path, folder, {eulerAngles(root.transpose() * half), importScaleOf(path)}};
}

UnityModels::UnityModels(const QStringList& files, QString projectFolder)
    : folder_(std::move(projectFolder)) {
    for (const QString& file : files) {
        if (const QString path = QDir(folder_).filePath(file); hasModelExtension(path)) {
            files_[metaValue(path, "guid")] = path;
        }
    }
}

void UnityModels::attach(Prefab& prefab, const QString& text) const {
    static const QRegularExpression reference(R"(m_(?:Mesh|SourcePrefab): \{fileID: -?\d+,\s+guid: (\w+))");
    static const QRegularExpression ownTransform(R"(^--- !u!4 &-?\d+\s*$)",
                                                 QRegularExpression::MultilineOption);
    QSet<QString> shown;
    for (const QRegularExpressionMatch& match : reference.globalMatch(text)) {
        shown += files_.value(match.captured(1));
    }
    shown.remove({});
    if (shown.size() != 1) {
        return;
    }
    const QString path = *shown.cbegin();
    const qsizetype transforms = text.count(ownTransform);
    const Vec3 ownRotation = prefab.rotation;
    if (transforms == 0 || (transforms == 1 && !text.contains("m_SourcePrefab: {fileID: 100100000"))) {
        // The prefab's root is the model's root: the prefab is a variant of the model, or has the mesh on its
        // only object.
        prefab.model = {path, folder_, {}};
        placeAsUnityDoes(prefab, folder_);
        prefab.rotation = transforms == 0 ? prefab.rotation : ownRotation;
    } else {
        prefab.model = {path, folder_, {halfTurn, importScaleOf(path)}};
    }
}

} // namespace levelweft
