#include "core/base/files.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/sketch/underlay.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QImage>
#include <QTemporaryDir>

namespace levelweft {
namespace {

const QByteArray solvable = "L\nPlayer:0,0,0,0,0,0\nWall:1,0,1,0,0,0\nExit:2,0,0,0,0,0\n";

/// A folder that commands are run in.
class Folder {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }
    QByteArray read(const QString& name) const { return bytesOf(path(name)); }
    void write(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        written(path(name), bytes);
    }
    void paint(const QString& name, QSize size = {8, 8}) const {
        QImage picture(size, QImage::Format_ARGB32);
        picture.fill(Qt::black);
        picture.setPixel(0, 0, 0xffffffff);
        write(name, {});
        QVERIFY(picture.save(path(name)));
    }
    /// A word that starts with "/" is a path in the folder.
    ProgramRun run(const QString& line) const {
        QStringList words = line.split(' ');
        for (QString& word : words) {
            word = word.startsWith('/') ? folder_.path() + word : word;
        }
        return runCli(words);
    }
    QMap<QString, QByteArray> contents(const QString& pattern = "*") const {
        QMap<QString, QByteArray> all;
        for (QDirIterator files(folder_.path(), {pattern}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            all[QDir(folder_.path()).relativeFilePath(file)] = bytesOf(file);
        }
        return all;
    }

private:
    QTemporaryDir folder_;
};

/// Its terrain cannot be read, so nothing can be proved of it.
QByteArray undecidedLevel() {
    return "Hard\nTerrain:0,0,0,0,0,0,size=32 20 32,samples=33,heightmap=gone.raw\n"
           "Player:1,1,1,0,0,0\nExit:9,1,9,0,0,0\n";
}

} // namespace

/// A dressed row of ten walls, in which the last has other art than the rest.
void writeDressedRow(const Folder& folder) {
    const Palette palette =
        paletteWithRules({ruleFromRows({"...", ".##", "..."}, "T_1"), ruleFromRows({"#"}, "T_2")});
    VERIFY_OK(savePalette(palette, folder.path("palette.json")));
    QByteArray text = "L\nPlayer:0,1,0,0,0,0\n";
    for (int x = 0; x < 10; ++x) {
        text += "Wall:" + QByteArray::number(x) + ",0,0,0,0,0\n";
    }
    folder.write("L.txt", text);
    QCOMPARE(folder.run("dress /L.txt").status, 0);
}

class LostWorkTest : public QObject {
    Q_OBJECT

private slots:
    void nothingThatALevelDependsOnIsWrittenOver_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("command");
        const auto row = [](const char* name, const QString& before, const QString& command) {
            QTest::newRow(name) << before << command;
        };
        const QString link = "convert /art/Cave.png /levels/Cave.txt";
        row("its sketch, by render", link, "render /levels/Cave.txt /art/Cave.png");
        row("its sketch, by convert", link, "convert /levels/Cave.txt /art/Cave.png");
        row("its sketch, through a link", link, "render /levels/Cave.txt /link.png");
        row("its sketch, through a linked folder", link, "render /levels/Cave.txt /linked/Cave.png");
        row("a sketch that it links through a link", "convert /link.png /levels/Cave.txt",
            "render /levels/Cave.txt /art/Cave.png");
        row("its drawing", "convert /Cave.svg /Cave.txt", "convert /Cave.txt /Cave.svg");
        row("the input, by render", {}, "render /art/Cave.png /art/Cave.png");
        row("the input, by convert", {}, "convert /Cave.svg /Cave.svg");
        row("the input map", {}, "convert /Map.tmx /Map.tmx");
        row("the input's tileset", {}, "render /Map.tmx /art/Cave.png");
        row("a neighbor's sketch", link, "render /levels/Plain.txt /art/Cave.png");
        row("a sketch of the project", link, "convert /Plain.txt /art/Cave.png");
        row("a neighbor's sketch, by a generator", link, "maze /art/Cave.png");
        row("a mask", {}, "maze /art/Cave.png --mask /art/Cave.png");
        row("a source heightmap", "terrain /T.txt --size 33 --source /art/Cave.png",
            "render /T.txt /art/Cave.png");
        row("a sprite", {}, "render /Plain.txt /art/crate.png");
        row("an underlay", {}, "render /Traced.txt /art/photo.png");
        row("a terrain map", {}, "render /Land.txt /art/height.png");
        row("a neighbor's terrain map", {}, "render /Plain.txt /art/height.png");
        row("somebody's tileset picture", {}, "convert /Plain.txt /M.tmx");
    }
    void nothingThatALevelDependsOnIsWrittenOver() {
        QFETCH(QString, before);
        QFETCH(QString, command);
        const Folder folder;
        for (const char* name : {"art/Cave.png", "art/crate.png", "art/photo.png", "art/height.png"}) {
            folder.paint(name);
        }
        folder.paint("M.tileset.png", {256, 32});
        QVERIFY(QFile::link(folder.path("art/Cave.png"), folder.path("link.png")));
        QVERIFY(QFile::link(folder.path("art"), folder.path("linked")));
        folder.write("palette.json", R"({"prefabs": [{"name": "Crate", "sprite": "art/crate.png"}]})");
        folder.write("Cave.svg", bytesOf(sourcePath("tests/data/plain.svg")));
        folder.write(
            "Map.tmx",
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="art/Cave.tsx"/></map>)");
        folder.write(
            "art/Cave.tsx",
            R"(<tileset name="Cave" tilewidth="8" tileheight="8" tilecount="1"><image source="Cave.png"/></tileset>)");
        folder.write("Plain.txt", solvable);
        folder.write("levels/Plain.txt", solvable);
        folder.write("Land.txt", "Land\nTerrain:0,0,0,0,0,0,heightmap=art/height.png\n");
        Level traced = levelFromText(solvable);
        setUnderlay(traced, Values().set("file", folder.path("art/photo.png")));
        VERIFY_OK(saveLevel(traced, folder.path("Traced.txt")));
        if (!before.isEmpty()) {
            QCOMPARE(folder.run(before).status, 0);
        }

        const auto files = folder.contents();
        const ProgramRun run = folder.run(command);
        QCOMPARE(run.status, 2);
        QVERIFY2(run.errors.contains("another name"), qPrintable(run.errors));
        QVERIFY(folder.contents() == files);
    }

    void thePathOfAMissingSketchIsNotWrittenTo() {
        const Folder folder;
        folder.paint("Cave.png");
        QCOMPARE(folder.run("convert /Cave.png /Cave.txt").status, 0);
        QVERIFY(QFile::remove(folder.path("Cave.png")));
        QCOMPARE(folder.run("render /Cave.txt /Cave.png").status, 2);
    }

    void scriptsCanBeRunAgain() {
        const Folder folder;
        folder.write("L.txt", solvable);
        folder.write("L.tileset.png", bytesOf(sourcePath("tests/data/exports/unsigned.tileset.png")));
        for (const QByteArray added : {"", "Coin:3,0,0,0,0,0\n", "Spikes:4,0,0,0,0,0\n"}) {
            folder.write("L.txt", folder.read("L.txt") + added);
            for (const char* line :
                 {"render /L.txt /L.png", "convert /L.txt /map.png", "convert /L.txt /L.svg",
                  "convert /L.txt /L.tmx", "convert /L.txt /L.glb", "convert /L.txt /L.txt --tidy"}) {
                const ProgramRun run = folder.run(line);
                QVERIFY2(run.status == 0, qPrintable(run.errors));
            }
        }
        for (int round = 0; round < 2; ++round) {
            for (const char* line : {"convert /L.txt /map.png", "convert /map.png /Back.txt",
                                     "convert /L.txt /Copy.txt", "convert /L.tmx /Tiled.txt"}) {
                const ProgramRun run = folder.run(line);
                QVERIFY2(run.status == 0, qPrintable(run.errors));
            }
        }
        QCOMPARE(folder.contents("*.old").keys(), QStringList());
    }

    void anExportThatWasChangedIsKept_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const QString& command, const QByteArray& from, const QByteArray& to) {
            QTest::newRow(qPrintable(command)) << command << from << to;
        };
        row("convert /L.txt /out.tmx", "</map>", "<objectgroup name=\"Mine\"/></map>");
        row("convert /L.txt /out.svg", "</svg>", "<circle r=\"1\"/></svg>");
        row("convert /L.txt /out.glb", "\"Levelweft ", "\"Modelling ");
        row("convert /L.txt /out.png", "IDAT", "IDAT.");
        row("render /L.txt /out.png", "IDAT", "IDAT.");
    }

    void anExportThatWasChangedIsKept() {
        QFETCH(QString, command);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const QString name = command.section('/', -1);
        const Folder folder;
        folder.write("L.txt", solvable);
        QCOMPARE(folder.run(command).status, 0);
        const QByteArray exported = folder.read(name);
        const QByteArray changed = QByteArray(exported).replace(from, to);
        for (int round = 0; round < 2; ++round) {
            folder.write(name, changed);
            const ProgramRun run = folder.run(command);
            QVERIFY2(run.status == 0 && run.errors.contains(name + ".old"), qPrintable(run.errors));
            QCOMPARE(folder.read(name), exported);
            QCOMPARE(folder.contents("*.old").values(), {changed});
        }
    }

    void aPictureOfTheDesignersIsKept() {
        const Folder folder;
        folder.write("L.txt", solvable);
        folder.paint("art.png");
        const QByteArray art = folder.read("art.png");
        QCOMPARE(folder.run("render /L.txt /art.png --size 64").status, 0);
        QCOMPARE(folder.read("art.png.old"), art);
        QCOMPARE(QImage(folder.path("art.png")).width(), 64);
    }

    void aMissingSealOrOtherLineEndsAreNoEdit() {
        const Folder folder;
        folder.write("L.txt", solvable);
        QCOMPARE(folder.run("convert /L.txt /L.tmx").status, 0);
        const QByteArray map = folder.read("L.tmx");
        folder.write("L.tmx", map.left(map.lastIndexOf("<!--")));
        QCOMPARE(folder.run("convert /L.txt /L.tmx").status, 0);
        folder.write("L.tmx", folder.read("L.tmx").replace("\n", "\r\n"));
        folder.write("L.txt", solvable + "Coin:3,0,0,0,0,0\n");
        QCOMPARE(folder.run("convert /L.txt /L.tmx").status, 0);
        QCOMPARE(folder.contents("*.old").keys(), QStringList());
    }

    void aLineTypedOnAnArtLayerIsNotLost() {
        const Folder folder;
        writeDressedRow(folder);
        folder.write("L.txt", folder.read("L.txt") + "Coin:9,9,0,0,0,0,layer=Art\n");
        QCOMPARE(folder.run("dress /L.txt").status, 0);
        QVERIFY(folder.read("L.txt").contains("Coin:9,9,0,0,0,0,layer=Art,override=true"));
        QCOMPARE(folder.contents("*.old").keys(), QStringList());

        const QByteArray typed = folder.read("L.txt").replace("T_1:3,", "T_2:3,");
        folder.write("L.txt", typed);
        QVERIFY(folder.run("dress /L.txt").errors.contains("1 line of art"));
        QCOMPARE(folder.read("L.txt.old"), typed);
        QVERIFY(folder.read("L.txt").contains("T_1:3,"));
    }

    void artThatIsOnlyOutOfDateIsReplacedWithoutABackup() {
        const Folder folder;
        writeDressedRow(folder);
        folder.write("L.txt", folder.read("L.txt") + "Wall:10,0,0,0,0,0\n");
        QCOMPARE(folder.run("dress /L.txt").status, 0);
        folder.write("L.txt", folder.read("L.txt").replace("Wall:4,0,0,0,0,0\n", ""));
        QCOMPARE(folder.run("dress /L.txt").status, 0);
        folder.write("palette.json", folder.read("palette.json").replace("T_1", "T_5"));
        QCOMPARE(folder.run("dress /L.txt").status, 0);
        QVERIFY(!folder.read("L.txt").contains("T_1"));
        QCOMPARE(folder.contents("*.old").keys(), QStringList());
    }

    void artMergedInFromOtherRulesIsNoOverride() {
        const Folder folder;
        writeDressedRow(folder);
        folder.write("L.txt", folder.read("L.txt") + "Wall:20,0,0,0,0,0\nT_9:20,0,0,0,0,0,layer=Art\n");
        QCOMPARE(folder.run("dress /L.txt").status, 0);
        QVERIFY(folder.read("L.txt").contains("T_2:20,") && !folder.read("L.txt").contains("T_9"));
    }

    void aChangedRecipeFilePinsNothingUnasked() {
        const Folder folder;
        QCOMPARE(folder.run("maze /L.txt").status, 0);
        QCOMPARE(folder.run("maze /Two.txt --seed 2").status, 0);
        folder.write("L.weft", folder.read("L.weft").replace("\"seed\": 1,", "\"seed\": 2,"));
        const auto files = folder.contents();
        const ProgramRun refused = folder.run("regenerate /L.txt");
        QVERIFY2(refused.status == 2 && refused.errors.contains("--trust"), qPrintable(refused.errors));
        QVERIFY(folder.contents() == files);
        QVERIFY(folder.run("regenerate /L.txt --trust recipe").output.contains(" 0 pinned"));
        QCOMPARE(sortedRecords(loadLevel(folder.path("L.txt"))->level),
                 sortedRecords(loadLevel(folder.path("Two.txt"))->level));

        folder.write("L.txt", files["L.txt"]);
        folder.write("L.weft", files["L.weft"]);
        QCOMPARE(folder.run("regenerate /L.txt --trust text").status, 0);
        QCOMPARE(folder.read("L.txt"), files["L.txt"]);
        QCOMPARE(folder.run("regenerate /L.txt").status, 0);
    }

    void aTerrainSavedElsewhereHasMapsOfItsOwn() {
        const Folder folder;
        folder.write("a/notes", {});
        folder.write("b/notes", {});
        QCOMPARE(folder.run("terrain /a/L.txt --size 33").status, 0);
        QVERIFY(QFile::remove(folder.path("a/L.weft")));
        QCOMPARE(folder.run("convert /a/L.txt /b/L.txt").status, 0);
        QVERIFY(!folder.read("b/L.txt").contains("../"));
        QCOMPARE(folder.contents("*.raw").size(), 2);
    }

    void aTilesetPictureThatWasPaintedOnIsKept() {
        const Folder folder;
        folder.write("L.txt", solvable);
        QCOMPARE(folder.run("convert /L.txt /M.tmx").status, 0);
        QImage picture(folder.path("M.tileset.png"));
        picture.setPixel(3, 3, 0xff123456);
        QVERIFY(picture.save(folder.path("M.tileset.png"), nullptr, 80));
        const auto files = folder.contents();
        QCOMPARE(folder.run("convert /L.txt /M.tmx").status, 2);
        QVERIFY(folder.contents() == files);
    }

    void handEditsAreKeptWhateverReplacesThem_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("a sketch") << "convert /Cave.png /Level1.txt";
        QTest::newRow("a campaign") << "campaign / --levels 1 --overwrite";
        QTest::newRow("a maze") << "maze /Level1.txt";
        QTest::newRow("another level") << "convert /Plain.txt /Level1.txt";
    }
    void handEditsAreKeptWhateverReplacesThem() {
        QFETCH(QString, command);
        const Folder folder;
        folder.paint("Cave.png");
        folder.write("Plain.txt", solvable);
        QCOMPARE(folder.run(command).status, 0);
        QCOMPARE(folder.run(command).status, 0);
        QCOMPARE(folder.contents("*.old").keys(), QStringList());
        for (const QString kept : {"Level1.txt.old", "Level1.txt.2.old"}) {
            const QByteArray edited =
                folder.read("Level1.txt") + "Coin:50,0,0,0,0,0\n# " + kept.toUtf8() + '\n';
            folder.write("Level1.txt", edited);
            const ProgramRun run = folder.run(command);
            QCOMPARE(run.status, 0);
            QVERIFY2(run.errors.contains(kept), qPrintable(run.errors));
            QCOMPARE(folder.read(kept), edited);
        }
    }

    void aRecipeFileWithoutItsTextKeepsItsPins() {
        const Folder folder;
        QCOMPARE(folder.run("maze /L.txt").status, 0);
        folder.write("L.txt", folder.read("L.txt") + "Coin:1,0,1,0,0,0\n");
        QCOMPARE(folder.run("regenerate /L.txt").status, 0);
        const QByteArray recipe = folder.read("L.weft");
        QVERIFY(QFile::remove(folder.path("L.txt")));
        QCOMPARE(folder.run("maze /L.txt").status, 0);
        QCOMPARE(folder.read("L.weft.old"), recipe);
    }

    void aDamagedFileStopsEveryCommand_data() {
        QTest::addColumn<QString>("damaged");
        QTest::newRow("palette") << "palette.json";
        QTest::newRow("recipe file") << "Level1.weft";
    }
    void aDamagedFileStopsEveryCommand() {
        QFETCH(QString, damaged);
        const Folder folder;
        folder.paint("Cave.png");
        QCOMPARE(folder.run("convert /Cave.png /Level1.txt").status, 0);
        folder.write(damaged, "{\n\"prefabs\": [],\n}");
        const auto files = folder.contents();
        for (const char* line :
             {"check /Level1.txt", "check /", "info /Level1.txt", "render /Level1.txt /out.png",
              "regenerate /Level1.txt", "convert /Level1.txt /out.tmx", "convert /Cave.png /Level1.txt",
              "convert /Level1.txt /Level1.txt --tidy", "maze /Level1.txt", "terrain /Level1.txt --size 33",
              "campaign / --levels 2 --overwrite"}) {
            const ProgramRun run = folder.run(line);
            QVERIFY2(run.status == 2 && run.errors.contains(damaged + ":3: ") && run.output.isEmpty(), line);
            QVERIFY2(folder.contents() == files, line);
        }
    }

    void checkAccountsForEveryFileOfAFolder() {
        const Folder folder;
        for (const char* name : {"in/A.txt", "in/B.TXT", "in/deep/C.txt", "elsewhere/D.txt", "in/.E.txt",
                                 "in/.drafts/F.txt", "in/G.weft", "in/H.tmx"}) {
            folder.write(name, solvable);
        }
        QVERIFY(QFile::link(folder.path("elsewhere"), folder.path("in/more")));
        QVERIFY(QFile::link(folder.path("in"), folder.path("in/deep/loop")));
        ProgramRun run = folder.run("check /in");
        QCOMPARE(run.status, 0);
        QCOMPARE(run.output.count(": finishable"), 4);
        for (const char* name :
             {".E.txt: skipped", ".drafts: skipped", "G.weft: skipped", "H.tmx: skipped"}) {
            QVERIFY2(run.errors.contains(name), name);
        }
        QVERIFY(QFile::link(folder.path("gone.txt"), folder.path("in/Broken.txt")));
        run = folder.run("check /in");
        QCOMPARE(run.status, 2);
        QVERIFY(run.errors.contains("Broken.txt: cannot be read"));
    }

    void checkTellsUndecidedFromProved() {
        const Folder folder;
        folder.write("Proved.txt", solvable);
        folder.write("Empty.txt", "Empty\n");
        QCOMPARE(folder.run("check /Proved.txt --strict").status, 0);
        QCOMPARE(folder.run("check /").status, 0);
        const ProgramRun strict = folder.run("check / --strict");
        QCOMPARE(strict.status, 1);
        QVERIFY(strict.output.contains("Empty.txt:1: error: the level was not proved finishable"));
        folder.write("Hard.txt", undecidedLevel());
        QCOMPARE(folder.run("check /").status, 3);
        QCOMPARE(folder.run("check /Hard.txt --strict").status, 1);
        folder.write("Blocked.txt", bytesOf(sourcePath("tests/data/key-behind-door.txt")));
        QCOMPARE(folder.run("check /").status, 1);
    }
};

const Suite<LostWorkTest> lostWorkSuite(__FILE__);

} // namespace levelweft

#include "lost_work_test.moc"
