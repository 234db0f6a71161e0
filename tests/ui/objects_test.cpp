#include "core/model/objects/identity.h"
#include "tests/support/object_fixtures.h"
#include "tests/ui/editor_fixture.h"
#include "ui/play/flat_game_view.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>

namespace levelweft {
namespace {

/// A floor of 14 x 9 cells under `lines`, with the Properties panel and the Select tool.
void openRoom(EditorFixture& editor, const QByteArray& lines, const QString& name = "Room.txt") {
    QByteArray text = "Room\n" + lines;
    for (int at = 0; at < 14 * 9; ++at) {
        text += QString("Floor:%1,0,%2,0,0,0\n").arg(at % 14).arg(at / 14).toUtf8();
    }
    written(editor.path("palette.json"), typedPaletteJson);
    editor.open(name, text);
    editor.shell().showPanel("properties");
    editor.trigger("tool.select");
}

QStringList linesOf(EditorFixture& editor, const QString& prefab) {
    return editor.records().filter(prefab + ':');
}

QString fieldsOf(EditorFixture& editor, ObjectId id) {
    return QString::fromUtf8(QByteArrayView(editor.level().objects[id].fields.view()));
}

/// Each reference as "from>to" by the objects' places, sorted.
QString arrowsIn(EditorFixture& editor) {
    const ObjectStore& objects = editor.level().objects;
    const auto place = [&](ObjectId id) {
        return QString("%1,%2").arg(objects[id].position.x).arg(objects[id].position.z);
    };
    QStringList arrows;
    for (const Reference& reference : referencesIn(objects, editor.session().palette())) {
        arrows += place(reference.from) + '>' + (reference.to ? place(*reference.to) : "?");
    }
    arrows.sort();
    return arrows.join(' ') + (IdTable(objects).doubled.empty() ? "" : " doubled");
}

void drag(EditorFixture& editor, QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton) {
    Canvas& canvas = editor.shell().canvas();
    QTest::mousePress(&canvas, button, {}, editor.pixelOf(from));
    EditorFixture::moveMouse(canvas, editor.pixelOf(to), button);
    QTest::mouseRelease(&canvas, button, {}, editor.pixelOf(to));
    editor.settle();
}

void click(EditorFixture& editor, QPointF point, Qt::MouseButton button = Qt::LeftButton) {
    drag(editor, point, point, button);
}

QImage canvasPicture(EditorFixture& editor) {
    editor.settle();
    return editor.shell().canvas().grab().toImage();
}

QWidget& flatViewIn(EditorFixture& editor) {
    const QList<QWidget*> all = editor.shell().findChildren<QWidget*>();
    return **std::ranges::find_if(
        all, [](QWidget* one) { return dynamic_cast<FlatGameView*>(one) && one->isVisible(); });
}

const QByteArray leverAndDoor = "Lever:1,0,1,0,0,0,opens=17\nDoorRed:2,0,1,0,0,0,id=17\n";

} // namespace

class ObjectsTest : public QObject {
    Q_OBJECT

private slots:
    void selectingNeverWritesAValue() {
        EditorFixture editor;
        written(editor.path("palette.json"),
                "{\"prefabs\": [{\"name\": \"Guard\", \"properties\": [{\"name\": \"hp\", \"type\": "
                "\"integer\", \"maximum\": 10}]}]}");
        editor.open("Room.txt", "Room\nGuard:1,0,1,0,0,0,hp=7\nGuard:3,0,2,0,0,0\nPlayer:5,0,1,0,0,0,hp=9\n");
        editor.shell().showPanel("properties");
        editor.trigger("tool.select");
        const QStringList before = editor.records();
        for (const Cell cell : {Cell{1, 1}, Cell{3, 2}, Cell{5, 1}, Cell{1, 1}}) {
            editor.clickCell(cell);
        }
        // Mixed values leave their boxes blank too.
        editor.clickCell({3, 2}, Qt::ShiftModifier);
        QVERIFY(editor.find<QDoubleSpinBox>("hp").text().isEmpty());
        for (const char* panel : {"palette", "properties"}) {
            editor.shell().showPanel(panel);
            editor.settle();
        }
        QVERIFY(editor.find<QDoubleSpinBox>("hp").text().isEmpty());
        editor.clickCell({5, 1});
        QCOMPARE(editor.records(), before);
        QCOMPARE(editor.session().history().position(), 0U);
    }

    void aPropertyIsDeclaredInThePrefabDialog() {
        EditorFixture editor;
        openRoom(editor, "Lever:1,0,1,0,0,0,delay=soon\n");
        editor.shell().workspace().choosePrefabs({Name("Lever")});
        editor.onDialog([&](QWidget& dialog) {
            const auto fill = [&](const QString& row, const QString& text) {
                auto& line = editor.find<QLineEdit>("Property " + row, &dialog);
                line.selectAll();
                QTest::keyClicks(&line, text);
            };
            editor.click("Add a property", &dialog);
            fill("name", "delay");
            fill("maximum", "9");
            fill("default", "12");
            QVERIFY(!editor.find<QPushButton>("Apply", &dialog).isEnabled());
            fill("default", "2");
            fill("help", "Seconds until it opens.");
            editor.screenshot("prefab-properties", &dialog);
            editor.click("Apply", &dialog);
        });
        editor.trigger("palette.edit");
        QCOMPARE(
            editor.session().prefab(Name("Lever")).properties.at(1),
            Property(
                {"delay", Property::Integer, Property::Text, {}, 9, {}, "2", "Seconds until it opens."}));
        QVERIFY(bytesOf(editor.path("palette.json")).contains("\"max\":9"));
        editor.clickCell({1, 1});
        auto& delay = editor.find<QDoubleSpinBox>("delay");
        QCOMPARE(delay.text(), "");
        editor.type(delay, "0");
        QCOMPARE(fieldsOf(editor, 1), "delay=0");
    }

    void eachTypeHasAFittingControl() {
        EditorFixture editor;
        openRoom(editor, "Guard:3,0,3,0,0,0\n");
        editor.clickCell({3, 3});
        const std::size_t steps = editor.session().history().steps().size();
        QCOMPARE(editor.find<QDoubleSpinBox>("hp").value(), 5);
        editor.type(editor.find<QDoubleSpinBox>("hp"), "7");
        QCOMPARE(editor.session().history().steps().size(), steps + 1);
        editor.type(editor.find<QDoubleSpinBox>("speed"), "0,25");
        QTest::keyClick(&editor.find<QCheckBox>("asleep"), Qt::Key_Space);
        editor.type(editor.find<QLineEdit>("says"), "Halt, you");
        auto& mood = editor.find<QComboBox>("mood");
        QTest::mouseClick(&mood, Qt::LeftButton);
        QTest::keyClick(mood.view(), Qt::Key_Down);
        QTest::keyClick(mood.view(), Qt::Key_Return);
        editor.type(editor.find<QLineEdit>("tint"), "mauvish");
        QVERIFY(editor.message().contains("#rrggbb"));
        editor.type(editor.find<QLineEdit>("tint"), "red");
        editor.answerFileDialog(written(editor.path("hello.ogg"), "x"));
        editor.click("Choose voice");
        editor.click("Choose post");
        editor.clickCell({8, 5});
        editor.click("Add to loot");
        editor.type(editor.find<QLineEdit>("loot 3"), "lamp");
        editor.click("Remove loot 2");
        QCOMPARE(fieldsOf(editor, 1), "hp=7,speed=0.25,asleep=true,says=Halt%2C "
                                      "you,mood=angry,tint=#ff0000,voice=hello.ogg,post=8 5,loot=rope|lamp");
        editor.screenshot("typed-properties");
        editor.click("Reset hp");
        QCOMPARE(editor.find<QDoubleSpinBox>("hp").value(), 5);
        editor.trigger("edit.undo");
        QCOMPARE(editor.find<QDoubleSpinBox>("hp").value(), 7);
    }

    void aReferenceIsPickedByClickingAndShowsAsAnArrow() {
        EditorFixture editor;
        openRoom(editor, "Lever:1,0,1,0,0,0\nDoorRed:9,0,1,0,0,0\nDoorRed:9,0,6,0,0,0\n");
        editor.clickCell({1, 1});
        const Level start = editor.level();
        const auto midway = [&] { return canvasPicture(editor).pixel(editor.pixelOf(Cell{5, 1})); };
        const QRgb floor = midway();
        editor.click("opens");
        editor.clickCell({9, 1});
        QCOMPARE(arrowsIn(editor), "1,1>9,1");
        QVERIFY(midway() != floor);
        QCOMPARE(editor.find<QPushButton>("opens").text(), "DoorRed at (9, 0, 1)");
        editor.click("opens");
        editor.clickCell({4, 4}, {}, Qt::RightButton);
        editor.click("opens");
        editor.clickCell({9, 6});
        QCOMPARE(arrowsIn(editor), "1,1>9,6");
        QCOMPARE(fieldsOf(editor, 2), "");
        editor.clickCell({9, 6});
        editor.trigger("edit.delete");
        QCOMPARE(arrowsIn(editor), "1,1>?");
        for (int step = 0; step < 3; ++step) {
            editor.trigger("edit.undo");
        }
        QVERIFY(editor.level() == start);
        QCOMPARE(midway(), floor);
    }

    void aReferenceSurvivesDuplicateCutAndPaste() {
        EditorFixture editor;
        openRoom(editor, leverAndDoor);
        editor.session().select(Selection({1, 2}));
        editor.trigger("edit.duplicate");
        QCOMPARE(arrowsIn(editor), "1,1>2,1 2,0>3,0");
        editor.session().select(Selection({2}));
        editor.trigger("edit.cut");
        EditorFixture::moveMouse(editor.shell().canvas(), editor.pixelOf(Cell{7, 7}));
        editor.trigger("edit.paste");
        QCOMPARE(arrowsIn(editor), "1,1>7,7 2,0>3,0");
        editor.session().select(editor.session().selection().with({1}));
        editor.trigger("edit.copy");
        openRoom(editor, "Coin:0,0,0,0,0,0,id=17\n", "Other.txt");
        editor.trigger("edit.pasteInPlace");
        QCOMPARE(arrowsIn(editor), "1,1>7,7");
    }

    void eachCopyOfAStampHasItsOwnIds() {
        EditorFixture editor;
        openRoom(editor, leverAndDoor);
        editor.trigger("tool.brush");
        editor.dragCells({1, 1}, {2, 1}, {}, Qt::RightButton);
        editor.clickCell({2, 3});
        editor.trigger("tool.rectangle");
        editor.dragCells({5, 5}, {8, 5});
        QCOMPARE(arrowsIn(editor), "1,1>2,1 1,3>2,3 5,5>6,5 7,5>8,5");
    }

    void aKeyAndItsDoorAreLinkedTogether() {
        EditorFixture editor;
        openRoom(editor, "KeyRed:1,0,1,0,0,0\nDoorRed:2,0,1,0,0,0\n");
        editor.session().select(Selection({1, 2}));
        editor.settle();
        QCOMPARE(editor.find<QLineEdit>("link").text(), "Red");
        editor.type(editor.find<QLineEdit>("link"), "vault");
        QCOMPARE(fieldsOf(editor, 1) + ' ' + fieldsOf(editor, 2), "link=vault link=vault");
        auto& link = editor.find<QLineEdit>("link");
        link.selectAll();
        link.del();
        QTest::keyClick(&link, Qt::Key_Return);
        editor.settle();
        QCOMPARE(fieldsOf(editor, 1) + link.text(), "Red");
    }

    void aZoneIsDrawnResizedAndMovedByItsOutline() {
        EditorFixture editor;
        openRoom(editor, "");
        editor.trigger("tool.zone");
        editor.dragCells({2, 2}, {5, 4});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:3.5,0,3,0,0,0,shape=rectangle,scale=4 1 3"});
        drag(editor, {5.5, 4.5}, {7.4, 6.6});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:4.5,0,4,0,0,0,shape=rectangle,scale=6 1 5"});
        click(editor, {4, 4});
        QCOMPARE(editor.level().objects[editor.session().selection().ids().at(0)].prefab, Name("Floor"));
        drag(editor, {3, 1.52}, {5, 1.52});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:6.5,0,4,0,0,0,shape=rectangle,scale=6 1 5"});
        editor.trigger("tool.eraser");
        click(editor, {5, 1.52});
        QCOMPARE(editor.level().objects.count(), 14U * 9);
    }

    void aZoneGoesOnTheCurrentLayer() {
        EditorFixture editor;
        openRoom(editor, "");
        editor.session().setCurrentLayer(Name("Actors"));
        editor.trigger("tool.zone");
        editor.clickCell({2, 2});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:2,0,2,0,0,0,shape=rectangle,layer=Actors"});
    }

    void aPolygonGainsMovesAndLosesPoints() {
        EditorFixture editor;
        openRoom(editor, "");
        const QImage bare = canvasPicture(editor);
        editor.trigger("tool.polygon");
        for (const QPointF point : {QPointF(1, 1), {9, 1}, {12, 7}}) {
            click(editor, point);
        }
        click(editor, {0, 0}, Qt::RightButton);
        click(editor, {9, 7});
        click(editor, {1, 1});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:1,0,1,0,0,0,polygon=0 0 8 0 8 6"});
        drag(editor, {5, 4}, {2.5, 6});
        drag(editor, {9, 1}, {11, 2});
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:1,0,1,0,0,0,polygon=0 0 10 1 8 6 1.5 5"});
        click(editor, {9, 7}, Qt::RightButton);
        click(editor, {1, 1}, Qt::RightButton);
        QCOMPARE(linesOf(editor, "Zone"), {"Zone:1,0,1,0,0,0,polygon=0 0 10 1 1.5 5"});
        QVERIFY(canvasPicture(editor) != bare);
        for (int step = 0; step < 4; ++step) {
            editor.trigger("edit.undo");
        }
        QCOMPARE(canvasPicture(editor), bare);
    }

    void whatIsDrawnIsSavedAndNotShownInPlay() {
        EditorFixture editor;
        openRoom(
            editor,
            "Player:6,0,4,0,0,0\nExit:13,0,8,0,0,0\nLever:1,0,1,0,0,0,opens=d\nDoorRed:4,0,2,0,0,0,id=d\n");
        const auto played = [&] {
            editor.trigger("play.start");
            const QImage picture = flatViewIn(editor).grab().toImage();
            editor.press("Escape");
            return picture;
        };
        const QImage before = played();
        editor.trigger("tool.zone-ellipse");
        editor.dragCells({8, 0}, {12, 3});
        editor.type(editor.find<QLineEdit>("text"), "Ambush");
        editor.trigger("tool.text");
        editor.clickCell({1, 7});
        QTest::keyClicks(QApplication::focusWidget(), "Boss room");
        editor.press("Return");
        editor.trigger("tool.polyline");
        for (const QPointF point : {QPointF(2, 5), {7, 5}, {9, 7}, {9, 7}}) {
            click(editor, point);
        }
        editor.screenshot("zones");
        editor.trigger("file.save");
        const QByteArray text = bytesOf(editor.path("Room.txt"));
        for (const char* line : {"Zone:10,0,1.5,0,0,0,shape=ellipse,scale=5 1 4,text=Ambush\n",
                                 "Note:2.5,0,7,0,0,0,text=Boss room,scale=4 1 1\n",
                                 "Route:2,0,5,0,0,0,polyline=0 0 5 0 7 2\n"}) {
            QVERIFY2(text.contains(line), line);
        }
        QCOMPARE(played(), before);
    }
};

const Suite<ObjectsTest> suite(__FILE__);

} // namespace levelweft

#include "objects_test.moc"
