#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace levelweft {
namespace {

QString sample(const char* name) {
    return sourcePath("tests/data/") + name;
}

QJsonObject jsonOf(const ProgramRun& run) {
    return QJsonDocument::fromJson(run.output.toUtf8()).object();
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void infoCountsObjects() {
        const QJsonObject facts = jsonOf(runCli({"info", sample("track.txt"), "--json"}));
        QCOMPARE(facts["objects"], 7);
        QCOMPARE(facts["prefabs"], (QJsonObject{{"Path", 5}, {"PortalsRed1", 1}, {"PortalsRed2", 1}}));
        QCOMPARE(facts["cellSize"], 2.1);
        QVERIFY(runCli({"info", sample("track.txt")}).output.contains("5 Path"));
    }

    void convertIsLosslessUnlessAskedToTidy() {
        const QTemporaryDir folder;
        const QString out = folder.filePath("out.txt");
        QCOMPARE(runCli({"convert", sample("notepad.txt"), out}).status, 0);
        QCOMPARE(bytesOf(out), bytesOf(sample("notepad.txt")));
        QCOMPARE(runCli({"convert", out, out, "--tidy"}).status, 0);
        QCOMPARE(classicLoad(bytesOf(out))->size(), 2);
    }

    void renderDrawsAtTheAskedSize() {
        const QTemporaryDir folder;
        QProcessEnvironment noDisplay = QProcessEnvironment::systemEnvironment();
        noDisplay.remove("DISPLAY");
        QCOMPARE(runProgram(programPath("levelweft-cli"),
                            {"render", sample("solvable.txt"), folder.filePath("a.png"), "--size", "700"},
                            noDisplay)
                     .status,
                 0);
        QCOMPARE(QImage(folder.filePath("a.png")).size(), QSize(700, 300));
    }

    void checkGivesFileLineAndStatus() {
        QCOMPARE(runCli({"check", sample("solvable.txt")}).status, 0);
        const ProgramRun failing = runCli({"check", sample("solvable.txt"), sample("key-behind-door.txt")});
        QCOMPARE(failing.status, 1);
        QVERIFY(failing.output.contains(sample("key-behind-door.txt") +
                                        ":12: error: the red key is behind the red door\n"));
        const QJsonValue file =
            jsonOf(runCli({"check", sample("wrong-door-strands.txt"), "--json"})).value("files")[0];
        QCOMPARE(file["verdict"], "unfinishable");
        QCOMPARE(file["problems"][0]["code"], "strands-player");
        QCOMPARE(runCli({"check", sample("solvable.txt"), "--movement", "track"}).status, 1);
    }

    void aCampaignIsWrittenOnceAndPassesTheCheck() {
        const QTemporaryDir folder;
        const QStringList command = {"campaign", folder.filePath("levels"), "--levels", "4", "--seed", "3"};
        QCOMPARE(runCli(command).status, 0);
        QCOMPARE(runCli({"check", folder.path()}).output.count(": finishable"), 4);
        QCOMPARE(runCli(command).status, 2);
        QCOMPARE(runCli(command + QStringList("--overwrite")).status, 0);
    }

    void aRefusalNamesTheCauseAndLeavesTheOutput_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("words");
        QTest::newRow("decimal commas")
            << QStringList{"convert", sample("decimal-commas.txt"), "OUT"} << "decimal-commas.txt:3: ";
        QTest::newRow("missing input") << QStringList{"convert", "nowhere.txt", "OUT"} << "cannot be read";
        QTest::newRow("unknown format") << QStringList{"convert", "level.doc", "OUT"} << "must end in one of";
        QTest::newRow("missing argument") << QStringList{"convert", "OUT"} << "takes IN OUT";
        QTest::newRow("unknown flag") << QStringList{"maze", "OUT", "--sise", "3x3"} << "sise";
        QTest::newRow("unknown command") << QStringList{"mace", "OUT"} << "no command";
        QTest::newRow("past the limit") << QStringList{"maze", "OUT", "--size", "2001x2001"} << "2000";
        QTest::newRow("decimal comma in a flag")
            << QStringList{"maze", "OUT", "--braid", "0,5"} << "not \"0,5\"";
        QTest::newRow("impossible maze")
            << QStringList{"maze", "OUT", "--size", "2x2", "--keys", "8"} << "no room";
        QTest::newRow("no recipe") << QStringList{"regenerate", "OUT"} << "no recipe";
    }

    void aRefusalNamesTheCauseAndLeavesTheOutput() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, words);
        const QTemporaryDir folder;
        const QString out = written(folder.filePath("out.txt"), "Old\n");
        const ProgramRun run = runCli(arguments.replaceInStrings("OUT", out));
        QCOMPARE(run.status, 2);
        QVERIFY2(run.errors.contains(words) && run.output.isEmpty(), qPrintable(run.errors));
        QCOMPARE(bytesOf(out), "Old\n");
    }

    void resultsAreTheSameUnderAGermanLocale() {
        const QTemporaryDir folder;
        QCOMPARE(
            runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.filePath("de_DE.UTF-8")}).status,
            0);
        QProcessEnvironment german = QProcessEnvironment::systemEnvironment();
        german.insert("LOCPATH", folder.path());
        german.insert("LC_ALL", "de_DE.UTF-8");
        QCOMPARE(runProgram("locale", {"decimal_point"}, german).output, ",\n");
        const QString out = folder.filePath("out.txt");
        for (const QStringList& command : {QStringList{"convert", sample("track.txt"), out, "--tidy"},
                                           QStringList{"maze", out, "--style", "city", "--braid", "0.5"},
                                           QStringList{"info", sample("track.txt"), "--json"}}) {
            const QString output = runCli(command).output;
            const QByteArray bytes = bytesOf(out);
            QCOMPARE(runProgram(programPath("levelweft-cli"), command, german).output, output);
            QCOMPARE(bytesOf(out), bytes);
        }
    }

    void helpAndVersionWork() {
        QCOMPARE(runCli({"--version"}).output, "levelweft-cli " LEVELWEFT_VERSION "\n");
        QVERIFY(runCli({"--help"}).output.contains("regenerate FILE"));
        QVERIFY(runCli({"maze", "--help"}).output.contains("--braid"));
    }

    /// To renew the page, paste the output of `levelweft-cli --reference` below its introduction.
    void theReferencePageIsCurrent() {
        const QString reference = runCli({"--reference"}).output;
        QVERIFY(reference.contains("convert"));
        QVERIFY(QString::fromUtf8(bytesOf(sourcePath("docs/command-line.md"))).endsWith(reference));
    }

    void aGeneratorKeepsHandWorkThatItWritesOver() {
        const QTemporaryDir folder;
        const QString out = folder.filePath("Level1.txt");
        QCOMPARE(runCli({"maze", out}).status, 0);
        QCOMPARE(runCli({"maze", out, "--seed", "2"}).errors, "");
        QVERIFY(!QFile::exists(out + ".old"));
        const QByteArray edited = bytesOf(out) + "Coin:1,0,1,0,0,0\n";
        written(out, edited);
        QVERIFY(runCli({"maze", out, "--seed", "3"}).errors.contains("Level1.txt.old and Level1.weft.old"));
        QCOMPARE(bytesOf(out + ".old"), edited);
        QVERIFY(!bytesOf(out).contains("Coin:1,0,1,"));
    }

    void handWorkIsMoreThanObjects_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::newRow("a title") << "L.txt" << QByteArray("L\n") << QByteArray("Hills\n");
        QTest::newRow("a comment") << "L.txt" << QByteArray("L\n") << QByteArray("L\n# to do\n");
        QTest::newRow("a bad line") << "L.txt" << QByteArray("L\n")
                                    << QByteArray("L\nPath:2,1,0,0,270,0,0\n");
        QTest::newRow("a setting") << "L.weft" << QByteArray("Height\": 3") << QByteArray("Height\": 5");
        QTest::newRow("sculpting") << "L.weft" << QByteArray("\"data\": {")
                                   << QByteArray("\"data\": {\"sculpted\": {},");
    }
    void handWorkIsMoreThanObjects() {
        QFETCH(QString, file);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const QTemporaryDir folder;
        const QStringList generate = {"terrain", folder.filePath("L.txt"), "--size", "33"};
        runCli(generate);
        runCli(generate);
        const QString path = folder.filePath(file);
        QVERIFY(!QFile::exists(path + ".old"));
        const QByteArray edited = bytesOf(path).replace(from, to);
        written(path, edited);
        QCOMPARE(runCli(generate).status, 0);
        QCOMPARE(bytesOf(path + ".old"), edited);
    }
};

const Suite<CommandLineTest> commandLineSuite(__FILE__);

} // namespace levelweft

#include "command_line_test.moc"
