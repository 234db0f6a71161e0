#include "core/base/random.h"
#include "core/edit/layer_edits.h"
#include "core/edit/tileset_edits.h"
#include "core/format/format.h"
#include "core/format/palette_file.h"
#include "core/format/tmx/role_suggestions.h"
#include "core/model/objects/identity.h"
#include "core/model/stage.h"
#include "core/rules/checker.h"
#include "core/rules/jumping/jumping_field.h"
#include "tests/support/suite.h"
#include "tests/support/tiled.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace levelweft {
namespace {

QString tiledCase(const QString& name) {
    return sourcePath("tests/data/tiled/" + name + ".tmx");
}

struct MapImport {
    explicit MapImport(const QString& path, const Palette& project = Palette::builtIn()) : palette(project) {
        const LoadedLevel loaded = importLevel(path, {.palette = project}).value();
        level = loaded.level;
        if (loaded.addToPalette) {
            loaded.addToPalette(palette);
        }
    }

    void change(const QString& id, const std::function<void(Object&)>& edit) {
        const ObjectId slot = IdTable(level.objects).find(id).value();
        Object object = level.objects[slot];
        edit(object);
        level.objects.set(slot, object);
    }

    Level level;
    Palette palette;
};

/// The first place at which two JSON values differ; empty when there is none.
QString firstJsonDifference(const QJsonValue& one, const QJsonValue& other, const QString& place = {}) {
    if (one == other) {
        return {};
    }
    for (const QString& key : one.toObject().keys() + other.toObject().keys()) {
        if (one[key] != other[key]) {
            return firstJsonDifference(one[key], other[key], place + '.' + key);
        }
    }
    for (int at = 0; at < std::max(one.toArray().size(), other.toArray().size()); ++at) {
        if (one[at] != other[at]) {
            return firstJsonDifference(one[at], other[at], place + '.' + QString::number(at));
        }
    }
    return place + ": " + one.toVariant().toString() + " against " + other.toVariant().toString();
}

class TiledMapsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static bool lacksTiled() { return QStandardPaths::findExecutable("tiled").isEmpty(); }

    QJsonValue asTiledReadsIt(const QString& map) const {
        const QString json = folder_.filePath("meaning.json");
        QFile::remove(json);
        runTiled("tiled", {"--export-map", "json", map, json});
        return QJsonDocument::fromJson(bytesOf(json)).object();
    }

    QString exported(const MapImport& map) const {
        QString path = folder_.filePath("Again.tmx");
        exportLevel(map.level, path, {.palette = map.palette}).value();
        return path;
    }

    static void addOrthogonalMaps() {
        QTest::addColumn<QString>("map");
        for (const QString& folder : {sourcePath("tests/data/tiled"), samplePath("games/tiled"),
                                      QString("/usr/share/doc/tiled/examples")}) {
            for (QDirIterator maps(folder, {"*.tmx"}, QDir::Files, QDirIterator::Subdirectories);
                 !folder.isEmpty() && maps.hasNext();) {
                if (const QString map = maps.next();
                    bytesOf(map).contains("\"orthogonal\"") && !map.contains("rule_00")) {
                    QTest::newRow(qPrintable(QDir(folder).relativeFilePath(map))) << map;
                }
            }
        }
    }

    /// A map of 8 x 8 cells whose tileset, Noise, has sixteen tiles of every color and opacity.
    QString noiseMap(const QString& layers, const QString& tiles = {}, bool isEmbedded = true) const {
        Random random(1);
        QImage sheet(64, 64, QImage::Format_ARGB32);
        for (int at = 0; at < 64 * 64; ++at) {
            sheet.setPixel(at % 64, at / 64,
                           qRgba(random.between(0, 255), random.between(0, 255), random.between(0, 255),
                                 std::clamp(random.between(-128, 383), 0, 255)));
        }
        sheet.save(folder_.filePath("Noise.png"));
        const QString tileset = R"(name="Noise" tilewidth="16" tileheight="16"><image source="Noise.png"/>)" +
                                tiles + "</tileset>";
        written(folder_.filePath("Noise.tsx"), ("<tileset " + tileset).toUtf8());
        return written(
            folder_.filePath("Noise.tmx"),
            (R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16"><tileset firstgid="1" )" +
             (isEmbedded ? tileset : R"(source="Noise.tsx"/>)") + layers + "</map>")
                .toUtf8());
    }

    /// Every tile, in every flip.
    static QString noiseLayer(const QString& attributes, unsigned seed) {
        QStringList gids;
        for (unsigned at = 0; at < 64; ++at) {
            gids += QString::number(1 + (at * 7 + seed) % 16 + ((at / 8 + seed) % 8 << 29));
        }
        return QString(R"(<layer name="L%1" width="8" height="8" %2><data encoding="csv">%3</data></layer>)")
            .arg(QString::number(seed), attributes, gids.join(','));
    }

    /// Empty when tmxrasterizer draws `map` just as `render --native` draws `level`.
    QString differenceFromTiled(const QString& map, const QString& level) const {
        const QString theirs = folder_.filePath("theirs.png");
        const QString ours = folder_.filePath("ours.png");
        const ProgramRun tiled = runTiled("tmxrasterizer", {map, theirs});
        const ProgramRun render = runCli({"render", level, ours, "--native"});
        if (tiled.status != 0 || render.status != 0) {
            return "failed: " + tiled.errors + render.errors;
        }
        const auto pixels = [](const QString& path) {
            return QImage(path).convertToFormat(QImage::Format_ARGB32);
        };
        return pixels(theirs) == pixels(ours) ? "" : "the pixels differ";
    }

private slots:
    void halfClearPixelsMatchTiled_data() {
        QTest::addColumn<QString>("look");
        for (const char* look :
             {"x=\"0\"", "opacity=\"0.63\"", "tintcolor=\"#80c040\"", "tintcolor=\"#9080c040\""}) {
            QTest::newRow(look) << look;
        }
    }

    void halfClearPixelsMatchTiled() {
        if (lacksTiled()) {
            QSKIP("Tiled is not installed");
        }
        QFETCH(QString, look);
        const QString map = noiseMap(noiseLayer({}, 1) + noiseLayer(look, 2) + "<imagelayer name=\"Mist\" " +
                                     look + R"(><image source="Noise.png"/></imagelayer>)");
        const QTemporaryDir project;
        QCOMPARE(runCli({"convert", map, project.filePath("Map.txt")}).status, 0);
        QCOMPARE(differenceFromTiled(map, project.filePath("Map.txt")), "");
    }

    void aLevelMadeHereKeepsItsSizeBackgroundAndImageLayers() {
        MapImport map(noiseMap({}));
        map.level =
            levelFromText("T\nNoise_1:1,1,0,0,0,0\nNoise_2:2,1,0,0,0,0,layer=Decor\nNoise_3:40,1,0,0,0,0\n");
        map.level.grid = {Plane::XY};
        assignLayers(map.level, map.palette, {QStringList("Sky") + map.palette.layers});
        const Stage stage{.size = {9, 7},
                          .corner = {-2, -1},
                          .cellPixels = {16, 16},
                          .background = 0xff204060,
                          .screen = {4, 3},
                          .hiddenLayers = {"Decor", "Items"},
                          .images = {{.layer = "Sky",
                                      .file = folder_.filePath("Noise.png"),
                                      .corner = {-1.5, 4.5},
                                      .repeatsAcross = true}}};
        setStage(map.level, stage);
        const MapImport again(exported(map), map.palette);
        QVERIFY(stageOf(again.level) == stage);
        QCOMPARE(sortedRecords(again.level), sortedRecords(map.level));
        if (!lacksTiled()) {
            const QJsonValue meaning = asTiledReadsIt(exported(map));
            QCOMPARE(meaning["width"].toInt(), 9);
            QCOMPARE(meaning["backgroundcolor"].toString(), "#204060");
            QCOMPARE(meaning["layers"][0]["image"].toString(), "Noise.png");
            QCOMPARE(meaning["layers"][0]["offsety"].toInt(), 16);
        }
    }

    void anImageLayerThatIsAddedToAnExportComesBack() {
        MapImport map(noiseMap({}));
        map.level = levelFromText("T\nNoise_1:1,1,0,0,0,0\n");
        const QString path = exported(map);
        written(
            path,
            bytesOf(path).replace(
                " <layer ",
                R"(<imagelayer name="Ground" opacity="0.5"><image source="Noise.png"/></imagelayer><layer )"));
        const MapImport again(path, map.palette);
        const LayerList layers = layersOf(again.level, again.palette);
        QCOMPARE(layers.names.first(2), QStringList({"Ground 2", "Ground"}));
        QCOMPARE(layers.looks["Ground 2"].opacity, 0.5);
        QCOMPARE(stageOf(again.level).images.at(0).layer, "Ground 2");
    }

    void editsOfTilesReachAnEmbeddedTilesetAndNothingElseDoes() {
        if (lacksTiled()) {
            QSKIP("Tiled is not installed");
        }
        const auto tile = [](const QString& attributes, const QString& value, const QString& rest) {
            return QString(R"(<tile id="5" %1><properties><property name="hp" type="int" value="%2"/>)"
                           R"(<property name="layer" value="x"/></properties>%3</tile>)")
                .arg(attributes, value, rest);
        };
        MapImport map(noiseMap(noiseLayer({}, 1),
                               tile({}, "1", R"(<animation><frame tileid="1" duration="9"/></animation>)")));
        changeTiles(map.palette, "Noise", {5}, [](TileTraits& traits) {
            traits.animation.clear();
            traits.probability = 0.5;
            traits.properties.at(0).initial = "4";
        });
        changeTiles(map.palette, "Noise", {2}, [](TileTraits& traits) {
            traits.collision += QJsonObject{{"id", 1}, {"y", 8}, {"width", 16}, {"height", 8}};
        });
        const QJsonValue ours = asTiledReadsIt(exported(map));
        const QString expected = noiseMap(
            noiseLayer({}, 1),
            R"(<tile id="2"><objectgroup><object id="1" y="8" width="16" height="8"/></objectgroup></tile>)" +
                tile(R"(probability="0.5")", "4", {}));
        QCOMPARE(firstJsonDifference(ours, asTiledReadsIt(expected)), "");
    }

    void aTilesetFileIsFollowedButNeverWritten() {
        const auto withChances = [&](const QString& chance) {
            return noiseMap(
                noiseLayer({}, 1),
                QString(R"(<tile id="1" probability="%1"/><tile id="2" probability="%1"/>)").arg(chance),
                false);
        };
        MapImport map(withChances("2"));
        changeTiles(map.palette, "Noise", {1}, [](TileTraits& traits) { traits.probability = 7; });
        const QStringList notes =
            exportLevel(map.level, folder_.filePath("Again.tmx"), {.palette = map.palette}).value();
        QCOMPARE(notes, {"What was changed about these tiles is not in Noise.tsx, which is never written "
                         "over: Noise_1."});
        const Tileset again = MapImport(withChances("3"), map.palette).palette.tilesets.at(0);
        QCOMPARE(again.tiles[1].probability, 7);
        QCOMPARE(again.tiles[2].probability, 3);
    }

    void aMapGoesBackAsItCame_data() { addOrthogonalMaps(); }

    void aMapGoesBackAsItCame() {
        if (lacksTiled()) {
            QSKIP("Tiled is not installed");
        }
        QFETCH(QString, map);
        const QTemporaryDir project;
        QCOMPARE(runCli({"convert", map, project.filePath("Map.txt")}).status, 0);
        const ProgramRun back = runCli({"convert", project.filePath("Map.txt"), project.filePath("Map.tmx")});
        QCOMPARE(back.errors, "");
        QCOMPARE(firstJsonDifference(asTiledReadsIt(map), asTiledReadsIt(project.filePath("Map.tmx"))), "");
    }

    void aMapIsDrawnAsTiledDrawsIt_data() { addOrthogonalMaps(); }

    void aMapIsDrawnAsTiledDrawsIt() {
        if (lacksTiled()) {
            QSKIP("Tiled is not installed");
        }
        QFETCH(QString, map);
        if (map.endsWith("image-rect.tmx") || map.endsWith("everything.tmx")) {
            QSKIP("tmxrasterizer 1.8 knows no parts of pictures, and widens its picture for shifted layers");
        }
        // Tiled draws shapes as editor overlays, so object layers are hidden in both pictures.
        MapImport tiles(map);
        Stage stage = stageOf(tiles.level);
        QStringList arguments{map, folder_.filePath("theirs.png")};
        for (const auto& layer :
             QRegularExpression("<objectgroup[^>]* name=\"([^\"]*)").globalMatch(bytesOf(map))) {
            arguments << "--hide-layer" << layer.captured(1);
            stage.hiddenLayers += layer.captured(1);
        }
        setStage(tiles.level, stage);
        QCOMPARE(runTiled("tmxrasterizer", arguments).status, 0);
        QCOMPARE(runCli({"render", exported(tiles), folder_.filePath("ours.png"), "--native"}).status, 0);
        const auto picture = [&](const char* name) {
            return QImage(folder_.filePath(name)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        };
        QCOMPARE(picture("ours.png"), picture("theirs.png"));
    }

    void aJsonMapIsTheSameAsItsXml() {
        if (lacksTiled()) {
            QSKIP("Tiled is not installed");
        }
        const QJsonValue original = asTiledReadsIt(tiledCase("everything"));
        const MapImport json(
            written(folder_.filePath("Map.tmj"), QJsonDocument(original.toObject()).toJson()));
        QCOMPARE(sortedRecords(json.level), sortedRecords(MapImport(tiledCase("everything")).level));
        QCOMPARE(firstJsonDifference(original, asTiledReadsIt(exported(json))), "");
    }

    void oddMapsGiveTheirObjects_data() {
        QTest::addColumn<QStringList>("records");
        const auto row = [](const char* name, const QStringList& records) { QTest::newRow(name) << records; };
        row("grown-tileset", {"Rock_0:0,0,0,0,0,0,layer=Main", "Rock_3:2,0,0,0,0,0,layer=Main"});
        row("image-rect", {"Atlas_0:0,0,0,0,0,0,layer=Main", "Atlas_1:2,0,0,0,0,0,layer=Main"});
        row("json-tileset", {"Coin:2,0,0,0,0,0,layer=Main", "Wall:0,0,0,0,0,0,layer=Main"});
        row("old-tile-properties", {"Torch:1,0,0,0,0,0,glow=7,layer=Main"});
        row("list-property", {"Chest:1,0,0,0,0,0,id=1,loot=rope|lamp|25,shape=rectangle,layer=Things"});
        row("hidden-object",
            {"Coin:0,0,0,0,0,0,id=1,layer=Things", "Wall:2,0,0,0,0,0,id=2,visible=false,layer=Things"});
        row("object-link", {"Hatch:2,0,0,0,0,0,id=9,shape=rectangle,layer=Things",
                            "Hatch:5,0,0,0,0,0,id=17,shape=rectangle,layer=Things",
                            "Lever:0,0,0,0,0,0,id=4,opens=17,shape=rectangle,layer=Things"});
    }

    void oddMapsGiveTheirObjects() {
        QFETCH(QStringList, records);
        QCOMPARE(sortedRecords(MapImport(tiledCase(QTest::currentDataTag())).level), records);
    }

    void aTileCollidesWhereItIsDrawn() {
        const auto cellsOf = [](const QString& name, const std::function<void(CellMap&)>& inspect) {
            const MapImport map(tiledCase(name));
            JumpingField field(
                {map.level, SpatialIndex(map.level), map.palette, RoleIndex(map.level, map.palette)});
            inspect(field.physics().cells());
        };
        cellsOf("big-tile", [](CellMap& cells) {
            for (int at = 0; at < 15; ++at) {
                const Cell cell{at % 5, at / 5};
                QCOMPARE(cells.flags(cell),
                         cell.u >= 1 && cell.u <= 3 && cell.v <= 1 ? unsigned{CellMap::Solid} : 0U);
            }
        });
        cellsOf("tile-collision",
                [](CellMap& cells) { QCOMPARE(cells.mask({1, 0}), std::uint64_t{0xffffffff}); });
        cellsOf("tile-offset", [](CellMap& cells) {
            QCOMPARE(cells.flags({2, 2}), unsigned{CellMap::Trigger});
            QCOMPARE(cells.flags({1, 0}), 0U);
        });
    }

    void layersAndTypesComeAlong() {
        const MapImport map(tiledCase("everything"));
        const LayerList layers = ownLayersOf(map.level).value();
        QCOMPARE(layers.names, QStringList({"Sky", "Floor", "Front/Floor", "Collision", "Things"}) +
                                   Palette::builtIn().layers);
        QCOMPARE(layers.looks["Floor"].opacity, 0.25);
        const Stage stage = stageOf(map.level);
        QCOMPARE(stage.size, QSize(4, 3));
        QCOMPARE(stage.hiddenLayers, QStringList("Front/Floor"));
        QCOMPARE(stage.images.at(0).corner, QPointF(-0.25, 2.375));
        QVERIFY(sortedRecords(map.level).contains("exit:3,1,0,0,0,0,glow=#11223380,id=2,needs=4,property.id="
                                                  "east,shape=rectangle,wait=0.25,layer=Things"));
        const DeclaredProperties declared = map.palette.describe(Name("exit")).properties;
        QCOMPARE(declared.size(), 3);
        QCOMPARE(declared[1].type, Property::Reference);
    }

    void twoTilesNeverBecomeOnePrefab() {
        const MapImport first(tiledCase("grown-tileset"));
        const MapImport second(tiledCase("everything"), first.palette);
        QCOMPARE(second.palette.describe(Name("Rock_0")).tile->set.image, first.palette.tilesets[0].image);
        QVERIFY(sortedRecords(second.level).contains("Rock2_0:1,2,0,0,0,0,layer=Floor"));
        QVERIFY(!importLevel(tiledCase("everything"), {.palette = second.palette})->addToPalette);
        const MapImport otherWall(tiledCase("big-tile"), MapImport(tiledCase("json-tileset")).palette);
        QCOMPARE(otherWall.level.objects[0].prefab.text(), "Slab_0");
        QCOMPARE(otherWall.palette.describe(Name("Slab_0")).role, Role::Solid);
    }

    void onlyTheDesignersEditsDiffer() {
        MapImport map(tiledCase("everything"));
        const QByteArray before = bytesOf(exported(map));
        map.change(
            "2", [](Object& exit) { exit.fields = exit.fields.with("wait", "2").with("glow", "#aabbcc11"); });
        map.change("3", [](Object& pit) { pit.position.y += 1; });
        map.change("4", [](Object& slab) { slab.position.x += 2; });
        map.level.objects.add(objectFrom("Rock_5:2,2,0,0,0,270,layer=Collision"));
        renameLayer(map.palette, map.level, "Things", "Actors 2");
        QCOMPARE(bytesOf(exported(map)),
                 QByteArray(before)
                     .replace("\"0.25\"", "\"2\"")
                     .replace("#80112233", "#11aabbcc")
                     .replace("y=\"7\"", "y=\"-9\"")
                     .replace("x=\"30\"", "x=\"62\"")
                     .replace("0,0,0,0,\n0,0,0,0,\n8", "0,0,2684354566,0,\n0,0,0,0,\n8")
                     .replace("Things", "Actors 2"));
    }

    void newObjectsAndLayersAreWrittenIntoTheMap() {
        MapImport map(tiledCase("everything"), MapImport(tiledCase("json-tileset")).palette);
        addLayer(map.level, map.palette, "Moss", "Sky");
        const QStringList added = {"Cave_0:0,0,0,0,0,0,layer=Moss", "Player:1,1,0,0,0,0,layer=Collision",
                                   "Slab_0:1,1,0,0,0,0,scale=2 2 1,layer=Things",
                                   "Pit:1,2,0,0,0,0,polygon=0 0 1 0 1 1,layer=Things"};
        for (const QString& record : added) {
            map.level.objects.add(objectFrom(record));
        }
        const MapImport back(exported(map), map.palette);
        QCOMPARE(
            ownLayersOf(back.level)->names.first(7),
            QStringList({"Sky", "Moss", "Floor", "Front/Floor", "Collision", "Collision objects", "Things"}));
        for (const char* record :
             {"Wall:0,0,0,0,0,0,layer=Moss", "Player:1,1,0,0,0,0,id=12,layer=Collision objects",
              "Slab_0:1,1,0,0,0,0,id=13,scale=2 2 1,layer=Things",
              "Pit:1,2,0,0,0,0,id=14,polygon=0 0 1 0 1 1,layer=Things"}) {
            QVERIFY2(sortedRecords(back.level).contains(record), record);
        }
    }

    void aLevelMadeHereTakesTheProjectsTilesets() {
        MapImport map(tiledCase("everything"), MapImport(tiledCase("json-tileset")).palette);
        map.level = levelFromText(
            "T\nRock_1:0,0,0,0,0,0\nRock_2:1,0,0,0,0,0,flip=dh\nWall:2,0,0,0,0,90\nPlayer:0,1,0,0,0,0\n"
            "Slab_0:0.5,2,0,0,0,30,flip=h,scale=2 -1 1\n");
        map.level.grid = {Plane::XY};
        const QByteArray text = bytesOf(exported(map));
        QCOMPARE(text.count("<tileset "), 4);
        QCOMPARE(text.count("<object "), 1);
        QVERIFY(text.contains("image-rect.png") && !text.contains("tilewidth=\"32\""));
        QCOMPARE(sortedRecords(MapImport(exported(map), map.palette).level), sortedRecords(map.level));
    }

    void suggestedRolesLetAMapBeChecked() {
        MapImport map(tiledCase("everything"));
        const tmx::RoleSuggestions roles = tmx::suggestRoles(map.level, map.palette);
        QCOMPARE(tmx::suggestionsText(roles, map.palette), "exit as exit, start as spawn, 1 tile as solid");
        const QByteArray before = bytesOf(exported(map));
        tmx::giveRoles(map.palette, roles);
        QVERIFY(check(map.level, map.palette).route);
        QCOMPARE(bytesOf(exported(map)), before);
    }

    void aWorldBecomesAFolderWithItsProjectsTypes() {
        const QTemporaryDir game;
        const QByteArray map = bytesOf(tiledCase("object-link"));
        written(game.filePath("hall.tmx"), map);
        written(game.filePath("room-1.tmx"), map);
        written(game.filePath("game.tiled-project"),
                R"({"propertyTypes": [{"type": "enum", "name": "Way", "values": ["up", "down"]},
            {"type": "class", "name": "Hatch", "members": [{"name": "way", "type": "string", "propertyType": "Way", "value": "up"}]}]})");
        const QString world = written(
            game.filePath("all.world"),
            R"json({"maps": [{"fileName": "hall.tmx"}], "patterns": [{"regexp": "room-(\\d+)\\.tmx"}]})json");
        QCOMPARE(runCli({"convert", world, game.filePath("levels")}).status, 0);
        QCOMPARE(QDir(game.filePath("levels")).entryList({"*.txt"}), QStringList({"hall.txt", "room-1.txt"}));
        const Property way =
            loadPalette(game.filePath("levels/palette.json"))->describe(Name("Hatch")).properties.at(0);
        QCOMPARE(way.choices, QStringList({"up", "down"}));
        QCOMPARE(way.initial, "up");
        written(game.filePath("room-2.tmx"), "<map");
        QCOMPARE(runCli({"convert", world, game.filePath("other")}).status, 2);
        QVERIFY(!QFileInfo::exists(game.filePath("other")));
    }

    void everyEncodingIsKept() {
        for (const QByteArray data :
             {"<data>", R"(<data encoding="base64">)", R"(<data encoding="base64" compression="gzip">)",
              R"(<data encoding="base64" compression="zstd">)"}) {
            MapImport map(written(folder_.filePath("Endless.tmx"),
                                  R"(<map width="2" height="2" tilewidth="16" tileheight="16" infinite="1">
                <tileset firstgid="1" name="T"/><layer name="L" width="2" height="2">)" +
                                      data + "</data></layer></map>"));
            map.level.objects.add(objectFrom("T_3:-20,40,0,0,0,0,layer=L"));
            map.level.objects.add(objectFrom("T_0:1,0,0,0,0,0,layer=L"));
            QVERIFY(bytesOf(exported(map)).contains(data));
            QCOMPARE(sortedRecords(MapImport(exported(map)).level), sortedRecords(map.level));
        }
    }
};

const Suite<TiledMapsTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "tiled_maps_test.moc"
