#include "ui/shell/panel_following.h"

#include <QDockWidget>
#include <QTimer>

namespace levelweft {

void showWhenUsed(Shell& shell, QDockWidget& panel, const LevelTest& isUsed, const LevelTest& suits) {
    struct Answers {
        std::optional<bool> isSuited;
        std::optional<bool> isWanted;
    };
    const auto answers = std::make_shared<Answers>();
    const auto follow = [&shell, &panel, isUsed, suits, answers] {
        const Session* session = shell.workspace().current();
        if (!session) {
            return;
        }
        if (!answers->isSuited) {
            answers->isSuited = !suits || suits(*session);
        }
        if (const bool wanted = answers->isSuited == true && isUsed(*session);
            std::exchange(answers->isWanted, wanted) != wanted) {
            panel.setVisible(wanted);
            if (wanted) {
                panel.raise();
            }
        }
    };
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &panel, [answers] { *answers = {}; });
    // Queued, because showing the first level also restores the layout.
    QObject::connect(&shell.workspace(), &Workspace::historyChanged, &panel, follow, Qt::QueuedConnection);
}

void raiseWhenOpened(Shell& shell, const QString& id, const QString& rival, const LevelTest& needs) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell, [=, &shell](Session& session) {
        // Queued, because showing the first level also restores the layout.
        QTimer::singleShot(0, &session, [=, &shell, &session] {
            if (shell.workspace().current() == &session && shell.panels().isInFront(rival) &&
                needs(session)) {
                shell.panels().panel(id).raise();
            }
        });
    });
}

} // namespace levelweft
