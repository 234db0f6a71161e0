#include "ui/session/session.h"

#include "core/base/files.h"
#include "core/edit/saved_stamps.h"

#include <QFileInfo>

namespace levelweft {
namespace {

/// Merges unsaved palette edits into `project`. If that already has a palette file, it gains only the prefabs
/// that were added or changed, and the tilesets and stamps.
Result<> mergePaletteEdits(const Palette& edited, Project& project) {
    return project.change([&](Palette& palette) {
        palette = isPresent(project.path()) ? palette : edited;
        for (const Prefab& prefab : edited.prefabs) {
            if (const Prefab* builtIn = Palette::builtIn().find(prefab.name);
                !builtIn || *builtIn != prefab) {
                palette.put(prefab);
            }
        }
        for (const Tileset& tileset : edited.tilesets) {
            palette.putTileset(tileset);
        }
        copyMissingStamps(palette, edited);
    });
}

} // namespace

Session::Session(Projects& projects, const Level& level, const QString& name, const QString& folder,
                 SpatialIndex index)
    : Document(level, projects.of(folder), std::move(index)), projects_(projects),
      file_(*this, notices_, name, folder) {
    connect(&file_, &FileBinding::attached, this, &Session::findProject);
    connect(&file_, &FileBinding::recipeProblemChanged, this, &Session::holdChanged);
    connect(&projects, &Projects::rearranged, this, [this] {
        if (!project().path().isEmpty()) {
            findProject();
        }
    });
    connect(this, &Document::paletteRefused, this, [this](const Error& error) {
        addNotice({"paletteStep", "That step changes the palette, which cannot be written. " + error.text()});
    });
    connect(this, &Document::historyChanged, this, [this] { removeNotice("paletteStep"); });
    joinProject();
}

Session::~Session() {
    project().leave(*this);
}

QString Session::holdReason() const {
    if (const std::optional<Error>& damaged =
            project().problem() ? project().problem() : file_.recipeProblem()) {
        return "the file " + QFileInfo(damaged->file).fileName() + " cannot be read";
    }
    return isPaused_ ? "the level is paused after a crash" : QString();
}

void Session::pause() {
    const auto resume = [this] {
        isPaused_ = false;
        removeNotice("paused");
        emit holdChanged();
    };
    isPaused_ = true;
    addNotice(
        {"paused",
         "The editor stopped while it was opening this level, so the level is not checked or generated. "
         "You can edit and save it.",
         {{"Resume", resume}},
         Notice::Kind::Hold});
    emit holdChanged();
}

void Session::findProject() {
    const std::shared_ptr<Project> found = projects_.of(folder());
    if (found.get() == &project()) {
        return;
    }
    if (const Result<> merged =
            project().hasUnsavedEdits() ? mergePaletteEdits(palette(), *found) : Result<>();
        !merged) {
        addNotice({"palette",
                   "The palette's changes were not saved. " + merged.error().text(),
                   {},
                   Notice::Kind::Condition});
        return;
    }
    project().leave(*this);
    disconnect(&project(), &Project::problemChanged, this, nullptr);
    share(found);
    joinProject();
}

void Session::joinProject() {
    project().join(*this);
    connect(&project(), &Project::problemChanged, this, &Session::showProjectProblem);
    showProjectProblem();
}

void Session::showProjectProblem() {
    if (const std::optional<Error>& problem = project().problem()) {
        addNotice({"palette",
                   "The palette cannot be read. Nothing is checked or generated until it is mended.\n" +
                       problem->text(),
                   {},
                   Notice::Kind::Hold});
    } else {
        removeNotice("palette");
    }
    emit holdChanged();
}

} // namespace levelweft
