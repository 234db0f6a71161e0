#include "core/sketch/sketch_recipe.h"
#include "ui/features/sketch/sketch_notes.h"
#include "ui/session/file_watch.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"

#include <QFileInfo>

namespace levelweft {
namespace {

std::vector<RecipeRequest> linksTo(const Level& level, const QString& path) {
    std::vector<RecipeRequest> requests;
    for (const auto& state : level.recipes) {
        if (linkedSketchPath(*state) == path && !state->isHidden) {
            requests.push_back(RecipeRequest::from(*state));
        }
    }
    return requests;
}

Result<bool> hasChanged(const Level& level, const QString& path) {
    for (const RecipeRequest& link : linksTo(level, path)) {
        if (Result<bool> changed = linkedSketchChanged(*recipeNamed(level.recipes, link.name), level.assets);
            !changed || *changed) {
            return changed;
        }
    }
    return false;
}

/// Keeps one open level in step with one of its linked sketches. It acts only when the file changes or the
/// link is new, so undoing an update is not overruled.
class SketchFollower : public QObject {
public:
    SketchFollower(Shell& shell, Session& session, const QString& path)
        : QObject(&session), session_(session), noticeId_("sketch " + path) {
        connect(&runner_, &RecipeRunner::shown, this, [this, &shell](const QStringList& notes) {
            shell.say(session_.name() + " now follows the new " + sketchName() + '.');
            if (std::exchange(notes_, notes) != notes) {
                showSketchNotes(shell, session_, notes);
            }
        });
        connect(&runner_, &RecipeRunner::failed, this, &SketchFollower::showProblem);
        connect(&session, &Session::holdChanged, this, [this] {
            if (isPostponed_) {
                compare();
            }
        });
        watch_.setPath(path);
    }

    void removeNotice() { session_.removeNotice(noticeId_); }

private:
    QString sketchName() const { return QFileInfo(watch_.path()).fileName(); }

    void showProblem(const Error& error) {
        if (!isCancellation(error)) {
            session_.addNotice(
                {noticeId_,
                 "The level stays as it is until its sketch can be followed: " + error.text() + '.',
                 {},
                 Notice::Kind::Condition});
        }
    }

    void compare() {
        runner_.cancel();
        isPostponed_ = !session_.holdReason().isEmpty();
        if (isPostponed_) {
            comparing_.cancel();
            session_.removeNotice(noticeId_);
            return;
        }
        comparing_.start([level = session_.committed(),
                          path = watch_.path()](const Progress&) { return hasChanged(level, path); },
                         [this](const Result<bool>& changed) {
                             if (!changed) {
                                 showProblem(changed.error());
                                 return;
                             }
                             session_.removeNotice(noticeId_);
                             // A checkout changes the palette and the sketch together, and either may be
                             // noticed first.
                             session_.project().refresh();
                             isPostponed_ = !session_.holdReason().isEmpty();
                             if (*changed && !isPostponed_) {
                                 runner_.run(
                                     session_, "Update from " + sketchName(),
                                     [path = watch_.path()](const Level& level, const Palette& palette,
                                                            const Progress& progress) {
                                         return regenerate(level, linksTo(level, path), palette, progress);
                                     });
                             }
                         });
    }

    Session& session_;
    QString noticeId_;
    FileWatch watch_{[this] { compare(); }};
    /// Whether a comparison was skipped because the level was on hold.
    bool isPostponed_ = false;
    Job comparing_;
    RecipeRunner runner_;
    /// The notes of the last update, so that dismissed notes do not come back with each save of the sketch.
    std::optional<QStringList> notes_;
};

/// Keeps one follower for each sketch file that the level's visible recipes link to.
void followLinks(Shell& shell, Session& session) {
    const auto update = [&shell, &session, followers = std::make_shared<QHash<QString, SketchFollower*>>()] {
        QStringList paths;
        for (const auto& state : session.committed().recipes) {
            if (const QString path = linkedSketchPath(*state); !path.isEmpty() && !state->isHidden) {
                paths += path;
            }
        }
        for (const QString& path : followers->keys()) {
            if (!paths.contains(path)) {
                const std::unique_ptr<SketchFollower> ended(followers->take(path));
                ended->removeNotice();
                showSketchNotes(shell, session, {});
            }
        }
        for (const QString& path : paths) {
            if (!followers->contains(path)) {
                followers->insert(path, new SketchFollower(shell, session, path));
            }
        }
    };
    QObject::connect(&session, &Document::historyChanged, &session, update);
    update();
}

} // namespace

void installSketchFollower(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [&shell](Session& session) { followLinks(shell, session); });
}

} // namespace levelweft
