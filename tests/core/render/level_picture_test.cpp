#include "core/render/level_picture.h"
#include "core/render/prefab_art.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {

class LevelPictureTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInPrefabLooksDifferent() {
        QList<QImage> seen;
        for (const Prefab& prefab : Palette::builtIn().prefabs) {
            const QImage image = prefabImage(prefab, 24);
            QVERIFY2(!seen.contains(image) && prefab.art != "unknown", qPrintable(prefab.name.text()));
            seen += image;
        }
    }

    void upIsUpAndUpperLayersCoverLowerOnes() {
        const Level level =
            levelFromText("T\nColor_0000FF:0,0,9,0,0,0\nFloor:0,0,9,0,0,0\nColor_FF0000:9,0,0,0,0,0\n");
        // Close enough for pictures, and far enough for dots.
        for (const int size : {200, 20}) {
            const QImage image = renderLevel(level, Palette::builtIn(), size).image;
            QCOMPARE(image.size(), QSize(size, size));
            QCOMPARE(image.pixel(size / 20, size / 20), 0xff0000ff);
            QCOMPARE(image.pixel(size - 1 - size / 20, size - 1 - size / 20), 0xffff0000);
            QCOMPARE(image.pixel(size / 2, size / 2), pictureBackground);
        }
    }

    void headingsAndScalesShow() {
        const auto picture = [](const QByteArray& record) {
            return renderLevel(levelFromText("T\n" + record + '\n'), Palette::builtIn(), 64).image;
        };
        QVERIFY(picture("Floor:0,0,0,0,90,0") != picture("Floor:0,0,0,0,270,0"));
        QCOMPARE(picture("Wall:0,0,0,0,0,0,scale=4 1 1").size(), QSize(64, 16));
        QCOMPARE(picture("Wall:0,0,0,0,90,0,scale=4 1 1").size(), QSize(16, 64));
    }

    void extremeLevelsStillGiveAPicture() {
        for (const char* text :
             {"T\n", "T\nA:3e38,0,-3e38,0,0,0\nA:-3e38,0,3e38,0,0,0\n", "T\nWall:0,0,0,0,0,0,scale=0\n",
              "T\nWall:0,0,0,1e30,1e30,0,scale=1e30 1 1e-30\n"}) {
            const QImage image = renderLevel(levelFromText(text), Palette::builtIn(), 32).image;
            QCOMPARE(std::max(image.width(), image.height()), 32);
        }
    }

    void fromAfarALargeObjectStillCoversTheLayersBelowIt() {
        Level level = levelFromRows(QStringList(100, QString(100, '.')));
        const QRgb bare = renderLevel(level, Palette::builtIn(), 200).image.pixel(100, 100);
        level.objects.append(objectFrom("Wall:50,0,50,0,0,0,scale=20 1 20"));
        QVERIFY(renderLevel(level, Palette::builtIn(), 200).image.pixel(100, 100) != bare);
    }

    void aPrefabWithoutArtHasItsOwnColor() {
        const QImage swatch = prefabImage(Palette().describe(Name("Color_7A1FC8")), 32);
        QCOMPARE(QColor(swatch.pixel(16, 16)).name(), "#7a1fc8");
    }
};

const Suite<LevelPictureTest> levelPictureSuite(__FILE__);

} // namespace levelweft

#include "level_picture_test.moc"
