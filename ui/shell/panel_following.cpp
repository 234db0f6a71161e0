#include "ui/shell/panel_following.h"

#include <QDockWidget>

namespace levelweft {

void showWhenUsed(Shell& shell, QDockWidget& panel, const std::function<bool(const Session&)>& isUsed) {
    const auto answer = std::make_shared<std::optional<bool>>();
    const auto follow = [&shell, &panel, isUsed, answer] {
        const Session* session = shell.workspace().current();
        if (const bool wanted = session && isUsed(*session);
            session && std::exchange(*answer, wanted) != wanted) {
            panel.setVisible(wanted);
            if (wanted) {
                panel.raise();
            }
        }
    };
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &panel, [answer] { answer->reset(); });
    // Queued, because showing the first level also restores the layout.
    QObject::connect(&shell.workspace(), &Workspace::historyChanged, &panel, follow, Qt::QueuedConnection);
}

} // namespace levelweft
