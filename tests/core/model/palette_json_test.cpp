#include "core/model/palette/palette_json.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTest>

namespace levelweft {
namespace {

Result<Palette> parsed(QByteArray singleQuoted) {
    return parsePalette(singleQuoted.replace('\'', '"'), {});
}

} // namespace

class PaletteJsonTest : public QObject {
    Q_OBJECT

private slots:
    void membersThatAreNotKnownAreWrittenBack() {
        const Palette palette =
            parsed("{'studio': {'ids': [1, 'two', null]}, 'ignoredColors': '#fff',"
                   "'layers': ['Ground', {'name': 'Sky', 'parallax': 0.5, 'blend': 'add'}],"
                   "'prefabs': [{'name': 'Crate', 'color': '#a06030', 'mass': 2.5, 'loot': {'gold': 3}}]}")
                .value();
        const QByteArray json = paletteJson(palette, {});
        const QJsonDocument saved = QJsonDocument::fromJson(json);
        QCOMPARE(saved["studio"]["ids"], (QJsonArray{1, "two", QJsonValue()}));
        QCOMPARE(saved["layers"][1]["blend"], "add");
        QCOMPARE(saved["prefabs"][0]["mass"], 2.5);
        QCOMPARE(saved["prefabs"][0]["loot"]["gold"], 3);
        QCOMPARE(palette.prefabs[0].extraJson.keys(), (QStringList{"loot", "mass"}));
        QCOMPARE(palette.extraJson.keys(), QStringList("studio"));
        QCOMPARE(parsePalette(json, {}).value(), palette);
    }

    void aPrefabThatNamesNoLayerIsOnThatOfItsRole() {
        const Palette palette =
            parsed("{'layers': ['Back', 'Actors'], 'prefabs': ["
                   "{'name': 'Road', 'role': 'floor'}, {'name': 'Crate', 'role': 'solid'}, {'name': 'Bush'},"
                   "{'name': 'Rug', 'role': 'floor', 'layer': 'Decor'}]}")
                .value();
        QStringList layers;
        for (const Prefab& prefab : palette.prefabs) {
            layers += prefab.layer;
        }
        QCOMPARE(layers, (QStringList{"Ground", "Structure", "Decor", "Decor"}));
        QCOMPARE(palette.layers, (QStringList{"Ground", "Back", "Structure", "Decor", "Actors"}));
        QCOMPARE(parsePalette(paletteJson(palette, {}), {}).value(), palette);
    }

    void aDamagedLookIsRefusedWithItsLayer() {
        for (const char* look : {"'opacity': 40", "'offset': [1]", "'parallax': 'slow'", "'tint': 'x'"}) {
            VERIFY_REFUSED(parsed(QByteArray("{'prefabs': [], 'layers': [{'name': 'Sky',") + look + "}]}"),
                           "layer \"Sky\"");
        }
    }
};

const Suite<PaletteJsonTest> paletteJsonSuite(__FILE__);

} // namespace levelweft

#include "palette_json_test.moc"
