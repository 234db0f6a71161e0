#include "core/project/engines/unity_palette.h"

#include "core/base/files.h"
#include "core/model/pose.h"
#include "core/project/engines/game_project.h"

#include <QDirIterator>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace levelweft {
namespace {

/// What `Resources.Load` calls the file at `path` in a project; empty when a game cannot load it.
QString resourceName(const QString& path) {
    const QStringList parts = path.split('/');
    const qsizetype resources = parts.lastIndexOf("Resources");
    const bool ignored = std::ranges::any_of(parts, [](const QString& part) { return part.endsWith('~'); });
    if (resources < 0 || ignored || parts.first(resources).contains("Editor")) {
        return {};
    }
    return parts.sliced(resources + 1).join('/').section('.', 0, -2);
}

/// The path of each prefab file, by its name.
QMap<QString, QString> prefabFiles(const QDir& project, QStringList& notes, const Progress& progress) {
    QStringList paths;
    for (const char* top : {"Assets", "Packages"}) {
        for (QDirIterator found(project.filePath(top), {"*.prefab"}, QDir::Files,
                                QDirIterator::Subdirectories);
             found.hasNext() && !progress.cancelled();) {
            paths += project.relativeFilePath(found.next());
        }
    }
    paths.sort();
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

/// Nothing for a binary prefab or a variant, neither of which spells out its root.
std::optional<Vec3> rootRotation(const QString& path) {
    static const QRegularExpression rotation(
        R"(m_LocalRotation: \{x: (\S+), y: (\S+), z: (\S+),\s+w: (\S+)\})");
    for (const QString& part : QString::fromUtf8(readFile(path, 64 << 20).value_or("")).split("\n--- ")) {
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
    const QMap<QString, QString> files = prefabFiles(project->folder, result.notes, progress);
    QSet<QRgb> takenColors;
    for (const Prefab& prefab : result.palette.prefabs) {
        takenColors.unite({prefab.colors.begin(), prefab.colors.end()});
    }
    for (const auto [name, path] : files.asKeyValueRange()) {
        if (progress.cancelled() || result.palette.find(Name(name))) {
            continue;
        }
        Prefab prefab = Palette::builtIn().describe(Name(name.section('/', -1)));
        prefab.name = Name(name);
        prefab.rotation = rootRotation(path).value_or(prefab.rotation);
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
        return fail("there are no prefabs under a Resources folder, which is where a loader looks for them",
                    project->folder);
    }
    return result;
}

} // namespace levelweft
