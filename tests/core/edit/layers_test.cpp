#include "core/base/random.h"
#include "core/edit/layer_edits.h"
#include "core/edit/painting.h"
#include "core/format/format.h"
#include "core/format/level_file.h"
#include "core/model/palette/palette_json.h"
#include "core/render/level_picture.h"
#include "core/rules/checker.h"
#include "core/sketch/export_image.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

namespace levelweft {
namespace {

const QStringList usual = {"Ground", "Structure", "Decor", "Items", "Actors"};

/// A coin and a wall in one cell, the wall on a layer of the level's own above all others.
Level wallInFront() {
    Level level = levelFromText("T\nWall:0,0,0,0,0,0,layer=Front\nCoin:0,0,0,0,0,0\nWall:3,0,0,0,0,0\n");
    addLayer(level, Palette::builtIn(), "Front", {});
    return level;
}

QRgb colorAt(const Level& level, QPointF point, int size = 256) {
    const LevelPicture picture = renderLevel(level, Palette::builtIn(), size, {}, 0);
    const QPointF pixel = picture.view.toPixels(point);
    return picture.image.pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y())).rgba();
}

QStringList layerOfEach(const Level& level, const Palette& palette) {
    QStringList layers;
    level.objects.forEach([&](ObjectId, const Object& object) {
        layers += layerNameOf(object, palette.describe(object.prefab));
    });
    return layers;
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLayerFieldNamesALayer() {
        QCOMPARE(Fields("hp=2, layer = Far hills").layer().text(), "Far hills");
        QCOMPARE(Fields().with("layer", "a, b: 5%").layer().text(), "a, b: 5%");
        for (const char* text : {"", "player=2", "note=layer", "layer", "layer=", "sublayer=1"}) {
            QVERIFY2(Fields(text).layer().isEmpty(), text);
        }
    }

    void aLevelHasItsOwnLayersTheProjectsAndThoseThatItsObjectsName() {
        Palette palette{.layers = {"Back", "Front"}};
        Level level =
            levelFromText("T\nCoin:0,0,0,0,0,0,layer=Z\nCoin:0,0,0,0,0,0,layer=A\nFloor:0,0,0,0,0,0\n");
        QCOMPARE(layersOf(level, palette).names, (QStringList{"Ground", "Back", "Front", "A", "Z"}));
        moveLayer(level, palette, "Z", -3);
        palette.layers.insert(1, "Middle");
        QCOMPARE(layersOf(level, palette).names,
                 (QStringList{"Ground", "Z", "Back", "Middle", "Front", "A"}));
    }

    void aLevelKeepsOnlyHowItDiffersFromItsProject() {
        Palette palette{.layerLooks = {{"Decor", {.opacity = 0.5}}}};
        Level level;
        setLayerLook(level, palette, "Decor", {});
        palette.layerLooks["Items"].opacity = 0.25;
        QCOMPARE(layersOf(level, palette).looks["Decor"].opacity, 1);
        QCOMPARE(layersOf(level, palette).looks["Items"].opacity, 0.25);
        setLayerLook(level, palette, "Decor", {.opacity = 0.5});
        QVERIFY(level.sections.isEmpty());

        addLayer(level, palette, "Sky", "Ground");
        shareLayers(palette, level);
        QVERIFY(level.sections.isEmpty());
        QCOMPARE(layersOf({}, palette).names.at(1), "Sky");
    }

    void paintingReplacesOnlyWhatIsOnItsLayer() {
        Document document(wallInFront());
        for (const char* record : {"Exit:0,0,0,0,0,0,layer=Front", "Wall:3,0,0,0,0,0,layer=Front",
                                   "Ground:3,0,0,0,0,0,layer=Structure"}) {
            document.edit("Paint", [&](Level& level) { paint(level, document, {objectFrom(record)}); });
        }
        QCOMPARE(sortedRecords(document.level()),
                 (QStringList{"Coin:0,0,0,0,0,0", "Exit:0,0,0,0,0,0,layer=Front", "Ground:3,0,0,0,0,0",
                              "Wall:3,0,0,0,0,0,layer=Front"}));
        document.setLayers({{"Front", {.locked = true}}});
        QCOMPARE(document.editable(document.level().objects.ids()), (ObjectIds{2, 3}));
    }

    void pickingPicturesAndPixelMapsAgreeOnWhatIsOnTop() {
        Level level = wallInFront();
        const QRgb wall = colorAt(levelFromText("T\nWall:0,0,0,0,0,0\nWall:3,0,0,0,0,0\n"), {});
        QCOMPARE(topObjectAt(Document(level), {}), 1U);
        QCOMPARE(colorAt(level, {}), wall);
        QCOMPARE(colorAt(level, {}, 8), colorAt(level, {3, 0}, 8));
        QCOMPARE(imageMapOf(level, Palette::builtIn())->image.pixel(0, 0), 0xff000000);
        moveLayer(level, Palette::builtIn(), "Front", -2);
        QCOMPARE(topObjectAt(Document(level), {}), 2U);
        QVERIFY(colorAt(level, {}) != wall);
        QVERIFY(colorAt(level, {}, 8) != colorAt(level, {3, 0}, 8));
        QCOMPARE(imageMapOf(level, Palette::builtIn())->image.pixel(0, 0), 0xffffff00);
    }

    void aLookIsDrawnFromNearAndFar() {
        Level level = levelFromText("T\nFloor:0,0,0,0,0,0\nFloor:0,0,0,0,0,0,layer=Sky\n");
        setLayerLook(level, Palette::builtIn(), "Sky",
                     {.opacity = 0.5, .offset = {3, 0}, .tint = 0xffff0000});
        for (const int size : {256, 8}) {
            const QRgb color = colorAt(level, {3, 0}, size);
            QVERIFY(std::abs(qAlpha(color) - 127) <= 1 && qRed(color) > 0 && qGreen(color) == 0);
            QCOMPARE(qAlpha(colorAt(level, {}, size)), 255);
        }
        QCOMPARE(topObjectAt(Document(level), {3, 0}), 2U);
        QCOMPARE(topObjectAt(Document(level), {}), 1U);
    }

    void parallaxFollowsTheCamera() {
        Level level = wallInFront();
        setLayerLook(level, Palette::builtIn(), "Front", {.parallax = {0.25, 1}});
        LevelPainter painter(Palette::builtIn(), layersOf(level, Palette::builtIn()));
        painter.setCamera({100, 40});
        QCOMPARE(painter.candidates(level, SpatialIndex(level), Area::around({75, 0}, 1)), ObjectIds{1});
    }

    void aDuplicateIsOnTheSameLayer() {
        const auto duplicates = [](const char* layer) {
            const Level level =
                levelFromText(QByteArray("T\nCoin:0,0,0,0,0,0\nCoin:0,0,0,0,0,0,layer=") + layer);
            return std::ranges::count(check(level, Palette::builtIn()).problems, "duplicate", &Problem::code);
        };
        QCOMPARE(duplicates("Front"), 0);
        QCOMPARE(duplicates("Items"), 1);
    }

    void layerEditsKeepEveryObjectWhereItBelongs() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            Palette palette = seed % 2 == 0 ? Palette::builtIn() : Palette();
            Level level = levelFromRows({"#$@E..kD"});
            for (int step = 0; step < 12; ++step) {
                const QStringList names = layersOf(level, palette).names;
                const auto any = [&] { return names[random.between(0, static_cast<int>(names.size()) - 1)]; };
                const QString from = any();
                const QString to = random.chance(0.6) ? QString("New, %1").arg(step) : any();
                addLayer(level, palette, random.chance(0.5) ? to : from, any());
                moveToLayer(level, palette, {static_cast<ObjectId>(random.between(0, 7))}, any());

                const Level before = level;
                QStringList expected = layerOfEach(level, palette);
                std::ranges::replace(expected, from, to);
                renameLayer(palette, level, from, to);
                QCOMPARE(layerOfEach(level, palette), expected);
                QCOMPARE(layersOf(level, palette).names.contains(from), from == to);
                QCOMPARE(parsePalette(paletteJson(palette, {}), {}).value(), palette);
                level.objects.forEach([&](ObjectId id, const Object& object) {
                    QVERIFY(object.fields.layer().text() != palette.describe(object.prefab).layer);
                    QVERIFY(object == before.objects[id] || !before.objects[id].fields.isEmpty());
                });
            }
        }
    }

    void deletingALayerRemovesAssignedObjectsAndMovesItsPrefabs() {
        Palette palette = Palette::builtIn();
        Level level = levelFromText(
            "T\nWall:0,0,0,0,0,0\nCoin:1,0,0,0,0,0,layer=Structure\nCoin:2,0,0,0,0,0,layer=Z\n");
        deleteLayer(palette, level, "Z");
        QCOMPARE(layersOf(level, palette).names, usual);
        deleteLayer(palette, level, "Structure");
        QCOMPARE(sortedRecords(level), {"Wall:0,0,0,0,0,0"});
        QCOMPARE(palette.describe(Name("DoorRed")).layer, "Ground");
        QVERIFY(level.sections.isEmpty() && !palette.layers.contains("Structure"));
    }

    void layersAreSavedListedAndExported() {
        const QTemporaryDir folder;
        Level level = wallInFront();
        const LayerLook look{0.5, {1, 2}, {0.25, 1}, 0xff80c0ff};
        setLayerLook(level, Palette::builtIn(), "Front", look);
        moveLayer(level, Palette::builtIn(), "Front", -5);
        VERIFY_OK(saveLevel(level, folder.filePath("A.txt")));
        const QJsonDocument info =
            QJsonDocument::fromJson(runCli({"info", folder.filePath("A.txt"), "--json"}).output.toUtf8());
        QCOMPARE(info["layers"].toVariant().toStringList(), QStringList("Front") + usual);

        for (const char* name : {"A.svg", "A.tmx"}) {
            QCOMPARE(runCli({"convert", folder.filePath("A.txt"), folder.filePath(name)}).status, 0);
            QCOMPARE(sortedRecords(importLevel(folder.filePath(name), {}).value().level),
                     sortedRecords(level));
        }
        const QByteArray drawing = bytesOf(folder.filePath("A.svg"));
        QVERIFY(drawing.contains("label=\"Front\"") &&
                drawing.indexOf("label=\"Front\"") < drawing.indexOf("label=\"Structure\""));
        const QByteArray map = bytesOf(folder.filePath("A.tmx"));
        QVERIFY(map.contains("<layer id=\"1\" name=\"Front\"") && !map.contains("<objectgroup"));
        QVERIFY(map.contains(
            "opacity=\"0.5\" offsetx=\"32\" offsety=\"-64\" parallaxx=\"0.25\" tintcolor=\"#80c0ff\""));
        QCOMPARE(layersOf(importLevel(folder.filePath("A.tmx"), {}).value().level, Palette::builtIn()),
                 layersOf(level, Palette::builtIn()));
    }
};

const Suite<LayersTest> layersSuite(__FILE__);

} // namespace levelweft

#include "layers_test.moc"
