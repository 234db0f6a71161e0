#include "ui/features/tilesets/stamp_row.h"

#include "core/edit/saved_stamps.h"
#include "ui/tools/painting_tool.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QInputDialog>

namespace levelweft {
namespace {

void askToSaveStamp(Shell& shell) {
    const Objects stamp = shell.workspace().brush().stamp;
    const QString name = QInputDialog::getText(&shell, "Save the Stamp", "Name").trimmed();
    if (!stamp.empty() && mayUseStampName(shell, name)) {
        changeStamps(shell, "Save the stamp " + name, [&](Palette& palette, const Level& level) {
            saveStamp(palette, name, stamp, level.grid);
        });
    }
}

} // namespace

void changeStamps(Shell& shell, const QString& step, const std::function<void(Palette&, Level&)>& change) {
    if (const Result<> done = shell.session().editPalette(step, change); !done) {
        showError(&shell, "The palette was not changed.", done.error());
    }
}

bool mayUseStampName(Shell& shell, const QString& name) {
    return !name.isEmpty() && (!stampNames(shell.session().palette()).contains(name) ||
                               confirm(&shell, "Replace the saved " + name + '?',
                                       "What was placed with it stays as it is.", "Replace"));
}

void paintWith(Shell& shell, const Objects& stamp) {
    shell.workspace().setStamp(stamp);
    if (!dynamic_cast<PaintingTool*>(shell.canvasKit().tool())) {
        shell.commands().find("tool.brush")->trigger();
    }
}

QWidget* stampRow(Shell& shell) {
    auto* names = new QComboBox;
    names->setAccessibleName("Saved stamps");
    names->setPlaceholderText("Saved stamps");
    names->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QToolButton* remove = iconButton("delete", "Remove the saved stamp", [&shell, names] {
        const QString name = names->currentText();
        changeStamps(shell, "Remove the stamp " + name,
                     [&](Palette& palette, Level&) { removeStamp(palette, name); });
    });
    remove->setEnabled(false);
    QObject::connect(names, &QComboBox::currentIndexChanged, remove,
                     [remove](int at) { remove->setEnabled(at >= 0); });
    QObject::connect(names, &QComboBox::textActivated, names, [&shell](const QString& name) {
        if (const Result<Objects> stamp =
                savedStamp(shell.session().palette(), name, shell.session().level().grid)) {
            paintWith(shell, *stamp);
        } else {
            showError(&shell, "The stamp " + name + " cannot be used.", stamp.error());
        }
    });
    QObject::connect(&shell.workspace(), &Workspace::paletteChanged, names, [&shell, names] {
        const QString before = names->currentText();
        names->clear();
        names->addItems(stampNames(shell.workspace().palette()));
        names->setCurrentIndex(names->findText(before));
    });
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    row->addWidget(names, 1);
    row->addWidget(iconButton("save", "Save the brush's stamp", [&shell] { askToSaveStamp(shell); }));
    row->addWidget(remove);
    return widget;
}

} // namespace levelweft
