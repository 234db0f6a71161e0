#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/format/recipe_file.h"
#include "core/generate/regenerate.h"
#include "core/generate/stack_edits.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {

class LevelFileTest : public QObject {
    Q_OBJECT

private slots:
    void theRecipeFileIsWrittenOnlyWhenNeeded() {
        const QTemporaryDir folder;
        Level level = levelFromRows({"###", "#@#"});
        VERIFY_OK(saveLevel(level, folder.filePath("Level1.txt")));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {"Level1.txt"});
        level.grid.cellSize = 0.5;
        level.rules = {Movement::Platformer, 5, 6, 2};
        VERIFY_OK(saveLevel(level, folder.filePath("Level1.txt")));
        const Level read = loadLevel(folder.filePath("Level1.txt"))->level;
        QCOMPARE(read.grid, level.grid);
        QCOMPARE(read.rules, level.rules);
        QCOMPARE(read.title, "Level1");
    }

    void aRecipeAndItsPinsComeBackWhole() {
        const QTemporaryDir folder;
        Level level = levelFromText("T\nKeyRed:3,0,3,0,0,0,note=a%2Cb\nWall:-7,0,2,0,0,0\n");
        level = *withPinnedCells(regenerate(level, {"maze"}, Palette::builtIn())->level, {{1, 1}, {2, 1}});
        level.sections["underlay"] = QJsonObject{{"file", folder.filePath("art/back.png")}};
        VERIFY_OK(saveLevel(level, folder.filePath("Level1.txt")));
        QVERIFY(bytesOf(folder.filePath("Level1.weft")).contains("\"art/back.png\""));
        const Level read = loadLevel(folder.filePath("Level1.txt"))->level;
        QVERIFY(*read.recipes.at(0) == *level.recipes.at(0));
        QCOMPARE(read.sections, level.sections);
    }

    void aDamagedOrNewerRecipeFileIsReportedAndNeverOverwritten() {
        for (const QByteArray recipe : {"{ broken", R"({"version": 99})", R"({"cellSize": -1})",
                                        R"({"recipe": {"kind": "maze", "version": 99}})", "[]"}) {
            const QTemporaryDir folder;
            const QString path = written(folder.filePath("Level1.txt"), "T\nWall:0,0,0,0,0,0\n");
            written(recipePathOf(path), recipe);
            VERIFY_REFUSED(loadLevel(path), "Level1.weft");
            Result<LoadedLevel> loaded = loadLevel(path, BadLines::Keep);
            VERIFY_OK(loaded);
            QCOMPARE(loaded->level.objects.count(), 1);
            QCOMPARE(loaded->recipeProblem.value_or(Error()).file, recipePathOf(path));
            loaded->level.grid.cellSize = 3;
            QCOMPARE(saveLevel(loaded->level, path)->size(), 1);
            QCOMPARE(bytesOf(recipePathOf(path)), recipe);
        }
    }

    void savingKeepsPermissionsAndSymbolicLinks() {
        const QTemporaryDir folder;
        const QString real = written(folder.filePath("real.txt"), "T\n");
        QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeGroup);
        const auto permissions = QFile::permissions(real);
        QVERIFY(QFile::link(real, folder.filePath("link.txt")));
        VERIFY_OK(saveLevel(levelFromRows({"#"}), folder.filePath("link.txt")));
        QVERIFY(QFileInfo(folder.filePath("link.txt")).isSymLink());
        QCOMPARE(bytesOf(real), "link\nWall:0,0,0,0,0,0\n");
        QCOMPARE(QFile::permissions(real), permissions);
    }

    void aFailedSaveLeavesTheOldFileWhole() {
        const QTemporaryDir folder;
        const QString path = written(folder.filePath("Level1.txt"), "Old\n");
        Progress cancelled;
        cancelled.cancel();
        VERIFY_REFUSED(saveLevel(levelFromRows({"#"}), path, cancelled), "cancelled");
        // A quota on file size fails a write just as a full disk does.
        const ProgramRun full = runProgram("sh", {"-c", R"(ulimit -f 8; exec "$0" maze "$1" --size 40x40)",
                                                  programPath("levelweft-cli"), path});
        QCOMPARE(full.status, 2);
        QVERIFY2(full.errors.contains("cannot be written"), qPrintable(full.errors));
        QFile::setPermissions(path, QFile::ReadOwner);
        VERIFY_REFUSED(saveLevel(levelFromRows({"#"}), path), "read-only");
        VERIFY_REFUSED(saveLevel({}, folder.filePath("gone/Level1.txt")), "folder does not exist");
        QCOMPARE(bytesOf(path), "Old\n");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), {"Level1.txt"});
    }

    void thePaletteIsTheNearestAbove() {
        const QTemporaryDir folder;
        QDir(folder.path()).mkpath("a/b");
        Palette palette = Palette::builtIn();
        palette.put({.name = Name("Crate \"<1>\""),
                     .colors = {0xff123456},
                     .sprite = folder.filePath("a/crate.png"),
                     .layer = "Props",
                     .role = Role::Solid,
                     .rotation = {0, 22.5, 0},
                     .height = 0.1F});
        VERIFY_OK(savePalette(palette, folder.filePath("palette.json")));
        QVERIFY(paletteFor(folder.filePath("a/b/Level1.txt")).value() == palette);
        written(folder.filePath("a/palette.json"), R"({"prefabs": [{"name": "a:b"}]})");
        VERIFY_REFUSED(paletteFor(folder.filePath("a/b/Level1.txt")), "colon");
    }

    void twoBranchesThatEditDifferentPlacesMergeCleanly() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Level1.txt");
        const auto git = [&](const QStringList& arguments) {
            return runProgram("git",
                              QStringList{"-C", folder.path(), "-c", "user.name=Test", "-c",
                                          "user.email=test@example.invalid", "-c", "commit.gpgsign=false"} +
                                  arguments)
                .status;
        };
        const auto editNear = [&](const QString& prefab, int at) {
            Level level = loadLevel(path)->level;
            level.objects.add(objectFrom(QString("%1:%2,0,%2,0,0,0").arg(prefab).arg(at)));
            level.objects.remove(at * 33 + 3);
            return saveLevel(level, path) && git({"commit", "-qam", prefab}) == 0;
        };
        VERIFY_OK(saveLevel(regenerate({}, {"maze"}, Palette::builtIn())->level, path));
        const std::size_t count = loadLevel(path)->level.objects.count();
        QCOMPARE(git({"init", "-qb", "one"}) + git({"add", "."}) + git({"commit", "-qm", "Start"}) +
                     git({"branch", "two"}),
                 0);
        QVERIFY(editNear("Statue", 3));
        QCOMPARE(git({"checkout", "-q", "two"}), 0);
        QVERIFY(editNear("Fountain", 21));
        QCOMPARE(git({"merge", "-q", "--no-edit", "one"}), 0);

        const Level merged = loadLevel(path)->level;
        QCOMPARE(merged.objects.count(), count);
        RecipeRequest request = requestOf(merged);
        request.values.set("seed", 9);
        const Level rerolled = regenerate(merged, request, Palette::builtIn())->level;
        QCOMPARE(rerolled.recipes.at(0)->pins.cells.size(), 4);
        QVERIFY(sortedRecords(rerolled).contains("Statue:3,0,3,0,0,0") &&
                sortedRecords(rerolled).contains("Fountain:21,0,21,0,0,0"));
    }
};

const Suite<LevelFileTest> levelFileSuite(__FILE__);

} // namespace levelweft

#include "level_file_test.moc"
