#include "core/base/random.h"
#include "core/edit/dressing/setup/sheet_rules.h"
#include "core/edit/tileset_edits.h"
#include "core/format/level_file.h"
#include "core/render/native_picture.h"
#include "tests/support/dressing_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QPainter>
#include <QTemporaryDir>

namespace levelweft {
namespace {

constexpr int sheetTile = 12;
constexpr QRgb landColor = 0xff208020;

/// A sheet whose tiles are land, less a clear rim a quarter of a tile wide toward each neighbor that is not
/// joined.
QImage drawnSheet(const SheetLayout& layout) {
    QImage sheet(layout.size * sheetTile, QImage::Format_ARGB32);
    sheet.fill(0);
    QPainter painter(&sheet);
    for (int at = 0; at < std::ssize(layout.masks); ++at) {
        const QPoint corner = QPoint(at % layout.size.width(), at / layout.size.width()) * sheetTile;
        const int mask = layout.masks[at];
        const auto fill = [&](QPoint toward) {
            constexpr std::array<int, 4> thirds = {0, 3, 9, 12};
            const QRect rim(QPoint(thirds[toward.x() + 1], thirds[toward.y() + 1]),
                            QPoint(thirds[toward.x() + 2] - 1, thirds[toward.y() + 2] - 1));
            const QRect quarter(toward.x() * 3 + 3, toward.y() * 3 + 3, 6, 6);
            painter.fillRect((layout.joining == Joining::Corners ? quarter : rim).translated(corner),
                             landColor);
        };
        for (int bit = 0; bit < 8 && mask != SheetLayout::unused; ++bit) {
            if (hasBit(mask, bit)) {
                fill(maskNeighbors[bit]);
            }
            if (layout.joining != Joining::Corners) {
                fill({});
            }
        }
    }
    return sheet;
}

QStringList randomRows(int side) {
    Random random(5);
    QStringList rows;
    for (int y = 0; y < side; ++y) {
        QString& row = rows.emplace_back();
        for (int x = 0; x < side; ++x) {
            row += x == y || random.chance(0.65) ? '#' : ' ';
        }
    }
    return rows;
}

/// What `drawnSheet` must give for a pixel of the rows.
bool isLandPixel(const QStringList& rows, Joining joining, QPoint pixel) {
    const auto isWall = [&](QPoint cell) {
        return cell.x() >= 0 && rows.value(cell.y()).mid(cell.x(), 1) == "#";
    };
    const QPoint cell(pixel.x() / sheetTile, pixel.y() / sheetTile);
    const auto sideOf = [](int along) {
        return along % sheetTile < 3 ? -1 : (along % sheetTile < 9 ? 0 : 1);
    };
    const QPoint toward =
        joining == Joining::Corners ? QPoint() : QPoint(sideOf(pixel.x()), sideOf(pixel.y()));
    if (joining == Joining::Sides && toward.manhattanLength() == 2) {
        return false;
    }
    return isWall(cell) && isWall(cell + toward) && isWall(cell + QPoint(toward.x(), 0)) &&
           isWall(cell + QPoint(0, toward.y()));
}

} // namespace

class SheetLayoutsTest : public QObject {
    Q_OBJECT

private slots:
    void eachLayoutIsRecognizedAndJoinsUp_data() {
        QTest::addColumn<QString>("name");
        for (const SheetLayout& layout : sheetLayouts()) {
            QTest::newRow(qPrintable(layout.name)) << layout.name;
        }
    }
    void eachLayoutIsRecognizedAndJoinsUp() {
        QFETCH(QString, name);
        const SheetLayout& layout = *findSheetLayout(name);
        const QTemporaryDir folder;
        QVERIFY(drawnSheet(layout).save(folder.filePath("land.png")));
        const std::optional<LayoutGuess> guess =
            guessLayout(tilesetAt(folder.filePath("land.png")).value(), false);
        QVERIFY(guess);
        QCOMPARE(guess->layout->name, name);
        QCOMPARE(guess->sheet.tileSize, QSize(sheetTile, sheetTile));

        Palette palette = Palette::builtIn();
        VERIFY_OK(addSheetRules(palette, {{"Wall"}, guess->sheet, &layout}, "Art"));
        const QStringList rows = randomRows(24);
        const QImage picture =
            renderNative(dressed(levelFromRows(rows, Plane::XY), palette).value(), palette).value();
        const int margin = layout.joining == Joining::Corners ? sheetTile / 2 : 0;
        QCOMPARE(picture.width(), 24 * sheetTile + 2 * margin);
        for (int y = 0; y < 24 * sheetTile; ++y) {
            for (int x = 0; x < 24 * sheetTile; ++x) {
                if ((picture.pixel(x + margin, y + margin) == landColor) !=
                    isLandPixel(rows, layout.joining, {x, y})) {
                    QFAIL(qPrintable(QString("pixel %1, %2").arg(x).arg(y)));
                }
            }
        }
        const SheetSetup again = sheetSetupOf(ruleSetsOf(palette)->front(), palette).value();
        Palette remade = palette;
        VERIFY_OK(addSheetRules(remade, again, "Art"));
        QCOMPARE(remade, palette);
    }

    void realSheetsAreRecognized_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("wanted");
        QTest::newRow("blob") << "pixel_frog_treasure_hunters_corners_and_sides" << "blob-12x4 32";
        QTest::newRow("sides") << "pixel_frog_treasure_hunters_sides" << "sides-4x4 32";
        QTest::newRow("two blocks") << "buch_floating_islands_corners_and_sides" << "blob-12x4 16";
        QTest::newRow("wang") << "wangblob" << "blob-7x7 32";
        QTest::newRow("plain") << "ninja-adventure" << "";
    }
    void realSheetsAreRecognized() {
        QFETCH(QString, file);
        QFETCH(QString, wanted);
        const QString path = samplePath("games/sheets/" + file + ".png");
        if (path.isEmpty()) {
            QSKIP("LEVELWEFT_SAMPLES is not set");
        }
        const std::optional<LayoutGuess> guess = guessLayout(tilesetAt(path).value(), false);
        QCOMPARE(guess ? guess->layout->name + ' ' + QString::number(guess->sheet.tileSize.width()) : "",
                 wanted);
    }

    void aTemplateUsesTheMostSimilarTileForAMissingMask() {
        Palette palette = Palette::builtIn();
        const Tileset sheet{.name = "T", .image = "/none/T.png", .imageSize = {128, 128}};
        VERIFY_OK(addSheetRules(
            palette, {.prefabs = {"Wall"}, .sheet = sheet, .tiles = {{124, {1}}, {255, {2}}}}, "Art"));
        const Level level = dressed(levelFromRows({"###", "###", "## "}, Plane::XY), palette).value();
        QCOMPARE(artOf(level).size(), 8U);
        QCOMPARE(artInCell(level, {0, 2}) + artInCell(level, {1, 2}) + artInCell(level, {1, 1}), "T_1T_1T_2");
    }

    void theCommandLineSetsUpDressesAndRerolls() {
        const QTemporaryDir folder;
        const QString before = QDir::currentPath();
        const auto restore = qScopeGuard([&] { QDir::setCurrent(before); });
        QDir::setCurrent(folder.path());
        QVERIFY(drawnSheet(*findSheetLayout("blob-12x4")).save("land.png"));
        QCOMPARE(runCli({"maze", "m.txt", "--size", "5x4", "--keys", "1"}).status, 0);
        const QStringList plain = sortedRecords(loadLevel("m.txt")->level);
        QVERIFY(runCli({"dress", "m.txt"}).errors.contains("no dressing rules"));
        QCOMPARE(
            runCli({"tileset", "land.png", "--tile-size", "12", "--auto", "Wall", "--layout", "blob-7x7"})
                .status,
            2);
        QVERIFY(!QFile::exists("palette.json"));
        QCOMPARE(
            runCli({"tileset", "land.png", "--tile-size", "12", "--auto", "Wall", "--layout", "blob-12x4"})
                .status,
            0);
        QCOMPARE(runCli({"dress", "m.txt"}).status, 0);
        const QByteArray text = bytesOf("m.txt");
        QCOMPARE(text.count("layer=Wall art"), plain.filter("Wall:").size());
        VERIFY_OK(classicLoad(text));
        QCOMPARE(runCli({"dress", "m.txt"}).status, 0);
        QCOMPARE(bytesOf("m.txt"), text);
        QCOMPARE(runCli({"check", "m.txt", "--strict"}).status, 0);
        QVERIFY(runCli({"info", "m.txt", "--json"}).output.contains(R"("kind":"dressing")"));

        QVERIFY(runCli({"regenerate", "m.txt", "--set", "seed=9"}).output.contains("0 pinned cells"));
        const QByteArray rerolled = bytesOf("m.txt");
        QVERIFY(rerolled != text);
        QCOMPARE(runCli({"regenerate", "m.txt", "--recipe", "dressing"}).status, 0);
        QCOMPARE(bytesOf("m.txt"), rerolled);
        QCOMPARE(runCli({"regenerate", "m.txt", "--set", "seed=1"}).status, 0);
        QCOMPARE(runCli({"dress", "m.txt", "--off", "Winter"}).status, 2);
        QCOMPARE(runCli({"dress", "m.txt", "--remove"}).status, 0);
        QCOMPARE(sortedRecords(loadLevel("m.txt")->level), plain);
    }
};

const Suite<SheetLayoutsTest> sheetLayoutsSuite(__FILE__);

} // namespace levelweft

#include "sheet_layouts_test.moc"
