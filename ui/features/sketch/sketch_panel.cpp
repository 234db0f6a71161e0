#include "core/sketch/sketch_file.h"
#include "core/sketch/sketch_recipe.h"
#include "ui/features/sketch/sketch_importer.h"
#include "ui/features/sketch/sketch_notes.h"
#include "ui/features/sketch/underlay_view.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QGridLayout>

namespace levelweft {
namespace {

QString linkOf(Shell& shell) {
    const Session* session = shell.workspace().current();
    return session ? linkedSketchPath(session->committed()) : QString();
}

/// Follows the sketch again after an update was undone, or the palette's colors have changed.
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
        runner->run(shell.session(), "Update from the sketch",
                    RecipeRequest::from(shell.session().committed()));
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
    const auto isLinked = [&shell] { return !linkOf(shell).isEmpty(); };
    shell.addCommand(spec(
        "sketch.link", "&Link a Sketch...",
        [&shell, isLinked] { return isLinked() || !shell.session().committed().recipe; },
        [&importer] { importer.chooseAndLink(); }));
    shell.addCommand(spec("sketch.mapping", "Sketch &Mapping...", isLinked,
                          [&] { importer.editMapping(shell.session()); }));
    addUpdateCommand(shell, spec("sketch.update", "&Update from Sketch", isLinked, {}));
    shell.addCommand(spec("sketch.unlink", "U&nlink Sketch", isLinked, [&shell] {
        shell.session().edit("Unlink the sketch", [](Level& level) { level.recipe.reset(); });
        showSketchNotes(shell, shell.session(), {});
    }));
}

QWidget* makePanel(Shell& shell) {
    QLabel* status = plainLabel();
    status->setObjectName("sketch.status");
    const auto showLink = [&shell, status] {
        const QString path = linkOf(shell);
        status->setToolTip(plainTip(QDir::toNativeSeparators(path)));
        status->setText(path.isEmpty()
                            ? "Draw a level in any paint or vector program, and link it here. It follows "
                              "each time you save."
                            : "Linked to " + QFileInfo(path).fileName() +
                                  ". The level follows when that file is saved, and your edits here stay.");
    };
    QObject::connect(&shell.workspace(), &Workspace::historyChanged, status, showLink);
    showLink();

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
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(status);
    column->addLayout(buttons);
    column->addSpacing(8);
    column->addWidget(hintLabel("Underlay: a picture behind the level, to trace over."));
    column->addWidget(new UnderlayView(shell));
    column->addStretch();
    return panel;
}

} // namespace

void installSketchPanel(Shell& shell) {
    auto* importer = new SketchImporter(shell);
    shell.files().addOpener(imageExtensions() + drawingExtensions(),
                            [importer](const QString& path) { importer->open(path); });
    addCommands(shell, *importer);
    shell.addPanel("sketch", "Sketch", DockPlace::Workflow, scrolling(makePanel(shell)));
    shell.addWelcomeTile({30, "Import", "Turn a PNG or SVG sketch into a level that follows it.", "import",
                          [importer] { importer->chooseAndImport(); }});
}

} // namespace levelweft
