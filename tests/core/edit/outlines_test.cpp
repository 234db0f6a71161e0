#include "core/base/random.h"
#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/picking.h"
#include "core/edit/reshaping.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/model/palette/palette_json.h"
#include "core/render/level_picture.h"
#include "core/render/shapes/prefab_meshes.h"
#include "core/rules/checker.h"
#include "tests/support/fixtures.h"
#include "tests/support/object_fixtures.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QLineF>
#include <QTemporaryDir>

namespace levelweft {
namespace {

bool isNear(QPointF one, QPointF other) {
    return QLineF(one, other).length() < 1e-4;
}

QPolygonF lineOf(const Object& object, const Grid& grid) {
    return Outline::of(object, grid)->line();
}

/// A quadrilateral or a box, anywhere and at any turn, on either plane.
std::pair<Object, Grid> randomOutline(Random& random, bool isBox) {
    const Grid grid{random.below(2) == 0 ? Plane::XY : Plane::XZ, random.below(2) == 0 ? 1 : 2.5};
    const auto point = [&] { return QPointF(random.below(40) / 4.0 - 5, random.below(40) / 4.0 - 5); };
    const Prefab zone{.name = Name("Zone")};
    const Object object =
        isBox ? newBox(zone, grid, Outline::Ellipse, Area::spanning(point(), point()).grown(1), 0)
              : newLine(zone, grid, Outline::Polygon, QPolygonF({point(), point(), point(), point()}), 0);
    return {turned(object, grid, point(), 15.0 * random.below(24)), grid};
}

class OutlinesTest : public QObject {
    Q_OBJECT

private slots:
    void theFieldsMeanWhatTiledDrew() {
        const QTemporaryDir folder;
        const QString map =
            written(folder.filePath("A.tmx"),
                    "<map orientation='orthogonal' width='10' height='10' tilewidth='10' tileheight='10'>"
                    "<objectgroup name='Zone'><object x='20' y='30' rotation='90'><polyline points='0,0 40,0 "
                    "40,10'/></object>"
                    "<object x='0' y='0' width='40' height='20'><ellipse/></object></objectgroup></map>");
        QCOMPARE(runCli({"convert", map, folder.filePath("A.txt")}).status, 0);
        const Objects objects = levelFromText(bytesOf(folder.filePath("A.txt"))).objects.all();
        const Grid grid{Plane::XY};
        QCOMPARE(lineOf(objects[0], grid), QPolygonF({{1.5, 6.5}, {1.5, 2.5}, {0.5, 2.5}}));
        QCOMPARE(Outline::of(objects[1], grid)->line().boundingRect(), QRectF(-0.5, 7.5, 4, 2));
    }

    void onlyAnObjectWithNoRoleAndNoPictureIsMarkup() {
        const Palette palette = parsePalette(typedPaletteJson, {}).value();
        const auto isUnseen = [&](const QString& prefab, const QString& fields) {
            const Object object = objectFrom(prefab + ":0,0,0,0,0,0," + fields);
            PrefabMeshes meshes(palette, Plane::XZ);
            const bool hasNoMesh = meshes[meshes.numberOf(object)].indices.empty();
            return isMarkup(object, palette.describe(object.prefab)) && hasNoMesh;
        };
        for (const char* fields :
             {"shape=rectangle", "shape=capsule", "polygon=0 0 1 0 1 1", "polyline=0 0 1 1", "text=Hi"}) {
            QVERIFY(isUnseen("Zone", fields));
            QVERIFY(!isUnseen("Spikes", fields) && !isUnseen("TreeOak", fields));
        }
        for (const char* fields :
             {"shape=round", "polygon=0 0 1", "polygon=0 0 1 x", "polyline=0 0", "context=a", "scale=3"}) {
            QVERIFY(!isUnseen("Zone", fields));
        }
        QVERIFY(!isUnseen("Sign", "text=Hi"));
    }

    void aDraggedPointGoesThereAndTheOthersStay() {
        Random random(11);
        for (int round = 0; round < 200; ++round) {
            const auto [object, grid] = randomOutline(random, false);
            const Handle handle = random.pick(handlesOf(*Outline::of(object, grid)));
            const QPointF to(random.below(20), -3.25);
            QPolygonF expected = lineOf(object, grid).first(4);
            if (handle.kind == Handle::NewPoint) {
                expected.insert(handle.number, to);
            }
            expected[handle.number] = to;
            const Object changed = reshaped(object, grid, handle, to);
            QVERIFY(std::ranges::equal(lineOf(changed, grid).mid(0, expected.size()), expected, isNear));
            QVERIFY(grid.footprint(changed).grown(1e-4).contains(to));
            QCOMPARE(Outline::of(*withoutPoint(changed, grid, handle), grid)->points.size(),
                     expected.size() - 1);
        }
    }

    void aDraggedCornerLeavesTheOppositeOne() {
        Random random(12);
        for (int round = 0; round < 200; ++round) {
            const auto [object, grid] = randomOutline(random, true);
            const std::vector<Handle> before = handlesOf(*Outline::of(object, grid));
            const std::size_t corner = random.below(4);
            const QPointF opposite = before[(corner + 2) % 4].place;
            const QPointF to = opposite + (before[corner].place - opposite) * 1.5;
            const std::vector<Handle> after =
                handlesOf(*Outline::of(reshaped(object, grid, before[corner], to), grid));
            QVERIFY(isNear(after[corner].place, to) && isNear(after[(corner + 2) % 4].place, opposite));
        }
    }

    void aFlipMirrorsThePoints() {
        Random random(13);
        for (int round = 0; round < 100; ++round) {
            const auto [object, grid] = randomOutline(random, false);
            const bool sideways = random.below(2) == 0;
            const Object image = flipped(object, grid, {}, sideways ? Qt::Horizontal : Qt::Vertical);
            const QTransform mirror = QTransform::fromScale(sideways ? -1 : 1, sideways ? 1 : -1);
            QVERIFY(std::ranges::equal(lineOf(image, grid), mirror.map(lineOf(object, grid)), isNear));
        }
    }

    void aZoneIsPickedByItsOutlineAndNeverPaintedOver() {
        Document document(
            levelFromText("T\nFloor:0,0,0,0,0,0\nFloor:2,0,0,0,0,0\nZone:0,0,0,0,0,0,shape=ellipse,scale=4\n"
                          "Route:5,0,5,0,0,0,polyline=0 0 20 0\n"));
        QCOMPARE(objectAt(document, {0, 0}, 0.03), 1U);
        QCOMPARE(objectAt(document, {2.1, 0}, 0.03), 3U);
        QCOMPARE(objectAt(document, {1.9, 1.9}, 0.03), std::nullopt);
        QCOMPARE(objectAt(document, {20, 5.1}, 0.03), 4U);
        document.edit("Paint",
                      [&](Level& level) { paint(level, document, {objectFrom("TreeOak:0,0,0,0,0,0")}); });
        document.edit("Paint",
                      [&](Level& level) { paint(level, document, {objectFrom("Note:0,0,0,0,0,0,text=a")}); });
        QCOMPARE(document.level().objects.count(), 6U);
    }

    void aSolidZoneHidesNoTiles() {
        const QString path = sourcePath("resources/examples/Meadow/Meadow.txt");
        Palette palette = paletteFor(path).value();
        Level level = loadLevel(path)->level;
        level.objects.append(
            levelFromText("T\ncollision:6,0,6,0,0,0,shape=rectangle,scale=4 1 4\n").objects.all());
        const QImage asDecor = renderLevel(level, palette, 400, path).image;
        Prefab solid = palette.describe(Name("collision"));
        solid.role = Role::Solid;
        palette.put(solid);
        QCOMPARE(renderLevel(level, palette, 400, path).image, asDecor);
    }

    void aZoneOpensNoWayRoundAWall() {
        Level level = levelFromRows({".#.", "@#E", ".#."});
        level.rules.movement = Movement::TopDown;
        level.objects.append(objectFrom("Zone:1,0,1,0,0,0,shape=rectangle,scale=9"));
        QVERIFY(!check(level, Palette::builtIn(), {}).route);
    }

    void renderDrawsOutlinesAndText() {
        const QTemporaryDir folder;
        const auto rendered = [&](const QByteArray& line) {
            const QByteArray corners = "T\nWall:-10,0,-10,0,0,0\nWall:9,0,9,0,0,0\n";
            runCli({"render", written(folder.filePath("A.txt"), corners + line), folder.filePath("A.png"),
                    "--size", "200"});
            return QImage(folder.filePath("A.png")).convertToFormat(QImage::Format_RGB32);
        };
        const QImage empty = rendered("");
        const QImage path = rendered("Route:-5,0,0,0,0,0,polyline=0 0 10 0 10 5");
        QVERIFY(path.pixel(105, 95) != empty.pixel(105, 95) && path.pixel(155, 60) != empty.pixel(155, 60));
        QCOMPARE(path.pixel(120, 80), empty.pixel(120, 80));
        const QImage note = rendered("Note:0,0,0,0,0,0,text=Boss,scale=10 1 4");
        QCOMPARE(note.size(), empty.size());
        QVERIFY(note != empty && note != rendered("Note:0,0,0,0,0,0,text=Shop,scale=10 1 4"));
    }
};

const Suite<OutlinesTest> suite(__FILE__);

} // namespace
} // namespace levelweft

#include "outlines_test.moc"
