#include "core/base/random.h"
#include "core/edit/arranging.h"
#include "core/edit/painting.h"
#include "core/edit/regions.h"
#include "core/edit/track/track_buttons.h"
#include "core/edit/transaction.h"
#include "core/format/text/level_text.h"
#include "core/model/objects/record.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace levelweft {
namespace {

void editAtRandom(Document& document, Random& random) {
    const Grid grid = document.level().grid;
    const QPointF point = grid.centerOf({random.between(-3, 6), random.between(-3, 6)});
    const ObjectIds near = document.index().within(Area::around(point, grid.cellSize * 2));
    const int kind = random.between(0, 6);
    if (kind == 0) {
        static_cast<void>(layTrack(document, static_cast<TrackMove>(random.between(0, 6)), Name("Path")));
    } else if (kind == 1) {
        random.chance(0.6) ? document.undo() : document.redo();
    } else if (kind == 2) {
        document.replace("Tidy", *tidied(document.level()));
    } else {
        document.edit("Edit", [&](Level& level) {
            if (kind == 3) {
                removeObjects(level, near);
            } else if (kind == 4) {
                level.objects.change(near, [&](const Object& object) {
                    return flipped(turned(object, grid, point, 37.5), grid, point, Qt::Vertical);
                });
            } else {
                paint(level, document, {newObject(random.pick(Palette::builtIn().prefabs), grid, point)});
            }
        });
    }
}

void paintRecord(Document& document, const char* record) {
    document.edit("Paint", [&](Level& level) { paint(level, document, {objectFrom(record)}); });
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void anyEditsThenUndoAllGiveTheOriginalBytes() {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const QByteArray original =
                bytesOf(sourcePath("tests/data/") +
                        random.pick(QStringList{"track.txt", "notepad.txt", "spaced-no-title.txt"}));
            Document document(levelFromText(original));
            for (int edit = 0; edit < 40; ++edit) {
                editAtRandom(document, random);
            }
            const QByteArray edited = levelText(document.level());
            const std::size_t position = document.history().position();
            QCOMPARE(sortedRecords(levelFromText(edited)), sortedRecords(document.level()));
            document.moveInHistory(0);
            QCOMPARE(levelText(document.level()), original);
            document.moveInHistory(position);
            QCOMPARE(levelText(document.level()), edited);
        }
    }

    void paintingReplacesOnlyItsOwnLayerAndHeight() {
        Document document;
        for (const char* record : {"Floor:0,0,0,0,0,0", "Wall:0,0,0,0,0,0", "Wall:0,1,0,0,0,0",
                                   "DoorRed:0,0,0,0,0,0", "WallThin:-0.5,0,0,0,90,0", "Floor:0,0,0,0,0,0"}) {
            paintRecord(document, record);
        }
        QCOMPARE(sortedRecords(document.level()),
                 (QStringList{"DoorRed:0,0,0,0,0,0", "Floor:0,0,0,0,0,0", "Wall:0,1,0,0,0,0",
                              "WallThin:-0.5,0,0,0,90,0"}));
        QCOMPARE(document.history().position(), 5);
        document.setLayers({{"Structure", {.locked = true}}});
        paintRecord(document, "Wall:0,0,0,0,0,0");
        QCOMPARE(document.history().position(), 5);
    }

    void aTransactionRollsBackUnlessCommitted() {
        Document document(levelFromRows({"##"}));
        {
            Transaction transaction(document, "Erase");
            transaction.level.objects.remove(0);
            transaction.preview();
            QCOMPARE(document.level().objects.count(), 1);
            QCOMPARE(document.committed().objects.count(), 2);
        }
        QCOMPARE(document.level().objects.count(), 2);
        Transaction overtaken(document, "Erase");
        paintRecord(document, "Coin:5,0,0,0,0,0");
        QVERIFY(!overtaken.commit());
        QCOMPARE(document.level().objects.count(), 3);
    }

    void historyIsCappedInBytes() {
        Level level = levelFromRows({"#"});
        History history(level, 10 * sizeof(ObjectStore::Page));
        for (int step = 1; step <= 50; ++step) {
            level.objects.set(0, {Name("Wall"), {static_cast<float>(step), 0, 0}});
            history.push({"Move", level});
        }
        QCOMPARE(history.steps().size(), 10);
        QCOMPARE(history.current().level.objects[0].position.x, 50);
    }

    void arrangingKeepsNumbersAsTyped() {
        const Grid track{Plane::XZ, 2.1};
        const Object tile = objectFrom("Path:4.2,-1.525879E-05,2.1,270,0,0");
        QCOMPARE(recordText(moved(tile, track, track.centerOf({1, 0}))),
                 "Path:6.3,-0.00001525879,2.1,270,0,0");
        QCOMPARE(recordText(turned(tile, track, {}, 90)), "Path:2.1,-0.00001525879,-4.2,270,90,0");
        QCOMPARE(recordText(flipped(objectFrom("A:1,0,2,0,90,0"), {}, {}, Qt::Horizontal)),
                 "A:-1,0,2,0,270,0");
        QCOMPARE(recordText(turned(objectFrom("A:0,1,5,0,0,0"), {Plane::XY}, {}, 90)), "A:1,0,5,0,0,270");
    }

    void fillStopsAtWallsAndAtItsBounds() {
        const Document document(levelFromRows({"#####", "#  # ", "#####"}));
        const Area bounds = boundsOf(document.level());
        const FillRegion inside = *fillRegion(document, {1, 1}, "Ground", 0, bounds);
        QCOMPARE(inside.cells, (Cells{{1, 1}, {2, 1}}));
        QVERIFY(!inside.isOpen);
        QVERIFY(fillRegion(document, {4, 1}, "Ground", 0, bounds)->isOpen);
        QCOMPARE(fillRegion(document, {0, 0}, "Structure", 0, bounds)->cells.size(), 12);
        VERIFY_REFUSED(fillRegion(document, {9, 9}, "Ground", 0, Area::around({}, 1e6)), "too large");
    }

    void shapesHaveTheirCells() {
        QCOMPARE(shapeCells(Shape::Rectangle, {4, 3}, {0, 0}, true)->size(), 20);
        QCOMPARE(shapeCells(Shape::Rectangle, {4, 3}, {0, 0}, false)->size(), 14);
        QCOMPARE(shapeCells(Shape::Ellipse, {0, 0}, {4, 4}, true)->size(), 21);
        QCOMPARE(shapeCells(Shape::Ellipse, {0, 0}, {4, 4}, false)->size(), 12);
        QCOMPARE(lineCells({0, 0}, {4, -2}).size(), 5);
        VERIFY_REFUSED(shapeCells(Shape::Rectangle, {0, 0}, {9999, 9999}, true), "20 million");
    }

    void theWandFollowsARegionAcrossAnyDistance() {
        const Document document(levelFromRows(
            {QString(300, '#'), QString(299, '.') + '#', QString(300, '#'), QString(300, '.'), "##"}));
        const ObjectIds region = connectedObjects(document, document.index().inCell({0, 4}).front());
        QCOMPARE(region.size(), 601);
    }
};

const Suite<EditingTest> editingSuite(__FILE__);

} // namespace levelweft

#include "editing_test.moc"
