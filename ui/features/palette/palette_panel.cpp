#include "core/model/objects/outline.h"
#include "ui/features/palette/group_list.h"
#include "ui/features/palette/prefab_editing.h"
#include "ui/features/palette/prefab_list.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>

namespace levelweft {
namespace {

/// The prefabs that the level uses and the palette does not list.
std::vector<Name> unlistedPrefabs(const Level& level, const Palette& palette) {
    std::vector<Name> names;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (!palette.find(name) && !palette.tileNamed(name)) {
            names.push_back(name);
        }
    }
    return names;
}

/// Zones and paths need no entry in the palette.
bool needsPrefabs(const Level& level, const Palette& palette) {
    NameTable<std::optional<Prefab>> unlisted;
    for (const Name name : unlistedPrefabs(level, palette)) {
        unlisted[name] = palette.describe(name);
    }
    bool needs = false;
    level.objects.forEach([&](ObjectId, const Object& object) {
        const std::optional<Prefab>& prefab = unlisted[object.prefab];
        needs = needs || (prefab && !isMarkup(object, *prefab));
    });
    return needs;
}

/// A button for each prefab, which chooses what the brush paints.
class PalettePanel : public QWidget {
public:
    explicit PalettePanel(Shell& shell) : shell_(shell), workspace_(shell.workspace()) {
        search_->setPlaceholderText("Search prefabs");
        search_->setAccessibleName("Search prefabs");
        search_->setClearButtonEnabled(true);
        list_->setObjectName("prefabs");
        list_->setAccessibleName("Prefabs");
        addUnknown_->setObjectName("palette.addUnknown");
        addUnknown_->hide();

        auto* top = new QHBoxLayout;
        top->addWidget(search_);
        top->addWidget(iconButton("add", "Add a prefab", [this] { editPrefab(shell_, {}); }));
        top->addWidget(iconButton("edit", "Edit the chosen prefab", [this] { editChosen(); }));
        top->addWidget(iconButton("duplicate", "Save the selection as a group", [this] { saveGroup(); }));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addLayout(top);
        column->addWidget(groups_);
        column->addWidget(list_);
        column->addWidget(addUnknown_);

        connect(search_, &QLineEdit::textChanged, list_, &PrefabList::filter);
        connect(search_, &QLineEdit::returnPressed, this, &PalettePanel::chooseBestMatch);
        auto* done = new QShortcut(
            QKeySequence(Qt::Key_Return), list_,
            [this] {
                if (!list_->toggleCurrentHeading()) {
                    applyChoiceAndFocusCanvas();
                }
            },
            Qt::WidgetShortcut);
        done->setKeys({Qt::Key_Return, Qt::Key_Enter});
        connect(list_, &QListWidget::itemSelectionChanged, this, &PalettePanel::applyChoice);
        connect(list_, &QListWidget::itemClicked, this, &PalettePanel::applyChoice);
        connect(list_, &QListWidget::itemDoubleClicked, this, &PalettePanel::editChosen);
        connect(addUnknown_, &QPushButton::clicked, this, &PalettePanel::addUnknownPrefabs);
        connect(&workspace_, &Workspace::paletteChanged, this, &PalettePanel::listPalette);
        connect(&workspace_, &Workspace::brushChanged, this, &PalettePanel::showBrush);
        connect(&workspace_, &Workspace::historyChanged, &recount_, qOverload<>(&QTimer::start));
        recount_.setSingleShot(true);
        recount_.setInterval(300);
        connect(&recount_, &QTimer::timeout, this, &PalettePanel::offerUnknownPrefabs);
        listPalette();
    }

    void startSearch() {
        shell_.showPanel("palette");
        search_->selectAll();
        search_->setFocus();
    }

    void saveGroup() { groups_->saveSelection(); }
    void editChosen() { editPrefab(shell_, workspace_.brush().prefab()); }

    void addUnknownPrefabs() {
        QStringList refused;
        const auto add = [&](Palette& palette, const Level& level) {
            for (const Name name : unlistedPrefabs(level, palette)) {
                Prefab prefab = palette.describe(name);
                prefab.colors = {prefab.color()};
                Name::problemWith(name.text()).isEmpty() ? palette.put(prefab) : refused.append(name.text());
            }
        };
        if (const Result<> saved = shell_.session().editPalette("Add the unknown prefabs", add); !saved) {
            showError(this, "The palette was not changed.", saved.error());
        } else if (!refused.isEmpty()) {
            shell_.say("A palette cannot hold these names: " + refused.join("; "));
        }
    }

private:
    void listPalette() {
        offerUnknownPrefabs();
        if (listed_ == workspace_.palette()) {
            return;
        }
        listed_ = workspace_.palette();
        list_->showPalette(*listed_);
        showBrush();
    }

    void offerUnknownPrefabs() {
        const Level level = workspace_.current() ? workspace_.current()->level() : Level();
        counting_.start(
            [level, palette = workspace_.palette()](const Progress&) { return needsPrefabs(level, palette); },
            [this](bool hasUnknown) { addUnknown_->setVisible(hasUnknown); });
    }

    void chooseBestMatch() {
        if (QListWidgetItem* best = list_->bestMatch()) {
            // It is chosen first, because clearing the search may fold its group and hide it.
            list_->setCurrentItem(best, QItemSelectionModel::ClearAndSelect);
            applyChoiceAndFocusCanvas();
            search_->clear();
            showBrush();
        }
    }

    void applyChoice() {
        workspace_.choosePrefabs(list_->chosen());
        if (!dynamic_cast<PaintingTool*>(shell_.canvasKit().tool())) {
            shell_.commands().find("tool.brush")->trigger();
        }
    }

    void applyChoiceAndFocusCanvas() {
        applyChoice();
        shell_.canvas().setFocus();
        if (!shell_.canvas().pointer()) {
            shell_.canvas().pointAtMiddle();
        }
    }

    void showBrush() { list_->showChosen(workspace_.brush().stamp); }

    Shell& shell_;
    Workspace& workspace_;
    std::optional<Palette> listed_;
    QTimer recount_;
    Job counting_;
    QLineEdit* search_ = new QLineEdit;
    GroupList* groups_ = new GroupList(shell_);
    PrefabList* list_ = new PrefabList;
    QPushButton* addUnknown_ = new QPushButton("Add This Level's Unknown Prefabs");
};

} // namespace

void installPalettePanel(Shell& shell) {
    auto* panel = new PalettePanel(shell);
    shell.addPanel("palette", "Palette", DockPlace::Library, panel);
    shell.addCommand({.id = "palette.find",
                      .text = "&Find a Prefab",
                      .menu = "Level",
                      .section = 30,
                      .keys = {"Ctrl+F"},
                      .run = [panel] { panel->startSearch(); }});
    shell.addCommand(
        {.id = "palette.add", .text = "&Add a Prefab...", .menu = "Level", .section = 30, .run = [&shell] {
             editPrefab(shell, {});
         }});
    shell.addCommand({.id = "edit.saveGroup",
                      .text = "Save as a &Group...",
                      .menu = "Edit",
                      .section = 10,
                      .enabledWhen = [&shell] { return !shell.session().selection().isEmpty(); },
                      .run = [panel] { panel->saveGroup(); }});
    shell.addCommand({.id = "palette.edit",
                      .text = "&Edit the Chosen Prefab...",
                      .menu = "Level",
                      .section = 30,
                      .run = [panel] { panel->editChosen(); }});
    shell.addCommand({.id = "palette.addUnknownPrefabs",
                      .text = "Add This Level's &Unknown Prefabs",
                      .menu = "Level",
                      .section = 30,
                      .run = [panel] { panel->addUnknownPrefabs(); }});
}

} // namespace levelweft
