#include "core/project/engines/game_project.h"

#include "core/base/files.h"

#include <QDirIterator>
#include <QMap>
#include <QRegularExpression>

namespace levelweft {
namespace {

/// The loader's files: their contents by their path in `loaderFolder`.
QMap<QString, QByteArray> loaderFiles(Engine engine) {
    QMap<QString, QByteArray> files;
    const auto add = [&](const QDir& folder, QDirIterator::IteratorFlags flags) {
        for (QDirIterator found(folder.path(), QDir::Files, flags); found.hasNext();) {
            const QString path = found.next();
            files[folder.relativeFilePath(path)] = readFile(path).value();
        }
    };
    if (engine == Engine::Unity) {
        add(QDir(":/engines/unity"), QDirIterator::Subdirectories);
    } else {
        add(QDir(":/engines/godot"), {});
        add(QDir(engine == Engine::Godot3 ? ":/engines/godot/3" : ":/engines/godot/4"), {});
    }
    return files;
}

Result<> makeFolder(const QString& path) {
    return QDir().mkpath(path) ? Result<>() : fail("this folder cannot be made", path);
}

Engine godotVersionOf(const QByteArray& settings) {
    static const QRegularExpression version(R"(^config_version\s*=\s*(\d+))",
                                            QRegularExpression::MultilineOption);
    const QRegularExpressionMatch stated = version.match(QString::fromUtf8(settings));
    // Godot 3 writes 3 or 4, and Godot 4 writes 5. A project that neither has opened yet states nothing.
    return stated.hasMatch() && stated.captured(1).toInt() < 5 ? Engine::Godot3 : Engine::Godot4;
}

/// A project.godot with the loader's plugin enabled, which puts the levels into an exported game.
QString withPluginEnabled(QString settings, Engine engine) {
    // Godot 3.2 knows a plugin only by its folder's name, which later versions of Godot 3 accept too.
    const QString plugin =
        engine == Engine::Godot3 ? R"("levelweft")" : R"("res://addons/levelweft/plugin.cfg")";
    static const QRegularExpression list(R"(^\[editor_plugins\]\s*enabled\s*=\s*\w+\(([^\n]*)\))",
                                         QRegularExpression::MultilineOption);
    const QRegularExpressionMatch enabled = list.match(settings);
    if (!enabled.hasMatch()) {
        const QString section = QString("\n[editor_plugins]\n\nenabled=%1StringArray(%2)\n")
                                    .arg(engine == Engine::Godot3 ? "Pool" : "Packed", plugin);
        return settings + (settings.contains('\r') ? QString(section).replace("\n", "\r\n") : section);
    }
    const QString others = enabled.captured(1).trimmed();
    if (others.contains(plugin) || others.contains("addons/levelweft/")) {
        return settings;
    }
    return settings.insert(enabled.capturedStart(1), others.isEmpty() ? plugin : plugin + ", ");
}

Result<> enableGodotPlugin(const GameProject& project) {
    const QString path = QDir(project.folder).filePath("project.godot");
    return readFile(path).and_then([&](const QByteArray& before) {
        // Latin-1 gives every byte back as it was.
        const QByteArray after = withPluginEnabled(QString::fromLatin1(before), project.engine).toLatin1();
        return after == before ? Result<>() : writeFile(path, after);
    });
}

} // namespace

QString GameProject::engineName() const {
    return engine == Engine::Unity ? "Unity" : (engine == Engine::Godot3 ? "Godot 3" : "Godot 4");
}

QString GameProject::loaderFolder() const {
    return QDir(folder).filePath(engine == Engine::Unity ? "Packages/example.levelweft.loader"
                                                         : "addons/levelweft");
}

QString GameProject::levelFolder() const {
    return QDir(folder).filePath(engine == Engine::Unity ? "Assets/StreamingAssets/Levels" : "levels");
}

QString GameProject::prefabFolder() const {
    return QDir(folder).filePath(engine == Engine::Unity ? "Assets/Resources" : "prefabs");
}

QString GameProject::firstSteps() const {
    if (engine == Engine::Unity) {
        return "Save your levels in Assets/StreamingAssets/Levels, and add the component Levelweft > Level "
               "Loader to an empty object. A prefab under a Resources folder takes the place of the art of "
               "its name.";
    }
    return "Save your levels in res://levels, and attach addons/levelweft/level_loader.gd to a 2D or 3D "
           "node. A scene in res://prefabs takes the place of the art of its name.";
}

Result<GameProject> findGameProject(const QString& folder) {
    if (!QFileInfo(folder).isDir()) {
        return fail("there is no such folder", folder);
    }
    QDir at(QDir::cleanPath(QDir(folder).absolutePath()));
    do {
        if (at.exists("Assets") && at.exists("ProjectSettings")) {
            return GameProject{at.path(), Engine::Unity};
        }
        if (at.exists("project.godot")) {
            return readFile(at.filePath("project.godot")).map([&](const QByteArray& settings) {
                return GameProject{at.path(), godotVersionOf(settings)};
            });
        }
    } while (!at.isRoot() && at.cdUp());
    return fail("this is not a Unity project (with Assets and ProjectSettings) or a Godot project (with "
                "project.godot)",
                folder);
}

QStringList changedLoaderFiles(const GameProject& project) {
    QStringList changed;
    const QMap<QString, QByteArray> files = loaderFiles(project.engine);
    for (const auto [name, bytes] : files.asKeyValueRange()) {
        if (const QString path = QDir(project.loaderFolder()).filePath(name);
            QFileInfo::exists(path) && readFile(path) != bytes) {
            changed += name;
        }
    }
    return changed;
}

Result<> installLoader(const GameProject& project) {
    const QMap<QString, QByteArray> files = loaderFiles(project.engine);
    for (const QString& name : files.keys()) {
        const QFileInfo target(QDir(project.loaderFolder()), name);
        if (Result<> written =
                makeFolder(target.path()).and_then([&] { return writeFile(target.filePath(), files[name]); });
            !written) {
            return written;
        }
    }
    return makeFolder(project.levelFolder()).and_then([&] {
        return project.engine == Engine::Unity ? Result<>() : enableGodotPlugin(project);
    });
}

} // namespace levelweft
