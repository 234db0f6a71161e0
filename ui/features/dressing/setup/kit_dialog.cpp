#include "ui/features/dressing/setup/kit_dialog.h"

#include "core/base/words.h"
#include "core/edit/dressing/setup/kit_guesses.h"
#include "core/model/meshes/model.h"
#include "core/project/dressing/kit_models.h"
#include "ui/features/dressing/dressing_preview.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/features/dressing/setup/kit_slot_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <ranges>

namespace levelweft {
namespace {

/// `#` is a solid, `D` a door and `S` stairs. All but the solids and the stairs have a floor.
const QStringList& kitSampleRows(KitSetup::Style style) {
    static const QStringList walls = {"#########", "#...#..S#", "#...D...#",
                                      "#.#####.#", "#...#....", "###......"};
    static const QStringList streets = {"#.###.###", "#.......#", "#.###.#.#",
                                        "#.#...#.#", "...#..###", "#.##..###"};
    return style == KitSetup::Walls ? walls : streets;
}

/// The stairs' pattern, such as Stairs*, may match no prefab yet, so the name without the asterisk is added.
QStringList stairsOfSample(const KitSetup& setup) {
    return setup.stairs + parseSelectorList(setup.stairs.value(0).remove('*'));
}

Level kitSample(const KitSetup& setup, const Palette& project) {
    const auto first = [&](const QStringList& selectors) {
        return firstPrefabOf(selectors, {}, project).name;
    };
    const Name floor = first(setup.floors);
    const Name stairs = first(stairsOfSample(setup));
    const Name solid = first(setup.solids);
    const Name door = first({"role:door"});
    const bool showsStairs = !setup[KitSlot::Stairs].prefabs.empty();
    Level level;
    const QStringList& rows = kitSampleRows(setup.style);
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            const QChar letter = rows[row][column];
            const Vec3 position = level.grid.positionOf({column, -row});
            level.objects.append(
                {letter == '#' ? solid : (letter == 'S' && showsStairs ? stairs : floor), position});
            level.objects.append({letter == 'D' ? door : Name(), position, {0, 90, 0}});
        }
    }
    return level;
}

class KitDialog : public QDialog {
public:
    KitDialog(QWidget* parent, const Palette& project, QString folder, const KitSetup& start)
        : QDialog(parent), project_(project), originalPrefabCount_(project.prefabs.size()),
          folder_(std::move(folder)), setup_(start),
          solids_(selectorListEdit("Solids", project, start.solids)),
          floors_(selectorListEdit("Floors", project, start.floors)),
          stairs_(selectorListEdit("Plain stairs", project, start.stairs)) {
        setWindowTitle("Dress in a 3D Kit");
        setAcceptDrops(true);
        for (const QString& layer : dressingLayersOf(project_)) {
            removeRuleSet(project_, layer);
        }
        style_->addItems({"Walls over a floor", "Streets between houses"});
        style_->setAccessibleName("Style");
        style_->setCurrentIndex(start.style);
        grid_->setValue(start.grid);
        grid_->setToolTip("How many units of the models make one cell.");
        preview_->setSlanted(true);
        copies_->setChecked(true);
        stacks_->setChecked(start.stacksWalls);
        layOut();
        connect(style_, &QComboBox::currentIndexChanged, this, &KitDialog::refreshPreview);
        connect(grid_, &QDoubleSpinBox::valueChanged, this, &KitDialog::refreshPreview);
        connect(stacks_, &QCheckBox::toggled, this, &KitDialog::refreshPreview);
        for (QLineEdit* box : {solids_, floors_, stairs_}) {
            connect(box, &QLineEdit::textChanged, this, &KitDialog::refreshPreview);
        }
        refreshPreview();
        if (std::ranges::all_of(start.pieces,
                                [](const KitSetup::Piece& piece) { return piece.prefabs.empty(); })) {
            offerProjectsKit();
        }
        resize(1120, 680);
    }

    FilledKit answer() const {
        FilledKit made{.setup = setup_, .copies = copies_->isChecked()};
        std::ranges::copy_if(project_.prefabs | std::views::drop(originalPrefabCount_),
                             std::back_inserter(made.newPrefabs), [&](const Prefab& prefab) {
                                 return std::ranges::any_of(slotsOf(setup_.style), [&](KitSlot slot) {
                                     return std::ranges::count(setup_[slot].prefabs, prefab.name) > 0;
                                 });
                             });
        return made;
    }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override {
        event->setAccepted(!modelFilesIn(*event->mimeData()).isEmpty());
    }
    void dropEvent(QDropEvent* event) override { sortIntoSlots(modelFilesIn(*event->mimeData())); }

private:
    void layOut() {
        auto* all = new QPushButton("Choose the Kit's Folder...");
        all->setAutoDefault(false);
        connect(all, &QPushButton::clicked, this, [this] {
            if (const QString kit =
                    QFileDialog::getExistingDirectory(this, "Choose the Kit's Folder", folder_);
                !kit.isEmpty()) {
                sortIntoSlots(modelFilesAmong({kit}));
            }
        });
        auto* left = new QVBoxLayout;
        left->setSpacing(2);
        left->addWidget(
            hintLabel("Drop models on the slots, or the whole kit on the sample. Turn each until the "
                      "sample looks right. Several in one slot are variants."));
        left->addWidget(all);
        for (const KitSlot slot : slotsOf(KitSetup::Walls)) {
            addRow(*left, slot);
        }
        addRow(*left, KitSlot::Square);
        left->addStretch();
        form_->addRow("Style", style_);
        form_->addRow("Kit's grid", grid_);
        form_->addRow("Solids", solids_);
        form_->addRow("Floors", floors_);
        form_->addRow("Stairs", stairs_);
        form_->addRow(stacks_);
        auto* right = new QVBoxLayout;
        right->addWidget(preview_, 1);
        right->addLayout(form_);
        right->addWidget(copies_);
        right->addWidget(message_);
        auto* row = new QHBoxLayout;
        row->addLayout(left, 2);
        row->addLayout(right, 3);
        (new QVBoxLayout(this))->addLayout(row);
        accept_ = addDialogButtons(*this, "Dress the Level");
        accept_->setDefault(false);
        accept_->setAutoDefault(false);
    }

    void addRow(QLayout& column, KitSlot slot) {
        const auto change = [this, slot](const KitSetup::Piece& piece) {
            setup_[slot] = piece;
            refreshPreview();
        };
        const auto fill = [this, slot](const QStringList& files) { fillSlots({{slot, files}}); };
        column.addWidget(rows_[slot] =
                             new KitSlotRow(slot, {change, fill, [this, fill] { fill(chooseFiles()); }}));
    }

    QStringList chooseFiles() {
        return QFileDialog::getOpenFileNames(this, "Choose Models", folder_,
                                             "Models (*." + modelExtensions().join(" *.") + ')');
    }

    /// Starts with the group of the project's models that fills the most slots.
    void offerProjectsKit() {
        constexpr std::size_t fewestSlots = 3;
        std::map<QString, QStringList> groups;
        for (const Prefab& prefab : project_.prefabs) {
            if (!prefab.model.isEmpty()) {
                groups[prefab.group] += prefab.model.path();
            }
        }
        const auto slotCount = [](const auto& group) {
            return filesBySlot(group.second, styleForFiles(group.second)).size();
        };
        if (const auto best = std::ranges::max_element(groups, {}, slotCount);
            best != groups.end() && slotCount(*best) >= fewestSlots) {
            sortIntoSlots(best->second);
        }
    }

    void sortIntoSlots(const QStringList& files) {
        if (files.isEmpty()) {
            message_->setText("There are no models there.");
            return;
        }
        const KitSetup::Style style = styleForFiles(files);
        const std::map<KitSlot, QStringList> sorted = filesBySlot(files, style);
        style_->setCurrentIndex(style);
        fillSlots(sorted);
        if (sorted.empty()) {
            message_->setText("The files' names do not say what they are. Drop each on its slot.");
        }
    }

    void fillSlots(const std::map<KitSlot, QStringList>& files) {
        QStringList complaints;
        for (const auto& [slot, paths] : files) {
            std::vector<Name> prefabs;
            const Result<ModelKit> read = paths.isEmpty() ? ModelKit() : surveyModels(paths, folder_);
            complaints += read ? read->notes : QStringList(read.error().text());
            for (const Prefab& prefab : read.value_or(ModelKit()).prefabs) {
                if (modelOf(prefab)) {
                    prefabs.push_back(addArtModel(project_, prefab));
                }
            }
            setup_[slot].prefabs = prefabs.empty() ? setup_[slot].prefabs : prefabs;
        }
        if (files.contains(KitSlot::Straight) || files.contains(KitSlot::Fill)) {
            grid_->setValue(gridOfKit(setup_, project_).value_or(setup_.grid));
        }
        for (const auto& [slot, paths] : files) {
            setup_[slot].quarters =
                paths.isEmpty() ? setup_[slot].quarters : quartersToFit(setup_, slot, project_);
        }
        refreshPreview();
        message_->setText(complaints.isEmpty() ? message_->text() : complaints.first());
    }

    void refreshPreview() {
        setup_.style = static_cast<KitSetup::Style>(style_->currentIndex());
        setup_.grid = grid_->value();
        setup_.solids = parseSelectorList(solids_->text());
        setup_.floors = parseSelectorList(floors_->text());
        setup_.stairs = parseSelectorList(stairs_->text());
        setup_.stacksWalls = stacks_->isChecked();
        form_->setRowVisible(stairs_, setup_.style == KitSetup::Walls);
        form_->setRowVisible(stacks_, setup_.style == KitSetup::Walls);
        for (const auto& [slot, row] : rows_) {
            row->setVisible(std::ranges::count(slotsOf(setup_.style), slot) > 0);
            row->showPiece(setup_, project_);
        }
        copies_->setVisible(!copyFolderOf({answer().newPrefabs}, folder_).isEmpty());
        RuleSet set = kitRules(setup_, project_, "Kit");
        // Plain doors and stairs are hidden, since they would cover the kit's models in the sample.
        set.hides += "role:door";
        set.hides += setup_[KitSlot::Stairs].prefabs.empty() ? QStringList() : stairsOfSample(setup_);
        const QString problem = set.problem();
        Palette trial = project_;
        if (problem.isEmpty()) {
            putRuleSet(trial, set);
        }
        preview_->showDressed(kitSample(setup_, project_), trial);
        message_->setText(problem.isEmpty() ? QString() : capitalized(problem) + '.');
        accept_->setEnabled(problem.isEmpty() && !set.rules.empty());
    }

    /// The project's palette without its rules, and with a prefab for each model that was dropped.
    Palette project_;
    std::size_t originalPrefabCount_;
    QString folder_;
    KitSetup setup_;
    std::map<KitSlot, KitSlotRow*> rows_;
    QFormLayout* form_ = new QFormLayout;
    QComboBox* style_ = new QComboBox;
    QCheckBox* stacks_ = new QCheckBox("Build walls up to the storey above");
    NumberBox* grid_ = new NumberBox("Kit's grid", 0.001, 10'000, 3);
    QLineEdit* solids_;
    QLineEdit* floors_;
    QLineEdit* stairs_;
    DressingPreview* preview_ = new DressingPreview;
    QCheckBox* copies_ = new QCheckBox("Copy the models into the project");
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

std::optional<FilledKit> askToFillKit(QWidget* parent, const Palette& project, const QString& folder,
                                      const KitSetup& setup) {
    KitDialog dialog(parent, project, folder, setup);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.answer()) : std::nullopt;
}

} // namespace levelweft
