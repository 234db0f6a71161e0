#include "core/sketch/sketch_recipe.h"
#include "ui/features/sketch/sketch_notes.h"
#include "ui/session/file_watch.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// Keeps one open level in step with its linked sketch. It acts only when the file changes or the link is
/// new, so undoing an update is not overruled.
class SketchFollower : public QObject {
public:
    SketchFollower(Shell& shell, Session& session) : QObject(&session), session_(session) {
        connect(&runner_, &RecipeRunner::shown, this, [this, &shell](const QStringList& notes) {
            shell.say(session_.name() + " now follows the new " + sketchName() + '.');
            if (std::exchange(notes_, notes) != notes) {
                showSketchNotes(shell, session_, notes);
            }
        });
        connect(&runner_, &RecipeRunner::failed, this, &SketchFollower::showProblem);
        const auto followLink = [this] { watch_.setPath(linkedSketchPath(session_.committed())); };
        connect(&session, &Document::historyChanged, this, followLink);
        connect(&session, &Session::holdChanged, this, [this] {
            if (isPutOff_) {
                compare();
            }
        });
        followLink();
    }

private:
    QString sketchName() const { return QFileInfo(watch_.path()).fileName(); }

    void showProblem(const Error& error) {
        if (!isCancellation(error)) {
            session_.addNotice(
                {"sketch",
                 "The level stays as it is until its sketch can be read. " + error.text() + '.',
                 {},
                 Notice::Kind::Condition});
        }
    }

    void compare() {
        runner_.cancel();
        isPutOff_ = !session_.hold().isEmpty();
        if (watch_.path().isEmpty() || isPutOff_) {
            comparing_.cancel();
            session_.removeNotice("sketch");
            return;
        }
        comparing_.start(
            [level = session_.committed()](const Progress&) { return linkedSketchChanged(level); },
            [this](const Result<bool>& changed) {
                if (!changed) {
                    showProblem(changed.error());
                    return;
                }
                session_.removeNotice("sketch");
                // A checkout changes the palette and the sketch together, and either may be noticed first.
                session_.project().refresh();
                isPutOff_ = !session_.hold().isEmpty();
                if (*changed && !isPutOff_) {
                    runner_.run(session_, "Update from " + sketchName(),
                                RecipeRequest::from(session_.committed()));
                }
            });
    }

    Session& session_;
    FileWatch watch_{[this] { compare(); }};
    /// The level was on hold when its sketch was last due to be compared.
    bool isPutOff_ = false;
    Job comparing_;
    RecipeRunner runner_;
    /// Of the last update, so that notes which were dismissed do not come back with each save.
    std::optional<QStringList> notes_;
};

} // namespace

void installSketchFollower(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [&shell](Session& session) { new SketchFollower(shell, session); });
}

} // namespace levelweft
