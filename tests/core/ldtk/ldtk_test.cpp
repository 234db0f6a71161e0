#include "core/base/random.h"
#include "core/edit/dressing/dress.h"
#include "core/format/ldtk/ldtk.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/art/pictures.h"
#include "core/model/dressing/rule_set.h"
#include "core/model/palette/world_map.h"
#include "core/model/stage.h"
#include "core/render/native_picture.h"
#include "tests/support/engines.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QPainter>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace levelweft {
namespace {

const QString keepProject = "tests/data/ldtk/Keep.ldtk";

/// The tiles that LDtk stored for a level, drawn one over another.
QImage storedPictureOf(const QJsonValue& level, const QJsonValue& project, const QDir& folder) {
    QImage image(level["pxWid"].toInt(), level["pxHei"].toInt(), QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    const QJsonArray layers = level["layerInstances"].toArray();
    for (qsizetype at = layers.size() - 1; at >= 0; --at) {
        const QJsonValue layer = layers[at];
        const QImage sheet = Pictures().image(folder.filePath(layer["__tilesetRelPath"].toString()));
        int side = 0;
        for (const QJsonValue tileset : project["defs"]["tilesets"].toArray()) {
            side = tileset["uid"] == layer["__tilesetDefUid"] ? tileset["tileGridSize"].toInt() : side;
        }
        for (const QJsonValue tile :
             layer[layer["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"].toArray()) {
            painter.setOpacity(
                layer["visible"].toBool() ? layer["__opacity"].toDouble() * tile["a"].toDouble() : 0);
            painter.drawImage(tile["px"][0].toInt() + layer["__pxTotalOffsetX"].toInt(),
                              tile["px"][1].toInt() + layer["__pxTotalOffsetY"].toInt(),
                              sheet.copy(tile["src"][0].toInt(), tile["src"][1].toInt(), side, side)
                                  .mirrored((tile["f"].toInt() & 1) != 0, (tile["f"].toInt() & 2) != 0));
        }
    }
    painter.end();
    return image;
}

/// Each stored tile of a level as "id x y flips", sorted.
QStringList storedTilesOf(const QJsonValue& level) {
    QStringList tiles;
    for (const QJsonValue layer : level["layerInstances"].toArray()) {
        for (const QJsonValue tile :
             layer[layer["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"].toArray()) {
            tiles += QString("%1 %2 %3 %4")
                         .arg(tile["t"].toInt())
                         .arg(tile["px"][0].toInt())
                         .arg(tile["px"][1].toInt())
                         .arg(tile["f"].toInt());
        }
    }
    tiles.sort();
    return tiles;
}

QStringList placedTilesOf(const Level& level, const Palette& palette) {
    const Stage stage = stageOf(level);
    QStringList tiles;
    level.objects.forEach([&](ObjectId, const Object& object) {
        if (const std::optional<TileOfSet> tile = palette.tileNamed(object.prefab);
            tile && !tile->set.isCollection()) {
            const Flip flip = Flip::of(object.fields);
            const double cell = stage.cellPixels.width();
            tiles += QString("%1 %2 %3 %4")
                         .arg(tile->id)
                         .arg(qRound(object.position.x * cell))
                         .arg(qRound((stage.size.height() - double{object.position.y}) * cell) -
                              tile->set.tileSize.height())
                         .arg((flip.horizontal ? 1 : 0) + (flip.vertical ? 2 : 0));
        }
    });
    tiles.sort();
    return tiles;
}

int greatestDifference(const QImage& one, const QImage& other) {
    const QImage first = one.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QImage second = other.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    int most = first.size() == second.size() ? 0 : 256;
    for (qsizetype at = 0; most < 256 && at < first.sizeInBytes(); ++at) {
        most = std::max(most, std::abs(first.constBits()[at] - second.constBits()[at]));
    }
    return most;
}

class LdtkTest : public QObject {
    Q_OBJECT

    /// Imports the test project, a castle keep with the levels Hall and Cellar.
    static ldtk::ImportedProject importKeep(const Palette& palette = Palette::builtIn()) {
        return ldtk::importProject(sourcePath(keepProject), palette, sourcePath("tests/data/ldtk/levels"))
            .value();
    }

    /// Writes a copy of that project into `folder` with some text replaced, and returns its path.
    static QString changedKeep(const QTemporaryDir& folder, const QByteArray& from, const QByteArray& to) {
        writtenInFolders(folder.filePath("Keep/Cellar.ldtkl"),
                         bytesOf(sourcePath("tests/data/ldtk/Keep/Cellar.ldtkl")));
        return written(folder.filePath("Keep.ldtk"), bytesOf(sourcePath(keepProject)).replace(from, to));
    }

private slots:
    void dressingGivesLdtksOwnTiles_data() {
        QTest::addColumn<QString>("path");
        if (samplePath("games/ldtk").isEmpty()) {
            QSKIP("there are no samples");
        }
        for (const QFileInfo& file : QDir(samplePath("games/ldtk")).entryInfoList({"*.ldtk"})) {
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
        }
    }

    void dressingGivesLdtksOwnTiles() {
        QFETCH(QString, path);
        const QDir samples = QFileInfo(path).dir();
        const QTemporaryDir folder;
        for (const char* part : {"atlas", "SeparateLevelFiles"}) {
            QVERIFY(QFile::link(samples.absoluteFilePath(part), folder.filePath(part)));
        }
        const QString bare =
            written(folder.filePath("Bare.ldtk"), bytesOf(path).replace("\"autoLayerTiles\"", "\"removed\""));
        const Result<ldtk::ImportedProject> project =
            ldtk::importProject(bare, Palette::builtIn(), folder.path());
        VERIFY_OK(project);
        const QJsonValue json = QJsonDocument::fromJson(bytesOf(path)).object();
        QCOMPARE(std::ssize(project->levels), json["levels"].toArray().size());
        for (int at = 0; const ldtk::ImportedLevel& level : project->levels) {
            const QJsonValue stored = json["levels"][at++];
            QCOMPARE(placedTilesOf(level.level, project->palette), storedTilesOf(stored));
            // Flipped tiles on a faint layer are rounded as Tiled rounds them.
            QVERIFY2(greatestDifference(renderNative(level.level, project->palette).value(),
                                        storedPictureOf(stored, json, samples)) <= 1,
                     qPrintable(level.name));
        }
    }

    void valuesTilesAndRulesBecomeObjects() {
        const ldtk::ImportedProject project = importKeep();
        const Level& hall = project.levels.at(0).level;
        QCOMPARE(sortedRecords(hall).filter(QRegularExpression("^(rock|water):")),
                 QStringList({"rock:0,0,0,0,0,0", "rock:0,1,0,0,0,0", "rock:1,1,0,0,0,0", "rock:2,1,0,0,0,0",
                              "water:3,1,0,0,0,0"}));
        // The tile on Details keeps the rules off its cell, and only the cellar has both biomes.
        QCOMPARE(placedTilesOf(hall, project.palette),
                 QStringList({"0 0 16 0", "0 0 8 0", "0 16 8 0", "3 8 8 1"}));
        QCOMPARE(placedTilesOf(project.levels.at(1).level, project.palette),
                 QStringList({"0 0 16 0", "0 0 8 0", "0 16 8 0", "0 8 8 0", "2 24 8 0"}));
        QCOMPARE(sortedRecords(hall).filter("Stones_3"),
                 {"Stones_3:1,1,0,0,0,0,flip=h,tileOpacity=0.5,layer=Details"});
        QCOMPARE(renderNative(hall, project.palette)->size(), QSize(32, 20));
        QCOMPARE(project.palette.describe(Name("rock")).role, Role::Solid);
        QCOMPARE(project.palette.describe(Name("water")).role, Role::Decor);
        QCOMPARE(project.palette.layers.first(4),
                 QStringList({"Collisions", "Collisions art", "Details", "Things"}));
        QCOMPARE(project.levels.at(1).place - project.levels.at(0).place, QPointF(4, -1));
    }

    void theRulesStayLive() {
        const ldtk::ImportedProject project = importKeep();
        Level hall = project.levels.at(0).level;
        hall.objects.append(objectFrom("rock:3,2,0,0,0,0"));
        QVERIFY(
            placedTilesOf(redressed(hall, project.palette).value(), project.palette).contains("0 24 0 0"));
    }

    void entitiesHaveTypedFieldsAndReferences() {
        const ldtk::ImportedProject project = importKeep();
        const QStringList hall = sortedRecords(project.levels.at(0).level);
        QCOMPARE(hall.filter("Sentry:"),
                 {"Sentry:1,2.5,0,0,0,0,id=g,scale=1 2 1,hp=4,property.scale=1.5,says=Halt%2C "
                  "you%3A%0Aback!,mood=Ice,"
                  "tint=#ff8000,patrol=0 2|3 1,voice=../sounds/halt.ogg,guards=gate-a"});
        QCOMPARE(hall.filter("Passage:"),
                 {"Passage:3,2,0,0,0,0,id=gate-a,property.link=Cellar#gate-b,next=Cellar,entry=gate-b"});
        QCOMPARE(hall.filter("LevelFields:").first().section(',', -1), "biomes=Ice");
        QCOMPARE(project.palette.describe(Name("Passage")).role, Role::Exit);
        const DeclaredProperties properties = project.palette.describe(Name("Sentry")).properties;
        QList<int> types;
        for (const Property& property : properties) {
            types += property.type;
        }
        QCOMPARE(types, QList<int>({Property::Integer, Property::Number, Property::Text, Property::Choice,
                                    Property::Color, Property::List, Property::File, Property::Reference}));
        QVERIFY(properties[0].maximum == 9 && properties[0].initial == "3" &&
                properties[5].itemType == Property::Point);
    }

    void aSecondImportChangesNothingAndAnotherProjectKeepsApart() {
        Palette palette = importKeep().palette;
        Prefab rock = palette.describe(Name("rock"));
        rock.role = Role::Hazard;
        palette.put(rock);
        QVERIFY(importKeep(palette).palette == palette);
        const QTemporaryDir folder;
        const ldtk::ImportedProject other =
            ldtk::importProject(changedKeep(folder, "\"keep\"", "\"other\""), palette, folder.path()).value();
        QVERIFY(sortedRecords(other.levels.at(0).level)
                    .filter(QRegularExpression("^rock:|layer=Collisions art$"))
                    .isEmpty());
        QCOMPARE(placedTilesOf(other.levels.at(0).level, other.palette).size(), 4);
    }

    void theCommandWritesAProjectAndKeepsHandWork() {
        const QTemporaryDir folder;
        const QString hall = folder.filePath("game/Hall.txt");
        QCOMPARE(runCli({"convert", sourcePath(keepProject), folder.filePath("game")}).status, 0);
        QCOMPARE(worldPlaces(paletteFor(hall).value()).size(), 2);
        const QByteArray first = bytesOf(hall);
        QCOMPARE(runCli({"dress", hall}).status, 0);
        QCOMPARE(bytesOf(hall), first);
        written(hall, first + "Coin:1,2,0,0,0,0\n");
        QCOMPARE(runCli({"convert", sourcePath(keepProject), folder.filePath("game")}).status, 0);
        QCOMPARE(QDir(folder.filePath("game")).entryList({"*.txt*"}),
                 QStringList({"Cellar.txt", "Hall.txt", "Hall.txt.old"}));
    }

    void rulesThatWereEditedHereOutliveAnotherImport() {
        const QTemporaryDir folder;
        const QString game = folder.filePath("game");
        const QString path = game + "/palette.json";
        QCOMPARE(runCli({"convert", changedKeep(folder, "\"keep\"", "\"keep\""), game}).status, 0);
        Palette palette = loadPalette(path).value();
        RuleSet set = ruleSetsOf(palette).value().front();
        set.rules.front().name = "Mine";
        putRuleSet(palette, set);
        VERIFY_OK(savePalette(palette, path));
        const QByteArray edited = bytesOf(path);
        QCOMPARE(runCli({"convert", folder.filePath("Keep.ldtk"), game}).status, 0);
        QCOMPARE(bytesOf(path), edited);
        QVERIFY(!QFile::exists(path + ".old"));

        const ProgramRun run =
            runCli({"convert", changedKeep(folder, "\"chance\":1", "\"chance\":0.5"), game});
        QVERIFY2(run.errors.contains("palette.json.old"), qPrintable(run.errors));
        QCOMPARE(bytesOf(path + ".old"), edited);
        QCOMPARE(ruleSetsOf(loadPalette(path).value())->front().rules.front().chance, 0.5);
    }

    void aDamagedProjectIsRefusedAndNothingIsWritten_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* from, const char* to, const char* cause) {
            QTest::newRow(cause) << QByteArray(from) << QByteArray(to) << cause;
        };
        add("\"levels\":", "\"levels\"", "not valid JSON");
        add("\"defs\"", "\"other\"", "not an LDtk project");
        add("Cellar.ldtkl", "Gone.ldtkl", "Gone.ldtkl");
        add("[0,0,0,0,1", "[1", "8 values for 12 cells");
        add("\"pxWid\":32,\"pxHei\":20", "\"pxWid\":1000000,\"pxHei\":1000000", "20 million cells");
        add("intGridCsv", "intGrid", "before 0.8");
    }

    void aDamagedProjectIsRefusedAndNothingIsWritten() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, cause);
        const QTemporaryDir folder;
        const ProgramRun run = runCli({"convert", changedKeep(folder, from, to), folder.filePath("game")});
        QCOMPARE(run.status, 2);
        QVERIFY2(run.errors.contains(cause), qPrintable(run.errors));
        QVERIFY(!QFileInfo::exists(folder.filePath("game")));
    }

    void anyValueInAnyPlaceGivesLevelsOrAnError() {
        const QTemporaryDir folder;
        const QString path = changedKeep(folder, "keep", "keep");
        const QString text = bytesOf(sourcePath(keepProject));
        QList<QRegularExpressionMatch> values;
        for (const QRegularExpressionMatch& match :
             QRegularExpression("(?<=[:[,])(-?[0-9.]+|\"[^\"]*\"|true)(?=[],}])").globalMatch(text)) {
            values += match;
        }
        const std::vector<QString> others = {"null",  "-1",   "0",         "2147483647", "-2147483648",
                                             "1e300", "\"\"", "\"a:b,c\"", "[]"};
        Random random(5);
        int imported = 0;
        for (int round = 0; round < 300; ++round) {
            const QRegularExpressionMatch& value =
                values[random.between(0, static_cast<int>(values.size()) - 1)];
            written(path, QString(text)
                              .replace(value.capturedStart(), value.capturedLength(), random.pick(others))
                              .toUtf8());
            if (const Result<ldtk::ImportedProject> project =
                    ldtk::importProject(path, Palette::builtIn(), folder.path())) {
                ++imported;
                VERIFY_OK(savePalette(project->palette, folder.filePath("palette.json")));
                VERIFY_OK(loadPalette(folder.filePath("palette.json")));
                VERIFY_OK(saveLevel(project->levels.at(0).level, folder.filePath("Hall.txt")));
                VERIFY_OK(loadLevel(folder.filePath("Hall.txt"), BadLines::Refuse));
            }
        }
        QVERIFY(imported > 200);
    }
};

const Suite<LdtkTest> ldtkSuite(__FILE__);

} // namespace
} // namespace levelweft

#include "ldtk_test.moc"
