#include "ui/session/session.h"

#include "core/base/files.h"
#include "core/edit/saved_stamps.h"
#include "core/model/dressing/level_dressing.h"
#include "core/model/dressing/rule_set.h"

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

/// Whether the level uses prefabs, tiles or dressing rules that `from` has and `to` lacks.
bool losesArt(const Level& level, const Palette& from, const Palette& to) {
    const auto isLost = [&](const std::pair<Name, std::size_t>& used) {
        const auto knows = [&](const Palette& palette) {
            return palette.find(used.first) || palette.tileNamed(used.first);
        };
        return knows(from) && !knows(to) && !Palette::builtIn().find(used.first);
    };
    return std::ranges::any_of(prefabCounts(level), isLost) ||
           (isDressed(level) && hasRuleSets(from) && !hasRuleSets(to));
}

/// Whether any prefab of the level is not as the built-in palette has it.
bool needsOwnPalette(const Level& level, const Palette& palette) {
    return losesArt(level, palette, Palette::builtIn()) ||
           std::ranges::any_of(prefabCounts(level), [&](const std::pair<Name, std::size_t>& used) {
               return palette.describe(used.first) != Palette::builtIn().describe(used.first);
           });
}

/// Copies the prefabs, tilesets, dressing rules and stamps whose names are free in `to`.
void copyMissingArt(const Palette& from, Palette& to) {
    for (const Prefab& prefab : from.prefabs) {
        if (const Prefab* builtIn = Palette::builtIn().find(prefab.name);
            !to.find(prefab.name) && (!builtIn || *builtIn != prefab)) {
            to.put(prefab);
        }
    }
    for (const Tileset& tileset : from.tilesets) {
        if (!to.findTileset(tileset.name)) {
            to.putTileset(tileset);
        }
    }
    for (const RuleSet& set : ruleSetsOf(from).value_or(RuleSets())) {
        if (!dressingLayersOf(to).contains(set.layer)) {
            putRuleSet(to, set);
        }
    }
    copyMissingStamps(to, from);
}

/// Keeps the art of a level that was saved outside the project whose palette is `former`. A folder without a
/// palette gets a copy of that one. Another project's palette changes only if the designer agrees.
void bringArtAlong(Session& session, const Palette& former) {
    const QString id = "formerArt";
    const auto reportFailure = [&session, id](const Error& error) {
        session.addNotice({id, "The level's art was not added to this folder's palette. " + error.text()});
    };
    session.removeNotice(id);
    if (Project& project = session.project();
        !isPresent(project.path()) && needsOwnPalette(session.committed(), former)) {
        std::ignore =
            project.change([&](Palette& palette) { palette = former; })
                .map([&] {
                    session.addNotice({id, "This folder had no palette.json, so it got a copy of the "
                                           "level's. The pictures stay where they are."});
                })
                .or_else(reportFailure);
    } else if (losesArt(session.committed(), former, session.palette())) {
        const auto add = [&session, former, reportFailure] {
            std::ignore = session
                              .editPalette("Bring the level's art along",
                                           [&](Palette& palette, Level&) { copyMissingArt(former, palette); })
                              .or_else(reportFailure);
        };
        session.addNotice({id,
                           "This folder belongs to another project, which lacks some of the level's tiles, "
                           "prefabs or dressing rules.",
                           {{"Add Them", add}},
                           Notice::Kind::Condition});
    }
}

} // namespace

Session::Session(Projects& projects, const Level& level, const QString& name, const QString& folder,
                 SpatialIndex index)
    : Document(level, projects.of(folder), std::move(index)), projects_(projects),
      file_(*this, notices_, name, folder) {
    connect(&file_, &FileBinding::attached, this, [this] {
        const QString formerPath = project().path();
        const Palette former = palette();
        findProject();
        if (project().path() != formerPath && isPresent(formerPath)) {
            bringArtAlong(*this, former);
        }
    });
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
