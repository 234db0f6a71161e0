#include "core/project/engines/unity_palette.h"

#include "core/base/files.h"
#include "core/model/space/rotation.h"
#include "core/project/engines/game_project.h"
#include "core/project/engines/unity_models.h"

#include <QDirIterator>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace levelweft {
namespace {

/// The paths of the project's prefabs and models, relative to the project. Prefabs come first, since a prefab
/// takes precedence over a model of the same name.
QStringList assetFiles(const QDir& project, const Progress& progress) {
    QStringList paths;
    for (const char* top : {"Assets", "Packages"}) {
        for (QDirIterator found(project.filePath(top), QDir::Files, QDirIterator::Subdirectories);
             found.hasNext() && !progress.cancelled();) {
            if (const QString path = found.next();
                path.endsWith(".prefab", Qt::CaseInsensitive) || hasModelExtension(path)) {
                paths += project.relativeFilePath(path);
            }
        }
    }
    std::ranges::sort(paths, {},
                      [](const QString& path) { return std::pair(hasModelExtension(path), path); });
    return paths;
}

/// The path of each file that a game can load, by its name.
QMap<QString, QString> loadableFiles(const QDir& project, const QStringList& paths, QStringList& notes) {
    QMap<QString, QString> files;
    for (const QString& path : paths) {
        const QString name = resourceName(path);
        const QString problem =
            files.contains(name) ? "another prefab has the same name" : Name::problemWith(name);
        if (problem.isEmpty()) {
            files[name] = project.filePath(path);
        } else if (!name.isEmpty()) {
            notes += path + " was left out: " + problem + '.';
        }
    }
    return files;
}

/// The rotation of the root in a .prefab file's text. Empty for a binary prefab or a variant, where it cannot
/// be read.
std::optional<Vec3> rootRotation(const QString& text) {
    static const QRegularExpression rotation(
        R"(m_LocalRotation: \{x: (\S+), y: (\S+), z: (\S+),\s+w: (\S+)\})");
    for (const QString& part : text.split("\n--- ")) {
        if (const auto found = rotation.match(part);
            found.hasMatch() && part.contains("m_Father: {fileID: 0}")) {
            const auto number = [&](int group) { return found.captured(group).toDouble(); };
            const Eigen::Quaterniond turn(number(4), number(1), number(2), number(3));
            if (turn.coeffs().allFinite()) {
                return eulerAngles(turn.normalized().toRotationMatrix());
            }
        }
    }
    return std::nullopt;
}

} // namespace

Result<ImportedPalette> importUnityPalette(const QString& folder, Palette palette, const Progress& progress) {
    const Result<GameProject> project = findGameProject(folder);
    if (!project || project->engine != Engine::Unity) {
        return fail("this is not a Unity project, which has the folders Assets and ProjectSettings", folder);
    }
    ImportedPalette result{std::move(palette)};
    const QDir root(project->folder);
    const QStringList assets = assetFiles(root, progress);
    const QMap<QString, QString> files = loadableFiles(root, assets, result.notes);
    const UnityModels models(assets, project->folder);
    QSet<QRgb> takenColors;
    for (const Prefab& prefab : result.palette.prefabs) {
        takenColors.unite({prefab.colors.begin(), prefab.colors.end()});
    }
    for (const auto [name, path] : files.asKeyValueRange()) {
        const Prefab* listed = result.palette.find(Name(name));
        if (progress.cancelled() || (listed && listed->hasPicture())) {
            continue;
        }
        Prefab prefab = listed ? *listed : Palette::builtIn().describe(Name(name.section('/', -1)));
        prefab.name = Name(name);
        if (hasModelExtension(path)) {
            prefab.model = {path, project->folder, {}};
            placeAsUnityDoes(prefab, project->folder);
        } else {
            const QString text = QString::fromUtf8(readFile(path, 64 << 20).value_or(""));
            prefab.rotation = rootRotation(text).value_or(prefab.rotation);
            models.attach(prefab, text);
        }
        if (listed) {
            Prefab shown = *listed;
            shown.model = prefab.model;
            result.palette.put(shown);
            continue;
        }
        // In a sketch, one color can stand for only one prefab.
        std::erase_if(prefab.colors, [&](QRgb color) { return takenColors.contains(color); });
        takenColors.unite({prefab.colors.begin(), prefab.colors.end()});
        result.palette.put(prefab);
        ++result.added;
    }
    if (progress.cancelled()) {
        return cancellation();
    }
    if (files.isEmpty()) {
        return fail("there are no prefabs under a Resources folder, nor models, and that is where a loader "
                    "looks for them",
                    project->folder);
    }
    return result;
}

} // namespace levelweft
