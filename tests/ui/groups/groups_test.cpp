#include "core/edit/saved_stamps.h"
#include "core/format/palette_file.h"
#include "core/model/objects/identity.h"
#include "tests/ui/editor_fixture.h"

#include <QListWidget>

namespace levelweft {
namespace {

const QByteArray paletteWithReferences = R"({"prefabs": [{"name": "Wall", "role": "solid"},
    {"name": "Sign", "properties": [{"name": "about", "type": "reference"}, {"name": "see", "type": "reference"}]}]})";

/// On the upper of two floors: a wired lever and gate, a turned wall on top of them, and a sign that refers
/// both to that wall and to a coin on the lower floor.
const QByteArray trap = "Trap\nFloor:9,0,9,0,0,0\nCoin:9,0,9,0,0,0,id=coin\nFloor:0,3,0,0,0,0\n"
                        "SwitchRed:0,3,0,0,0,0,link=a\nGateRed:2,3,0,0,0,0,link=a\n"
                        "Wall:2,4,0,0,45,0,id=lintel,layer=Decor\nSign:1,3,0,0,0,0,about=lintel,see=coin\n";

void saveTrap(EditorFixture& editor) {
    written(editor.path("palette.json"), paletteWithReferences);
    editor.open("A.txt", trap);
    editor.session().edit("Seen from above", [](Level& level) { level.grid = {}; });
    editor.session().select(Selection({3, 4, 5, 6, 7}));
    editor.onDialog([&](QWidget& dialog) {
        QTest::keyClicks(dialog.focusWidget(), "Trap");
        editor.click("OK", &dialog);
    });
    editor.click("Save the selection as a group");
}

void chooseFirstGroup(EditorFixture& editor) {
    auto& list = editor.find<QListWidget>("Saved groups");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
}

Object objectAt(const Level& level, const char* prefab, Vec3 position) {
    const ObjectIds ids = level.objects.idsWhere(
        [&](const Object& object) { return object.prefab == Name(prefab) && object.position == position; });
    return ids.size() == 1 ? level.objects[ids.front()] : Object();
}

} // namespace

class GroupsTest : public QObject {
    Q_OBJECT

private slots:
    void aGroupKeepsItsShapeAndEachCopyItsOwnWiring() {
        EditorFixture editor;
        saveTrap(editor);
        QCOMPARE(stampNames(paletteFor(editor.path("A.txt")).value()), QStringList("Trap"));
        editor.open("B.txt", "B\nCoin:0,0,5,0,0,0,id=coin\nCoin:6,0,-1,0,0,0\n");
        chooseFirstGroup(editor);
        editor.clickCell({1, 0});
        editor.press("PgUp");
        editor.press("PgUp");
        editor.clickCell({5, 3});
        editor.screenshot("groups");
        const Level level = editor.level();
        QCOMPARE(level.objects.count(), 12U);
        QStringList links;
        for (const Vec3 middle : {Vec3{1, 0, 0}, Vec3{5, 2, 3}}) {
            const Object wall = objectAt(level, "Wall", {middle.x + 1, middle.y + 1, middle.z});
            QCOMPARE(wall.rotation.y, 45);
            QCOMPARE(wall.fields.layer(), Name("Decor"));
            QCOMPARE(objectAt(level, "Sign", middle).fields.value("about"), idOf(wall));
            QVERIFY(objectAt(level, "Sign", middle).fields.value("see").value_or("").isEmpty());
            links +=
                objectAt(level, "SwitchRed", {middle.x - 1, middle.y, middle.z}).fields.value("link").value();
            QCOMPARE(objectAt(level, "GateRed", {middle.x + 1, middle.y, middle.z}).fields.value("link"),
                     links.last());
        }
        QVERIFY(links[0] != links[1]);
        QVERIFY(IdTable(level.objects).doubled.empty());
    }

    void aGroupIsPlacedWholeWhileOneStoreyIsInView() {
        EditorFixture editor;
        saveTrap(editor);
        editor.press("Shift+PgDown");
        chooseFirstGroup(editor);
        editor.press("Z");
        editor.clickCell({5, 5});
        QCOMPARE(objectAt(editor.level(), "Wall", {5, 1, 4}).rotation.y, 135);
    }

    void savingIsUndoneAndARenamedPrefabIsFollowed() {
        EditorFixture editor;
        saveTrap(editor);
        Palette renamed = editor.session().palette();
        renameInStamps(renamed, Name("Sign"), Name("Notice"));
        const Objects group = savedStamp(renamed, "Trap", {}).value();
        QCOMPARE(std::ranges::count(group, Name("Notice"), &Object::prefab), 1);
        QCOMPARE(std::ranges::count(group, Name("Wall"), &Object::prefab), 1);
        const auto& list = editor.find<QListWidget>("Saved groups");
        editor.press("Ctrl+Z");
        QVERIFY(list.isHidden());
        QVERIFY(stampNames(paletteFor(editor.path("A.txt")).value()).isEmpty());
    }
};

const Suite<GroupsTest> groupsSuite(__FILE__);

} // namespace levelweft

#include "groups_test.moc"
