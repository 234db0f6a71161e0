#include "ui/shell/shell.h"

#include <QListView>
#include <QStringListModel>

namespace levelweft {

/// The undo steps by name. Choosing one goes back or forward to it.
void installHistoryPanel(Shell& shell) {
    auto* list = new QListView;
    auto* names = new QStringListModel(list);
    list->setObjectName("steps");
    list->setAccessibleName("Undo history");
    list->setModel(names);
    list->setUniformItemSizes(true);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    Workspace& workspace = shell.workspace();
    const auto isFilling = std::make_shared<bool>(false);
    QObject::connect(&workspace, &Workspace::historyChanged, list, [=, &workspace] {
        if (!workspace.current()) {
            return;
        }
        const History& history = workspace.current()->history();
        QStringList steps;
        for (const History::Step& step : history.steps()) {
            steps += step.name;
        }
        *isFilling = true;
        if (steps != names->stringList()) {
            names->setStringList(steps);
        }
        list->setCurrentIndex(names->index(static_cast<int>(history.position())));
        *isFilling = false;
    });
    QObject::connect(list->selectionModel(), &QItemSelectionModel::currentChanged, list,
                     [=, &workspace](const QModelIndex& step) {
                         if (!*isFilling && step.isValid() && workspace.current()) {
                             workspace.current()->moveInHistory(step.row());
                         }
                     });
    shell.addPanel("history", "History", DockPlace::Overview, list);
}

} // namespace levelweft
