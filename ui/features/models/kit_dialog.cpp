#include "ui/features/models/kit_dialog.h"

#include "core/base/words.h"
#include "core/model/meshes/model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QDir>
#include <QHeaderView>
#include <QTreeWidget>

namespace levelweft {
namespace {

enum KitColumn { ModelColumn, SizeColumn, RoleColumn };

QString sizeText(const Prefab& prefab) {
    const Model* model = modelOf(prefab);
    if (!model) {
        return "cannot be shown";
    }
    QStringList sides;
    for (const float side : model->bounds.sizes().eval()) {
        sides += QString::number(std::round(side * 100) / 100);
    }
    return sides.join(QString(" %1 ").arg(QChar(0xd7)));
}

QTreeWidget* kitTable(std::vector<Prefab>& prefabs) {
    auto* table = new QTreeWidget;
    table->setObjectName("models.list");
    table->setAccessibleName("Models");
    table->setHeaderLabels({"Prefab", "Size", "Role"});
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setIconSize({44, 44});
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(ModelColumn, QHeaderView::Stretch);
    table->setColumnWidth(SizeColumn, 170);
    for (Prefab& prefab : prefabs) {
        auto* row = new QTreeWidgetItem(table, {prefab.name.text(), sizeText(prefab)});
        row->setIcon(ModelColumn, prefabIcon(prefab));
        row->setCheckState(ModelColumn, Qt::Checked);
        row->setToolTip(ModelColumn, plainTip(QDir::toNativeSeparators(prefab.model.path())));
        auto* role = new QComboBox;
        role->setAccessibleName("Role of " + prefab.name.text());
        role->addItems(roleNames());
        role->setCurrentIndex(static_cast<int>(prefab.role));
        ignoreWheelWithoutFocus(*role);
        QObject::connect(role, &QComboBox::currentIndexChanged, role, [&prefab](int index) {
            prefab.role = static_cast<Role>(index);
            prefab.layer = defaultLayerOf(prefab.role);
        });
        table->setItemWidget(row, RoleColumn, role);
    }
    return table;
}

} // namespace

std::optional<KitAnswer> askAboutKit(QWidget* parent, const ModelKit& kit, const QString& folder,
                                     bool isLevelEmpty) {
    std::vector<Prefab> prefabs = kit.prefabs;
    QDialog dialog(parent);
    dialog.setWindowTitle("Add " + counted(std::ssize(prefabs), "Model"));
    dialog.resize(620, 600);
    auto* column = new QVBoxLayout(&dialog);
    QTreeWidget* table = kitTable(prefabs);
    column->addWidget(table, 1);
    if (!kit.notes.isEmpty()) {
        constexpr int shownNotes = 4;
        const qsizetype others = kit.notes.size() - shownNotes;
        QLabel* notes = plainLabel(kit.notes.mid(0, shownNotes).join('\n') +
                                   (others > 0 ? "\nAnd " + counted(others, "more", "more") + '.' : ""));
        notes->setObjectName("models.notes");
        notes->setToolTip(plainTip(kit.notes.mid(0, 40).join('\n')));
        column->addWidget(notes);
    }

    auto* setsCellSize = new QCheckBox("Set this level's cell size to");
    setsCellSize->setChecked(isLevelEmpty);
    auto* cellSize = new NumberBox("Cell size", 0.001, 10'000, 3);
    cellSize->setValue(kit.cellSize);
    QObject::connect(cellSize, &NumberBox::valueChanged, setsCellSize,
                     [=] { setsCellSize->setChecked(true); });
    auto* row = new QHBoxLayout;
    row->addWidget(setsCellSize);
    row->addWidget(cellSize);
    row->addStretch();
    column->addLayout(row);

    const QString target = copyFolderOf(kit, folder);
    auto* copies = new QCheckBox(withoutMnemonic(
        "Copy them into the project, to " + QDir::toNativeSeparators(QDir(folder).relativeFilePath(target))));
    copies->setObjectName("models.copy");
    copies->setChecked(!target.isEmpty());
    column->addWidget(copies);
    copies->setHidden(target.isEmpty());
    if (folder.isEmpty()) {
        column->addWidget(hintLabel("This level has no folder yet, so the models are used where they are. "
                                    "Save it first to have them copied into its project."));
    }
    addDialogButtons(dialog, "Add");
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    KitAnswer answer{{.cellSize = cellSize->value()}, copies->isChecked(), setsCellSize->isChecked()};
    for (int at = 0; at < std::ssize(prefabs); ++at) {
        if (table->topLevelItem(at)->checkState(ModelColumn) == Qt::Checked) {
            answer.kit.prefabs.push_back(prefabs[at]);
        }
    }
    return answer;
}

} // namespace levelweft
