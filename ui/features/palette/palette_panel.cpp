#include "ui/features/palette/prefab_editing.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>

namespace levelweft {
namespace {

/// The prefabs that the level uses and the palette does not list.
std::vector<Name> unlistedPrefabs(const Level& level, const Palette& palette) {
    std::vector<Name> names;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (!palette.find(name)) {
            names.push_back(name);
        }
    }
    return names;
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
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        list_->setWordWrap(true);
        list_->setIconSize({32, 32});
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.85);
        list_->setFont(small);
        list_->setGridSize({list_->fontMetrics().horizontalAdvance("Apartment") + 8,
                            38 + list_->fontMetrics().height() * 2});
        addUnknown_->setObjectName("palette.addUnknown");
        addUnknown_->hide();

        auto* top = new QHBoxLayout;
        top->addWidget(search_);
        top->addWidget(iconButton("add", "Add a prefab", [this] { editPrefab(shell_, {}); }));
        top->addWidget(iconButton("edit", "Edit the chosen prefab", [this] { editChosen(); }));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addLayout(top);
        column->addWidget(list_);
        column->addWidget(addUnknown_);

        connect(search_, &QLineEdit::textChanged, this, &PalettePanel::filter);
        connect(search_, &QLineEdit::returnPressed, this, &PalettePanel::chooseBestMatch);
        auto* done = new QShortcut(
            QKeySequence(Qt::Key_Return), list_, [this] { takeChoiceToCanvas(); }, Qt::WidgetShortcut);
        done->setKeys({Qt::Key_Return, Qt::Key_Enter});
        connect(list_, &QListWidget::itemSelectionChanged, this, &PalettePanel::takeChoice);
        connect(list_, &QListWidget::itemClicked, this, &PalettePanel::takeChoice);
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

    void editChosen() { editPrefab(shell_, workspace_.brush().prefab()); }

    void addUnknownPrefabs() {
        Palette palette = shell_.session().palette();
        QStringList refused;
        for (const Name name : unlistedPrefabs(shell_.session().level(), palette)) {
            Prefab prefab = palette.describe(name);
            prefab.colors = {prefab.color()};
            Name::problemWith(name.text()).isEmpty() ? palette.put(prefab) : refused.append(name.text());
        }
        if (const Result<> saved = shell_.session().savePalette(palette); !saved) {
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
        const QSignalBlocker quiet(list_);
        list_->clear();
        // Long names break between their words.
        static const QRegularExpression wordStart("(?<=\\p{Ll})(?=\\p{Lu})|(?<=[/_])");
        for (const Prefab& prefab : listed_->prefabs) {
            auto* item = new QListWidgetItem(prefabIcon(prefab),
                                             prefab.name.text().replace(wordStart, QChar(0x200b)), list_);
            item->setData(Qt::UserRole, prefab.name.text());
            item->setData(Qt::AccessibleTextRole, prefab.name.text());
            item->setSizeHint(list_->gridSize());
            item->setToolTip(plainTip(
                QString("%1\n%2, on the %3 layer")
                    .arg(prefab.name.text(), roleNames()[static_cast<int>(prefab.role)], prefab.layer)));
        }
        filter();
        showBrush();
    }

    void offerUnknownPrefabs() {
        const Level level = workspace_.current() ? workspace_.current()->level() : Level();
        counting_.start([level, palette = workspace_.palette()](
                            const Progress&) { return !unlistedPrefabs(level, palette).empty(); },
                        [this](bool hasUnknown) { addUnknown_->setVisible(hasUnknown); });
    }

    void filter() {
        for (int row = 0; row < list_->count(); ++row) {
            const Prefab& prefab = listed_->prefabs[row];
            const QString words =
                prefab.name.text() + ' ' + prefab.layer + ' ' + roleNames()[static_cast<int>(prefab.role)];
            list_->item(row)->setHidden(!words.contains(search_->text().trimmed(), Qt::CaseInsensitive));
        }
    }

    /// The prefab of exactly the typed name, or else the first that is listed.
    void chooseBestMatch() {
        QListWidgetItem* best = nullptr;
        for (int row = 0; row < list_->count(); ++row) {
            const bool isExact = listed_->prefabs[row].name.text().compare(search_->text().trimmed(),
                                                                           Qt::CaseInsensitive) == 0;
            best = isExact || (!best && !list_->item(row)->isHidden()) ? list_->item(row) : best;
        }
        if (best) {
            search_->clear();
            list_->setCurrentItem(best, QItemSelectionModel::ClearAndSelect);
            takeChoiceToCanvas();
        }
    }

    void takeChoice() {
        std::vector<Name> names;
        for (const QListWidgetItem* item : list_->selectedItems()) {
            names.emplace_back(item->data(Qt::UserRole).toString());
        }
        workspace_.choosePrefabs(names);
        if (!dynamic_cast<PaintingTool*>(shell_.canvasKit().tool())) {
            shell_.commands().find("tool.brush")->trigger();
        }
    }

    void takeChoiceToCanvas() {
        takeChoice();
        shell_.canvas().setFocus();
        if (!shell_.canvas().pointer()) {
            shell_.canvas().pointAtMiddle();
        }
    }

    void showBrush() {
        const QSignalBlocker quiet(list_);
        const Objects& stamp = workspace_.brush().stamp;
        for (int row = 0; row < list_->count(); ++row) {
            list_->item(row)->setSelected(
                std::ranges::find(stamp, listed_->prefabs[row].name, &Object::prefab) != stamp.end());
        }
        if (list_->selectedItems().size() == 1) {
            list_->scrollToItem(list_->selectedItems().first());
        }
    }

    Shell& shell_;
    Workspace& workspace_;
    std::optional<Palette> listed_;
    QTimer recount_;
    Job counting_;
    QLineEdit* search_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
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
