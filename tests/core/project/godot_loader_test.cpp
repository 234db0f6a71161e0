#include "core/model/space/rotation.h"
#include "tests/support/godot_game.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace levelweft {
namespace {

/// Runs the installed loader in Godot 3.
class GodotLoaderTest : public QObject {
    Q_OBJECT

    GodotGame game_;

private slots:
    void initTestCase() {
        if (!GodotGame::canPlay()) {
            QSKIP("Godot 3 is not installed");
        }
        game_.savePrefab("Exit", "Area");
        QCOMPARE(gameLines(game_.play({"missing"}).output), QStringList("missing []"));
    }

    void readsWhatLevelweftReads_data() { addLevelSpellings(); }

    void readsWhatLevelweftReads() {
        QFETCH(QByteArray, text);
        compareWithOwnReading(gameLines(game_.play({"parse=" + game_.saved("Any.txt", text)}).output), text);
    }

    void theSceneIsTheLevelMirroredInZ() {
        const QByteArray text = bytesOf(sourcePath("tests/data/exchange/asymmetric.txt"));
        game_.saved("levels/Level1.txt", text);
        const Objects objects = levelFromText(text).objects.all();
        for (const Object& object : objects) {
            game_.savePrefab(object.prefab.text(), "Area", "scale = Vector3( 1, 3, 1 )\n");
        }
        const QStringList lines = game_.play({"start", "scene"}).output.split('\n', Qt::SkipEmptyParts);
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
        game_.savePrefab("Flat", "Node2D");
        game_.saved("levels/Level1.txt",
                    "T\nGhost:0,0,0,0,0,0\nGhost:1,0,0,0,0,0\nFlat:0,0,0,0,0,0\nExit:1\nExit:0,0,0,0,0,0\n");
        const ProgramRun run = game_.play({"start", "missing", "scene"});
        QCOMPARE(gameLines(run.output).mid(0, 2), QStringList({"loaded Level1", "missing [Ghost, Flat]"}));
        QCOMPARE(run.output.count("object\t"), 1);
        QCOMPARE(run.errors.count("no scene \"Ghost\""), 1);
        QVERIFY(run.errors.contains("Level1.txt, line 5: too few numbers"));
    }

    void followsNextFromLevelToLevel() {
        game_.saved("levels/Level1.txt", "One\nExit:0,0,0,0,0,0,next=Cave.txt\n");
        game_.saved("levels/Cave.txt", "Cave\nExit:0,0,0,0,0,0,next=3\n");
        game_.saved("levels/Level3.txt", "End\n");
        QCOMPARE(gameLines(game_
                               .play({"start", "enter=enemy", "missing", "enter=player", "next", "next",
                                      "load=Gone", "number=1"})
                               .output),
                 QStringList({"loaded Level1", "missing []", "loaded Cave", "loaded Level3", "True", "False",
                              "False", "loaded Level1", "True"}));
    }

    void reloadsWhenTheFileIsSaved() {
        game_.saved("levels/Level1.txt", "T\n");
        const QString output =
            game_.play({"start", "frame", "save=Exit:1,2,3,0,0,0", "frame", "frame", "scene"}).output;
        QCOMPARE(output.count("loaded Level1"), 2);
        QVERIFY2(gameLines(output).last().startsWith("Exit 1 2 -3 "), qPrintable(output));
    }

    void bothVersionsOfferTheSharedScriptsTheSameMembers() {
        const auto membersOf = [](const QString& path) {
            static const QRegularExpression member(
                R"(^static func [a-z].*|^const \w+|(?<=\w )var \w+: \w+ = .*)",
                QRegularExpression::MultilineOption);
            QStringList members;
            for (const QRegularExpressionMatch& found :
                 member.globalMatch(QString::fromUtf8(bytesOf(path)))) {
                // An underscore marks a parameter that one version has no use for.
                members += found.captured().replace(" _", " ");
            }
            return members;
        };
        for (const QString script : {"engine.gd", "settings.gd"}) {
            QVERIFY(membersOf(":/engines/godot/3/" + script).size() > 5);
            QCOMPARE(membersOf(":/engines/godot/4/" + script), membersOf(":/engines/godot/3/" + script));
        }
    }
};

const Suite<GodotLoaderTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "godot_loader_test.moc"
