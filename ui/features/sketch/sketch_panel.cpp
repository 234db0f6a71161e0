#include "core/generate/placement.h"
#include "core/generate/stack_edits.h"
#include "core/sketch/sketch_file.h"
#include "core/sketch/sketch_recipe.h"
#include "ui/features/recipes/recipes_panel.h"
#include "ui/features/sketch/sketch_importer.h"
#include "ui/features/sketch/sketch_notes.h"
#include "ui/features/sketch/underlay_view.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/level_files.h"
#include "ui/shell/panel_following.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QDir>
#include <QGridLayout>

namespace levelweft {
namespace {

const RecipeState* linkOf(Shell& shell) {
    return RecipesPanel::of(shell).chosen(sketchKind);
}

/// Adds the command that regenerates from the sketch, for after an update was undone or the palette's colors
/// changed.
void addUpdateCommand(Shell& shell, ActionSpec spec) {
    auto* runner = new RecipeRunner;
    runner->setParent(&shell);
    const auto updated = std::make_shared<QPointer<Session>>();
    QObject::connect(runner, &RecipeRunner::shown, &shell, [&shell, updated](const QStringList& notes) {
        shell.say("The level matches its sketch.");
        showSketchNotes(shell, **updated, notes);
    });
    QObject::connect(runner, &RecipeRunner::failed, &shell, [&shell](const Error& error) {
        showError(&shell, "The level was not updated.", error);
    });
    spec.run = [&shell, runner, updated] {
        *updated = &shell.session();
        runner->run(shell.session(), "Update from the sketch", RecipeRequest::from(*linkOf(shell)));
    };
    shell.addCommand(spec);
}

void addCommands(Shell& shell, SketchImporter& importer) {
    shell.addCommand({.id = "sketch.import",
                      .text = "Import a S&ketch...",
                      .menu = "File",
                      .section = 30,
                      .keys = {"Ctrl+Shift+I"},
                      .needsLevel = false,
                      .run = [&importer] { importer.chooseAndImport(); }});
    const auto spec = [](const QString& id, const QString& text, std::function<bool()> enabledWhen,
                         std::function<void()> run) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = "Generate/Sketch",
                          .section = 30,
                          .enabledWhen = std::move(enabledWhen),
                          .run = std::move(run)};
    };
    RecipesPanel::of(shell).addStarter(
        "Linked sketch...",
        {.id = "sketch.add", .text = "Add a Linked &Sketch...", .icon = "sketch", .run = [&importer] {
             importer.chooseAndLink(nullptr);
         }});
    const auto isLinked = [&shell] { return linkOf(shell) != nullptr; };
    shell.addCommand(spec("sketch.link", "&Link Another File Instead...", isLinked,
                          [&] { importer.chooseAndLink(linkOf(shell)); }));
    shell.addCommand(spec("sketch.mapping", "Sketch &Mapping...", isLinked,
                          [&] { importer.editMapping(shell.session(), *linkOf(shell)); }));
    addUpdateCommand(shell, spec("sketch.update", "&Update from Sketch", isLinked, {}));
    shell.addCommand(spec("sketch.unlink", "U&nlink Sketch", isLinked, [&shell] {
        shell.session().edit("Unlink the sketch",
                             [name = linkOf(shell)->name](Level& level) { detachRecipe(level, name); });
        showSketchNotes(shell, shell.session(), {});
    }));
}

QWidget* makePage(Shell& shell) {
    QLabel* status = plainLabel();
    status->setObjectName("sketch.status");
    auto* place = new ParameterForm(placementParameters(*findRecipe(sketchKind)));
    QObject::connect(&RecipesPanel::of(shell), &RecipesPanel::chosenChanged, status, [&shell, status, place] {
        if (const RecipeState* link = linkOf(shell)) {
            status->setToolTip(plainTip(QDir::toNativeSeparators(linkedSketchPath(*link))));
            status->setText("Linked to " + QFileInfo(linkedSketchPath(*link)).fileName() +
                            ". The level follows when that file is saved, and your edits here stay.");
            place->setValues(valuesOf(link->place));
        }
    });
    QObject::connect(place, &ParameterForm::edited, status, [&shell, place] {
        RecipeRequest request = RecipeRequest::from(*linkOf(shell));
        request.place = placementOf(place->values());
        RecipesPanel::of(shell).run("Move " + request.name, regenerationOf(request));
    });

    auto* buttons = new QGridLayout;
    for (const QString text : {"Mapping...", "Update", "Link...", "Unlink"}) {
        QAction* action = shell.commands().find("sketch." + text.toLower().remove('.'));
        action->setIconText(text);
        QToolButton* button = actionButton(action, Qt::ToolButtonTextOnly);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        buttons->addWidget(button, buttons->count() / 2, buttons->count() % 2);
    }
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->addWidget(status);
    column->addLayout(buttons);
    column->addWidget(place);
    return panel;
}

void addUnderlayPanel(Shell& shell) {
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(hintLabel("A picture behind the level, to trace over."));
    column->addWidget(new UnderlayView(shell));
    column->addStretch();
    showWhenUsed(
        shell, *shell.addPanel("underlay", "Underlay", DockPlace::Workflow, scrolling(panel)),
        [](const Session& session) { return !underlayOf(session.committed()).text("file").isEmpty(); });
}

} // namespace

void installSketchPanel(Shell& shell) {
    auto* importer = new SketchImporter(shell);
    shell.files().addOpener(imageExtensions() + drawingExtensions(),
                            [importer](const QString& path) { importer->open(path); });
    addCommands(shell, *importer);
    RecipesPanel::of(shell).addPage(sketchKind, makePage(shell));
    addUnderlayPanel(shell);
    shell.addWelcomeTile({30, "Import", "Turn a PNG or SVG sketch into a level that follows it.", "import",
                          [importer] { importer->chooseAndImport(); }});
}

} // namespace levelweft
