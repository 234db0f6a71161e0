#include "ui/shell/panel_following.h"

#include <QDockWidget>
#include <QPointer>
#include <QTimer>

#include <algorithm>

namespace levelweft {

void showWhenUsed(Shell& shell, QDockWidget& panel, const LevelTest& isUsed, const LevelTest& suits) {
    struct Answers {
        QPointer<const Session> session;
        std::optional<bool> isSuited;
        std::optional<bool> isWanted;
    };
    const auto answers = std::make_shared<Answers>();
    // The answers of the levels for which the designer opened or closed the panel against them.
    const auto overruled = std::make_shared<std::vector<Answers>>();
    const auto follow = [&shell, &panel, isUsed, suits, answers, overruled] {
        const Session* session = shell.workspace().current();
        if (!session) {
            return;
        }
        if (!answers->isSuited) {
            answers->session = session;
            answers->isSuited = !suits || suits(*session);
        }
        const bool wanted = answers->isSuited == true && isUsed(*session);
        if (std::exchange(answers->isWanted, wanted) == wanted) {
            return;
        }
        const bool isOverruled = std::ranges::any_of(
            *overruled, [&](const Answers& old) { return old.session == session && old.isWanted == wanted; });
        std::erase_if(*overruled, [&](const Answers& old) { return !old.session || old.session == session; });
        panel.setVisible(wanted != isOverruled);
        if (!panel.isHidden()) {
            panel.raise();
        }
    };
    QObject::connect(&shell.workspace(), &Workspace::currentChanged, &panel, [&panel, answers, overruled] {
        if (answers->isWanted == panel.isHidden()) {
            overruled->push_back(*answers);
        }
        *answers = {};
    });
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
