#include "ui/features/world/live_world.h"

#include "core/model/palette/world_map.h"
#include "core/project/level_folder.h"

#include <QGuiApplication>

namespace levelweft {
namespace {

/// While the current level has more objects than this, its world is studied when the edits pause, not after
/// each.
constexpr std::size_t mostObjectsWithoutPause = 200'000;
constexpr int editPauseMilliseconds = 600;

} // namespace

LiveWorld::LiveWorld(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
    pause_.setSingleShot(true);
    pause_.callOnTimeout(this, &LiveWorld::studyNow);
    connect(&workspace, &Workspace::currentChanged, this, &LiveWorld::followCurrent);
    connect(&workspace, &Workspace::sessionAdded, this, [this](const Session& session) {
        tabNumbers_[&session] = ++lastTabNumber_;
        connect(&session, &Session::historyChanged, this, &LiveWorld::studySoon);
        connect(&session, &Session::holdChanged, this, &LiveWorld::studySoon);
        connect(&session.file(), &FileBinding::attached, this,
                [this, &session] { &session == workspace_.current() ? followCurrent() : rescan(); });
    });
    connect(&workspace, &Workspace::sessionClosing, this, [this](const Session& session) {
        session.disconnect(this);
        session.file().disconnect(this);
        tabNumbers_.remove(&session);
        studySoon();
    });
    connect(&workspace.projects(), &Projects::rearranged, this, &LiveWorld::findProject);
    // Watching the folder misses a file that another program rewrites in place, so switching applications
    // also checks.
    connect(qApp, &QGuiApplication::applicationStateChanged, this, &LiveWorld::studySoon);
}

void LiveWorld::followCurrent() {
    const Session* session = workspace_.current();
    setFolder(session && !session->folder().isEmpty() ? session->folder() : folder_);
}

void LiveWorld::setFolder(const QString& folder) {
    if (!folder.isEmpty() && std::exchange(folder_, worldPathOf(folder)) != worldPathOf(folder)) {
        studying_.cancel();
        isStudying_ = false;
        study_ = std::make_shared<const WorldStudy>();
        watch_.setPaths({folder_});
        findProject();
    }
    rescan();
}

void LiveWorld::findProject() {
    const std::shared_ptr<Project> found = folder_.isEmpty() ? nullptr : workspace_.projects().of(folder_);
    if (found == project_) {
        return;
    }
    if (project_) {
        project_->disconnect(this);
    }
    project_ = found;
    connect(project_.get(), &Project::changed, this, &LiveWorld::followPalette);
    connect(project_.get(), &Project::problemChanged, this, &LiveWorld::studySoon);
    followPalette();
}

void LiveWorld::followPalette() {
    if (Palette palette = withoutWorldMap(project_->palette()); palette != palette_) {
        palette_ = std::move(palette);
        ++paletteVersion_;
    }
    studySoon();
}

void LiveWorld::rescan() {
    if (const QStringList found = folder_.isEmpty() ? QStringList() : levelsIn(folder_); found != paths_) {
        paths_ = found;
        emit pathsChanged();
    }
    studySoon();
}

void LiveWorld::studySoon() {
    if (!project_) {
        return;
    }
    const Session* session = workspace_.current();
    const bool wasCurrent = isCurrent();
    isOutOfDate_ = true;
    pause_.start(session && session->level().objects.count() > mostObjectsWithoutPause ? editPauseMilliseconds
                                                                                       : 0);
    if (wasCurrent) {
        emit studyChanged();
    }
}

std::function<std::shared_ptr<const WorldStudy>(const Progress&)> LiveWorld::makeStudyTask() const {
    FolderSnapshot snapshot{.folder = folder_, .paths = paths_, .paletteVersion = paletteVersion_};
    if (project_) {
        snapshot.palette = project_->palette();
        snapshot.paletteFolder = project_->folder();
        snapshot.isOnHold = project_->problem().has_value();
    }
    for (const auto& session : workspace_.sessions()) {
        if (!session->path().isEmpty()) {
            // A renaming rewrites links without a step, and a gesture's step comes after its last revision.
            const QString version = QString("tab %1 step %2 revision %3")
                                        .arg(tabNumbers_.value(session.get()))
                                        .arg(session->history().current().serial)
                                        .arg(session->revision());
            snapshot.tabs[worldPathOf(session->path())] = {session->committed(), version,
                                                           !session->holdReason().isEmpty()};
            snapshot.isOnHold = snapshot.isOnHold || session->isPaused();
        }
    }
    return [snapshot, earlier = study_](const Progress& progress) {
        return std::make_shared<const WorldStudy>(snapshot, *earlier, progress);
    };
}

/// A study is never cut short by an edit, since the next one builds on what it has read.
void LiveWorld::studyNow() {
    if (isStudying_ || !isOutOfDate_) {
        return;
    }
    isOutOfDate_ = false;
    isStudying_ = true;
    const auto take = [this](std::shared_ptr<const WorldStudy> study) {
        study_ = std::move(study);
        isStudying_ = false;
        emit studyChanged();
        if (!pause_.isActive()) {
            studyNow();
        }
    };
    studying_.start(makeStudyTask(), take,
                    [take](const Error&) { take(std::make_shared<const WorldStudy>()); });
}

} // namespace levelweft
