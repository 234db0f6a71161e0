#include "core/edit/document.h"
#include "core/generate/prefab_renames.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <random>

namespace levelweft {
namespace {

Prefab& entry(Palette& palette, const char* name) {
    return *std::ranges::find(palette.prefabs, Name(name), &Prefab::name);
}

/// Two levels that share a palette of a crate and a lamp.
struct TwoTabs {
    std::shared_ptr<SharedPalette> shared = std::make_shared<SharedPalette>(
        Palette{.prefabs = {{.name = Name("Crate")}, {.name = Name("Lamp")}}});
    Document first{levelFromText("T\nCrate:0,0,0,0,0,0\n"), shared};
    Document second{{}, shared};
};

void editAtRandom(Palette& palette, std::mt19937& random, int number) {
    const auto anyOf = [&](auto& list) { return list.begin() + static_cast<int>(random() % list.size()); };
    const QString word = "Own" + QString::number(number);
    switch (palette.prefabs.empty() ? 0 : random() % 8) {
    case 0:
        palette.put({.name = Name(word), .layer = word});
        break;
    case 1:
        palette.prefabs.erase(anyOf(palette.prefabs));
        break;
    case 2:
        anyOf(palette.prefabs)->name = Name(word);
        break;
    case 3:
        anyOf(palette.prefabs)->group = word;
        break;
    case 4:
        anyOf(palette.prefabs)->colors.push_back(0xff000000 | random());
        break;
    case 5:
        std::iter_swap(anyOf(palette.layers), palette.layers.begin());
        break;
    case 6:
        std::iter_swap(anyOf(palette.prefabs), palette.prefabs.begin());
        break;
    default:
        palette.extraJson[word] = number;
    }
}

} // namespace

class PaletteChangeTest : public QObject {
    Q_OBJECT

private slots:
    void undoTakesBackOnlyItsOwnEdit() {
        TwoTabs tabs;
        VERIFY_OK(tabs.first.editPalette(
            "Solid", [](Palette& palette, Level&) { entry(palette, "Crate").role = Role::Solid; }));
        VERIFY_OK(tabs.second.editPalette("More", [](Palette& palette, Level&) {
            entry(palette, "Crate").link = "Red";
            palette.put({.name = Name("Rug"), .layer = "Rugs"});
        }));
        QCOMPARE(&tabs.first.palette(), &tabs.second.palette());
        tabs.first.undo();
        QCOMPARE(tabs.second.prefab(Name("Crate")).role, Role::Decor);
        QCOMPARE(tabs.second.prefab(Name("Crate")).link, "Red");
        QVERIFY(tabs.second.palette().find(Name("Rug")));
        tabs.second.undo();
        QVERIFY(tabs.first.palette() == TwoTabs().shared->palette());
    }

    void aRenameIsOneStepAndCarriesLaterEdits() {
        TwoTabs tabs;
        VERIFY_OK(tabs.first.editPalette("Rename", [](Palette& palette, Level& level) {
            entry(palette, "Crate").name = Name("Box");
            renamePrefab(level, Name("Crate"), Name("Box"));
        }));
        VERIFY_OK(tabs.second.editPalette(
            "Link", [](Palette& palette, Level&) { entry(palette, "Box").link = "Red"; }));
        tabs.first.undo();
        QCOMPARE(sortedRecords(tabs.first.level()), {"Crate:0,0,0,0,0,0"});
        QCOMPARE(tabs.first.palette().prefabs.size(), 2);
        QCOMPARE(tabs.first.palette().prefabs.front().name.text(), "Crate");
        QCOMPARE(tabs.first.palette().prefabs.front().link, "Red");
    }

    void undoDoesNotBringBackWhatAnotherTabRemoved() {
        TwoTabs tabs;
        VERIFY_OK(tabs.first.editPalette(
            "Link", [](Palette& palette, Level&) { entry(palette, "Lamp").link = "Red"; }));
        VERIFY_OK(
            tabs.second.editPalette("Remove", [](Palette& palette, Level&) { palette.prefabs.pop_back(); }));
        tabs.first.undo();
        QVERIFY(!tabs.first.palette().find(Name("Lamp")));
    }

    void anEditThatChangesNothingLeavesNoStep() {
        TwoTabs tabs;
        VERIFY_OK(tabs.first.editPalette("Nothing", [](Palette&, Level&) {}));
        QVERIFY(!tabs.first.history().canUndo());
    }

    void anyEditsAreUndoneAndRedoneAroundAnotherTabsEdit() {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            TwoTabs tabs;
            std::vector<Palette> states = {tabs.first.palette()};
            for (int number = 0; number < 10; ++number) {
                VERIFY_OK(tabs.first.editPalette(
                    "Edit", [&](Palette& palette, Level&) { editAtRandom(palette, random, number); }));
                states.resize(tabs.first.history().position());
                states.push_back(tabs.first.palette());
            }
            const Prefab theirs{.name = Name("Theirs")};
            VERIFY_OK(tabs.second.editPalette("Add", [&](Palette& palette, Level&) { palette.put(theirs); }));
            for (int jump = 0; jump < 6; ++jump) {
                const std::size_t position = random() % states.size();
                tabs.first.moveInHistory(position);
                Palette now = tabs.first.palette();
                QCOMPARE(std::erase(now.prefabs, theirs), 1);
                QVERIFY2(now == states[position], qPrintable(QString::number(seed)));
            }
        }
    }
};

const Suite<PaletteChangeTest> paletteChangeSuite(__FILE__);

} // namespace levelweft

#include "palette_change_test.moc"
