#include "ui/shell/shell.h"

#include <QDockWidget>

namespace levelweft {

/// Brings forward the panel that suits the level in front, unless the designer has closed it.
void installPanelFollowing(Shell& shell) {
    const auto follow = [&shell] {
        if (const Session* session = shell.workspace().current()) {
            const Level& level = session->level();
            // A recipe's panel has its kind for an id.
            const QString id =
                level.recipe ? level.recipe->kind : (level.grid.plane == Plane::XY ? "sketch" : "track");
            if (auto* dock = shell.findChild<QDockWidget*>(id);
                dock && (level.recipe || level.source || level.grid.plane == Plane::XY)) {
                dock->raise();
            }
        }
    };
    // Queued, because showing the first level also restores the layout.
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &shell, follow, Qt::QueuedConnection);
}

} // namespace levelweft
