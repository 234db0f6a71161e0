#include "core/model/pose.h"
#include "core/project/engines/game_project.h"
#include "tests/support/engines.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace levelweft {
namespace {

/// Runs the installed loader in Godot 3.
class GodotLoaderTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString saved(const QString& name, const QByteArray& bytes) const {
        return writtenInFolders(folder_.filePath(name), bytes);
    }

    void savePrefab(const QString& name, const QByteArray& type, const QByteArray& settings = {}) const {
        saved("prefabs/" + name + ".tscn",
              "[gd_scene format=2]\n[node name=\"Root\" type=\"" + type + "\"]\n" + settings);
    }

    /// A script that does not parse ends with status 0, and one that fails later hangs. So the game marks its
    /// end, and the output of a run without that mark is Godot's messages.
    ProgramRun play(const QStringList& steps) const {
        saved("steps.txt", steps.join('\n').toUtf8());
        ProgramRun run = runProgram("godot3-server", {"--path", folder_.path(), "-s", "game.gd"},
                                    QProcessEnvironment::systemEnvironment(), 20);
        const bool finished = run.output.endsWith("finished\n") && !run.errors.contains("SCRIPT ERROR");
        // The engine's version takes the first two lines.
        run.output = finished ? run.output.section('\n', 2, -3) : "failed: " + run.errors.simplified();
        return run;
    }

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("godot3-server").isEmpty()) {
            QSKIP("Godot 3 is not installed");
        }
        saved("project.godot", "config_version=4\n");
        saved("game.gd", bytesOf(sourcePath("tests/engines/godot/game.gd")));
        VERIFY_OK(findGameProject(folder_.path()).and_then(installLoader));
        savePrefab("Exit", "Area");
        QCOMPARE(gameLines(play({"missing"}).output), QStringList("missing []"));
    }

    void readsWhatLevelweftReads_data() { addLevelSpellings(); }

    void readsWhatLevelweftReads() {
        QFETCH(QByteArray, text);
        compareWithOwnReading(gameLines(play({"parse=" + saved("Any.txt", text)}).output), text);
    }

    void theSceneIsTheLevelMirroredInZ() {
        const QByteArray text = bytesOf(sourcePath("tests/data/exchange/asymmetric.txt"));
        saved("levels/Level1.txt", text);
        const Objects objects = levelFromText(text).objects.all();
        for (const Object& object : objects) {
            savePrefab(object.prefab.text(), "Area", "scale = Vector3( 1, 3, 1 )\n");
        }
        const QStringList lines = play({"start", "scene"}).output.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.value(0), "loaded Level1");
        QCOMPARE(lines.size(), std::ssize(objects) + 1);
        const Eigen::DiagonalMatrix<double, 3> mirror(1, 1, -1);
        for (qsizetype at = 0; const Object& object : objects) {
            const PrintedObject node = parsePrinted(lines[++at]).value();
            const Eigen::Vector3d scale =
                toEigen(object.fields.scale()).cwiseProduct(Eigen::Vector3d(1, 3, 1));
            const Eigen::Matrix3d axes =
                mirror * rotationMatrix(object.rotation) * scale.asDiagonal() * mirror;
            QCOMPARE(node.prefab, object.prefab.text());
            QCOMPARE(node.fields, printedForm(object).fields);
            QCOMPARE(node.numbers.mid(0, 3),
                     QList<float>({object.position.x, object.position.y, -object.position.z}));
            QVERIFY2(Eigen::Matrix3f(node.numbers.constData() + 3).isApprox(axes.cast<float>(), 1e-5F),
                     qPrintable(lines[at]));
        }
    }

    void namesAMissingPrefabOrBadLineAndGoesOn() {
        savePrefab("Flat", "Node2D");
        saved("levels/Level1.txt",
              "T\nGhost:0,0,0,0,0,0\nGhost:1,0,0,0,0,0\nFlat:0,0,0,0,0,0\nExit:1\nExit:0,0,0,0,0,0\n");
        const ProgramRun run = play({"start", "missing", "scene"});
        QCOMPARE(gameLines(run.output).mid(0, 2), QStringList({"loaded Level1", "missing [Ghost, Flat]"}));
        QCOMPARE(run.output.count("object\t"), 1);
        QCOMPARE(run.errors.count("no scene \"Ghost\""), 1);
        QVERIFY(run.errors.contains("Level1.txt, line 5: too few numbers"));
    }

    void followsNextFromLevelToLevel() {
        saved("levels/Level1.txt", "One\nExit:0,0,0,0,0,0,next=Cave.txt\n");
        saved("levels/Cave.txt", "Cave\nExit:0,0,0,0,0,0,next=3\n");
        saved("levels/Level3.txt", "End\n");
        QCOMPARE(gameLines(play({"start", "enter=enemy", "missing", "enter=player", "next", "next",
                                 "load=Gone", "number=1"})
                               .output),
                 QStringList({"loaded Level1", "missing []", "loaded Cave", "loaded Level3", "True", "False",
                              "False", "loaded Level1", "True"}));
    }

    void reloadsWhenTheFileIsSaved() {
        saved("levels/Level1.txt", "T\n");
        const QString output =
            play({"start", "frame", "save=Exit:1,2,3,0,0,0", "frame", "frame", "scene"}).output;
        QCOMPARE(output.count("loaded Level1"), 2);
        QVERIFY2(gameLines(output).last().startsWith("Exit 1 2 -3 "), qPrintable(output));
    }

    void bothVersionsOfferTheSharedScriptsTheSameMembers() {
        const auto membersOf = [](const QString& path) {
            static const QRegularExpression member(R"(^func .*|(?<= )var \w+: \w+ = .*)",
                                                   QRegularExpression::MultilineOption);
            QStringList members;
            for (const QRegularExpressionMatch& found :
                 member.globalMatch(QString::fromUtf8(bytesOf(path)))) {
                members += found.captured();
            }
            return members;
        };
        QVERIFY(membersOf(":/engines/godot/3/engine.gd").size() > 10);
        QCOMPARE(membersOf(":/engines/godot/4/engine.gd"), membersOf(":/engines/godot/3/engine.gd"));
    }
};

const Suite<GodotLoaderTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "godot_loader_test.moc"
