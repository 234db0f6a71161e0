#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "core/format/text/level_text.h"
#include "core/generate/puzzle/climbing.h"
#include "core/model/level_settings.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QDialog>
#include <QFormLayout>

namespace levelweft {
namespace {

Level withEditedSettings(const Level& level, const Values& values) {
    Level edited = withSettings(level, values).value_or(level);
    edited.title = values.text("title");
    return edited;
}

/// A request for each recipe that placed its ladders and platforms for another jump than the level's.
std::vector<RecipeRequest> recipesOfAnotherJump(const Level& level) {
    std::vector<RecipeRequest> requests;
    for (const auto& state : level.recipes) {
        if (!state->isHidden && Jump::isOutOfDate(*state, level.rules)) {
            requests.push_back(RecipeRequest::from(*state));
        }
    }
    return requests;
}

/// Applies the settings and, in the same undo step, runs the recipes that depend on them.
void applySettings(Session& session, RecipeRunner& runner, const Values& values) {
    const QString step = "Change level settings";
    const Level edited = withEditedSettings(session.level(), values);
    if (edited.grid != session.level().grid || edited.rules == session.level().rules ||
        !session.holdReason().isEmpty() || recipesOfAnotherJump(edited).empty()) {
        session.edit(step, [&](Level& level) { level = edited; });
        return;
    }
    runner.run(
        session, step,
        [values](const Level& current, const Palette& palette,
                 const Progress& progress) -> Result<Regenerated> {
            const Level level = withEditedSettings(current, values);
            Result<Regenerated> made = regenerate(level, recipesOfAnotherJump(level), palette, progress);
            if (made || progress.cancelled()) {
                return made;
            }
            return Regenerated{
                level, {"The level was not regenerated for the new settings: " + made.error().cause + '.'}};
        });
}

void editSettings(Shell& shell, RecipeRunner& runner) {
    Session& session = shell.session();
    Parameters parameters = {{.name = "title",
                              .label = "Title",
                              .type = Parameter::Text,
                              .initial = "",
                              .help = "Line 1 of the file. A new level without one takes its file's name."}};
    std::ranges::copy(settingParameters(), std::back_inserter(parameters));
    QDialog dialog(&shell);
    dialog.setWindowTitle("Level Settings");
    dialog.setMinimumWidth(380);
    auto* form = new ParameterForm(parameters);
    form->setValues(settingsOf(session.level()).set("title", session.level().title));
    (new QVBoxLayout(&dialog))->addWidget(form);
    addDialogButtons(dialog, "Apply");
    if (dialog.exec() == QDialog::Accepted) {
        const Grid before = session.level().grid;
        applySettings(session, runner, form->values());
        if (session.level().grid.plane != before.plane) {
            shell.canvas().fit();
        }
        if (session.level().grid != before && !session.level().recipes.empty()) {
            shell.say(
                "Objects stay where they are. Regenerate the level's recipes to fit them to the new grid.");
        }
    }
}

void replacePrefab(Shell& shell) {
    Session& session = shell.session();
    const bool isSelective = !session.selection().isEmpty();
    QDialog dialog(&shell);
    dialog.setWindowTitle("Replace Prefab");
    auto* from = new QComboBox;
    auto* to = new QComboBox;
    from->setAccessibleName("Prefab to replace");
    to->setAccessibleName("Replacement");
    for (const auto& [name, count] : prefabCounts(session.level())) {
        from->addItem(prefabIcon(session.prefab(name)), name.text());
    }
    if (isSelective) {
        from->setCurrentText(session.level().objects[session.selection().ids().front()].prefab.text());
    }
    listPrefabs(*to, session.palette());
    to->setCurrentText(shell.workspace().brush().prefab().text());
    auto* form = new QFormLayout(&dialog);
    form->addRow(hintLabel(isSelective ? "In the selection." : "In the whole level."));
    form->addRow("Replace", from);
    form->addRow("With", to);
    addDialogButtons(dialog, "Replace");
    if (dialog.exec() != QDialog::Accepted || to->currentText().isEmpty()) {
        return;
    }
    ObjectIds ids = session.editable(objectsNamed(session.level(), Name(from->currentText())));
    std::erase_if(ids, [&](ObjectId id) { return isSelective && !session.selection().contains(id); });
    session.edit(QString("Replace %1 with %2").arg(from->currentText(), to->currentText()),
                 [&](Level& level) {
                     setPrefab(level, ids, Name(to->currentText()));
                     dropRedundantLayerFields(level, session.palette(), ids);
                 });
    shell.say("Replaced " + counted(std::ssize(ids), "object") + '.');
}

void tidy(Shell& shell) {
    if (const Result<Level> level = tidied(shell.session().level())) {
        shell.session().replace("Tidy", *level);
        shell.say("The next save writes every line in the standard form, under a title, without blanks or "
                  "comments.");
    } else {
        showError(&shell, "The level was not tidied.", level.error());
    }
}

} // namespace

void installLevelCommands(Shell& shell) {
    auto* runner = new RecipeRunner;
    runner->setParent(&shell);
    QObject::connect(runner, &RecipeRunner::shown, &shell, [&shell](const QStringList& notes) {
        shell.say(notes.isEmpty() ? "The level was regenerated for the new jump." : notes.join(' '));
    });
    shell.addCommand({.id = "level.settings",
                      .text = "Level &Settings...",
                      .menu = "Level",
                      .keys = {"Ctrl+L"},
                      .run = [&shell, runner] { editSettings(shell, *runner); }});
    shell.addCommand(
        {.id = "level.tidy", .text = "&Tidy", .menu = "Level", .run = [&shell] { tidy(shell); }});
    shell.addCommand({.id = "edit.replace",
                      .text = "Replace Pre&fab...",
                      .menu = "Edit",
                      .section = 50,
                      .keys = {"Ctrl+H"},
                      .enabledWhen = [&shell] { return !shell.session().level().objects.isEmpty(); },
                      .run = [&shell] { replacePrefab(shell); }});
}

} // namespace levelweft
