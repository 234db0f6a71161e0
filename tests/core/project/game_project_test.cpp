#include "core/format/palette_file.h"
#include "core/project/engines/game_project.h"
#include "core/project/engines/unity_palette.h"
#include "tests/support/engines.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTemporaryDir>

namespace levelweft {
namespace {

/// A child turned about Y, and then a root that lies on its back.
const QByteArray tiltedPrefab = R"(%YAML 1.1
--- !u!4 &2
Transform:
  m_LocalRotation: {x: 0, y: 1, z: 0, w: 0}
  m_Father: {fileID: 1}
--- !u!4 &1
Transform:
  m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}
  m_Father: {fileID: 0}
)";

class GameProjectTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;

    QString saved(const QString& name, const QByteArray& bytes = {}) const {
        return writtenInFolders(folder_->filePath(name), bytes);
    }

    void makeUnityProject() const {
        saved("ProjectSettings/ProjectVersion.txt");
        saved("Assets/Loose.prefab");
    }

private slots:
    void init() { folder_.emplace(); }

    void findsTheEngineFromAnyFolderInside() {
        VERIFY_REFUSED(findGameProject(folder_->path()), "not a Unity project");
        VERIFY_REFUSED(findGameProject(folder_->filePath("gone")), "no such folder");
        makeUnityProject();
        QCOMPARE(findGameProject(folder_->filePath("Assets"))->folder, folder_->path());
        saved("old/project.godot", "; comment\r\nconfig_version=4\r\n");
        saved("new/project.godot", "config_version=5\n");
        QCOMPARE(findGameProject(folder_->filePath("old"))->engineName(), "Godot 3");
        const GameProject newer = findGameProject(folder_->filePath("new")).value();
        VERIFY_OK(installLoader(newer));
        const QDir scripts(sourcePath("resources/engines/godot"));
        QStringList expected =
            scripts.entryList(QDir::Files) + QDir(scripts.filePath("4")).entryList(QDir::Files);
        expected.sort();
        QCOMPARE(QDir(newer.loaderFolder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name),
                 expected);
        QCOMPARE(bytesOf(newer.loaderFolder() + "/engine.gd"), bytesOf(scripts.filePath("4/engine.gd")));
        QVERIFY(QFileInfo(folder_->filePath("new/levels")).isDir());
    }

    void theUnityPackageIsNamedAsItsFolder() {
        const GameProject project{folder_->path(), Engine::Unity};
        VERIFY_OK(installLoader(project));
        const QJsonDocument manifest =
            QJsonDocument::fromJson(bytesOf(project.loaderFolder() + "/package.json"));
        QCOMPARE(manifest["name"].toString(), QDir(project.loaderFolder()).dirName());
        QCOMPARE(manifest["version"].toString(), LEVELWEFT_VERSION);
    }

    void anEditedLoaderIsReplacedOnlyOnRequest() {
        saved("project.godot", "config_version=4\n");
        QCOMPARE(runCli({"install-loader", folder_->path()}).status, 0);
        QCOMPARE(runCli({"install-loader", folder_->path()}).status, 0);
        const QString edited = saved("addons/levelweft/level_loader.gd", "mine");
        const ProgramRun refused = runCli({"install-loader", folder_->path()});
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.errors.contains("differs in level_loader.gd;"));
        QCOMPARE(bytesOf(edited), "mine");
        QCOMPARE(runCli({"install-loader", folder_->path(), "--replace"}).status, 0);
        QCOMPARE(bytesOf(edited), bytesOf(":/engines/godot/level_loader.gd"));
    }

    void aPaletteListsWhatAGameCanLoad() {
        makeUnityProject();
        VERIFY_REFUSED(importUnityPalette(folder_->path(), {}), "no prefabs under a Resources folder");
        for (const QString name :
             {"Resources/Wall", "Art/Resources/Wall", "Resources/Old/Wall", "Resources/a,b",
              "Editor/Resources/Gizmo", "Samples~/Resources/Demo", "Resources/Foes/EnemyBat"}) {
            saved("Assets/" + name + ".prefab");
        }
        saved("Packages/kit/Resources/Café v1.2.prefab", tiltedPrefab);
        const Result<ImportedPalette> imported = importUnityPalette(folder_->path(), {});
        VERIFY_OK(imported);
        QStringList names;
        for (const Prefab& prefab : imported->palette.prefabs) {
            names += prefab.name.text();
        }
        QCOMPARE(names, QStringList({"Café v1.2", "Foes/EnemyBat", "Old/Wall", "Wall"}));
        const std::vector<Prefab>& prefabs = imported->palette.prefabs;
        QVERIFY(prefabs[0].rotation == Vec3({270, 0, 0}));
        QVERIFY(prefabs[1].role == Role::Enemy && prefabs[2].role == Role::Solid);
        QVERIFY(prefabs[2].color() != prefabs[3].color());
        QCOMPARE(imported->notes.size(), 2);
    }

    void importingAgainKeepsTheDesignersEntries() {
        makeUnityProject();
        saved("Assets/Resources/Wall.prefab");
        saved("Assets/Resources/Coin.prefab");
        const QString path =
            saved("palette.json", R"({"version": 1, "prefabs": [{"name": "Wall", "role": "hazard"}]})");
        QVERIFY(runCli({"unity-palette", folder_->path(), path}).output.contains("1 prefab added"));
        const Palette palette = loadPalette(path).value();
        QVERIFY(palette.find(Name("Wall"))->role == Role::Hazard);
        QVERIFY(palette.find(Name("Coin"))->role == Role::Pickup);
    }
};

const Suite<GameProjectTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "game_project_test.moc"
