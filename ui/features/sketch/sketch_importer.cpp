#include "ui/features/sketch/sketch_importer.h"

#include "core/model/level_settings.h"
#include "core/sketch/legend.h"
#include "core/sketch/mapping.h"
#include "core/sketch/sketch_file.h"
#include "core/sketch/sketch_recipe.h"
#include "ui/features/recipes/recipes_panel.h"
#include "ui/features/sketch/sketch_notes.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>

namespace levelweft {
namespace {

bool hasUnmappedColors(const Level& level, const Palette& palette) {
    return std::ranges::any_of(prefabCounts(level), [&](const auto& entry) {
        return entry.first.text().startsWith(unmappedPrefix) && !palette.find(entry.first);
    });
}

/// What the dialog starts from: the level's own link, else its grid, else whatever suits the sketch.
Values startValues(const Sketch& sketch, const QString& path, const Level& level, const QString& recipe) {
    const RecipeState* link = recipeNamed(level.recipes, recipe);
    Values values = link ? link->values : Values(sketchParameters());
    if (!link && !level.objects.isEmpty()) {
        values.set("plane", planeNames()[static_cast<int>(level.grid.plane)])
            .set("cell-size", level.grid.cellSize);
    }
    if (!link) {
        values = settledValues(sketch, values);
    }
    return values.set("file", path);
}

} // namespace

struct SketchImporter::Prepared {
    Result<SketchImport> import;
    /// The finished level, when there is nothing to ask.
    std::optional<Regenerated> made;
};

SketchImporter::SketchImporter(Shell& shell) : QObject(&shell), shell_(shell) {}

void SketchImporter::open(const QString& path) {
    enqueue({path, nullptr, false});
}

void SketchImporter::chooseAndImport() {
    enqueue({chooseFile()});
}

void SketchImporter::chooseAndLink(const RecipeState* link) {
    const QString name = link ? link->name : QString();
    enqueue({.path = chooseFile(), .session = &shell_.session(), .recipe = name});
}

void SketchImporter::editMapping(Session& session, const RecipeState& link) {
    enqueue({.path = linkedSketchPath(link),
             .session = &session,
             .edition = editionOf(link.data),
             .recipe = link.name});
}

QString SketchImporter::chooseFile() {
    const QString patterns = "*." + (imageExtensions() + drawingExtensions()).join(" *.");
    return QFileDialog::getOpenFileName(&shell_, "Choose a Sketch", shell_.files().startFolder(),
                                        "Sketches (" + patterns + ");;All files (*)");
}

void SketchImporter::enqueue(const ImportTask& task) {
    if (!task.path.isEmpty()) {
        waiting_.push_back(task);
        if (waiting_.size() == 1) {
            startNext();
        }
    }
}

void SketchImporter::startNext() {
    const ImportTask task = waiting_.front();
    const std::shared_ptr<Project> home =
        task.session ? nullptr : shell_.workspace().projects().of(QFileInfo(task.path).absolutePath());
    const Project& project = task.session ? task.session->project() : *home;
    SketchImport target{.level = task.session ? task.session->committed() : Level(),
                        .palette = project.palette()};
    target.recipe = task.recipe.isEmpty() ? freeRecipeName(target.level.recipes, sketchKind) : task.recipe;
    std::optional<Error> obstacle = project.problem();
    if (task.session && !task.session->holdReason().isEmpty()) {
        obstacle = Error{"nothing is generated while " + task.session->holdReason()};
    }
    const auto prepare = [target, obstacle, path = task.path, asks = task.alwaysAsks, values = task.values,
                          edition = task.edition](const Progress& progress) {
        if (obstacle) {
            return Prepared{fail(*obstacle)};
        }
        Prepared prepared{loadSketch(path, target.level.assets, edition).map([&](const SketchFile& file) {
            return SketchImport{file.sketch,
                                values.value_or(startValues(*file.sketch, path, target.level, target.recipe)),
                                target.level, target.palette, target.recipe};
        })};
        if (prepared.import && !asks && prepared.import->sketch->scaleFactor() == 1) {
            const Result<Regenerated> made = importSketch(path, {}, target.palette, progress, target.level);
            if (made && !hasUnmappedColors(made->level, target.palette)) {
                prepared.made = *made;
            }
        }
        return progress.cancelled() ? Prepared{cancellation()} : prepared;
    };
    const auto take = [this, task](const Prepared& prepared) {
        finishImport(task, prepared);
        waiting_.pop_front();
        if (!waiting_.empty()) {
            startNext();
        }
    };
    reading_.start(prepare, take, [take](const Error& error) { take({fail(error)}); });
}

Session& SketchImporter::openTab(const QString& path, const Level& level) {
    const QFileInfo file(path);
    Session& session = shell_.workspace().addLevel(level, file.completeBaseName(), file.absolutePath());
    RecipesPanel::of(shell_).present();
    return session;
}

void SketchImporter::finishImport(const ImportTask& task, const Prepared& prepared) {
    if (!prepared.import) {
        showError(&shell_, QFileInfo(task.path).fileName() + " could not be imported.",
                  prepared.import.error());
        return;
    }
    if (prepared.made) {
        showSketchNotes(shell_, openTab(task.path, prepared.made->level), prepared.made->notes);
        return;
    }
    ImportDialog dialog(shell_, *prepared.import);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const Values values = recipeNamed(dialog.made().level.recipes, prepared.import->recipe)->values;
    if (task.session && task.session->committed() != prepared.import->level) {
        // The level changed behind the dialog, as when its sketch was saved again, so it is shown once more.
        waiting_.push_back({task.path, task.session, true, values, task.edition, task.recipe});
        return;
    }
    Session& session = task.session ? *task.session : openTab(task.path, dialog.made().level);
    const Regenerated& made = dialog.made();
    const QString stepName = "Map " + QFileInfo(task.path).fileName();
    if (dialog.savesToPalette()) {
        const Result<> saved = withMapping(session.palette(), values).and_then([&](const Palette& mapped) {
            session.select({});
            return session.editPalette(stepName, [&](Palette& palette, Level& level) {
                palette = mapped;
                level = made.level;
            });
        });
        if (!saved) {
            showError(&shell_, "The mapping was not saved to the palette.", saved.error());
        }
    }
    // This adds no undo step if the palette edit above has already put the level in place.
    session.replace(stepName, made.level);
    RecipesPanel::of(shell_).choose(prepared.import->recipe);
    showSketchNotes(shell_, session, made.notes);
}

} // namespace levelweft
