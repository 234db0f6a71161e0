#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/edit/arranging.h"
#include "core/edit/transaction.h"
#include "core/format/level_text.h"
#include "core/model/record.h"
#include "ui/shell/shell.h"

#include <QClipboard>
#include <QGuiApplication>

namespace levelweft {
namespace {

void copySelection(const Session& session) {
    std::string text;
    for (const ObjectId id : session.selection().ids()) {
        appendRecord(text, session.level().objects[id]);
        text += '\n';
    }
    QGuiApplication::clipboard()->setText(QString::fromStdString(text));
}

void paste(Shell& shell, bool inPlace) {
    const Result<Level> pasted = readLevelText(QGuiApplication::clipboard()->text().toUtf8());
    if (!pasted || pasted->objects.isEmpty()) {
        shell.say("The clipboard holds no level lines" +
                  (pasted ? QString(".") : ": " + pasted.error().text()));
        return;
    }
    Session& session = shell.session();
    const Grid& grid = session.level().grid;
    Objects objects = pasted->objects.all();
    if (!inPlace) {
        const Canvas& canvas = shell.canvas();
        const Cell target =
            canvas.pointer() ? canvas.pointer()->cell : grid.cellAt(canvas.visibleArea().center());
        const QPointF offset = grid.centerOf(target - grid.cellAt(middleOf(objects, grid)));
        std::ranges::transform(objects, objects.begin(),
                               [&](const Object& object) { return moved(object, grid, offset); });
    }
    // Nothing is replaced: the pasted objects are selected, and may well be moved on from here.
    Transaction transaction(session, "Paste " + counted(std::ssize(objects), "object"));
    transaction.selection = Selection(paint(transaction.level, session, objects, Replacing::Nothing));
    if (const auto skipped = static_cast<qint64>(objects.size() - transaction.selection.count());
        skipped > 0) {
        shell.say(counted(skipped, "object") + " on hidden or locked layers could not be pasted.");
    }
    if (!transaction.commit()) {
        shell.say(capitalized(limits::tooManyObjects));
    }
    shell.commands().find("tool.select")->setChecked(true);
}

void install(Shell& shell) {
    const auto hasSelection = [&shell] { return !shell.session().selection().isEmpty(); };
    shell.addCommand({.id = "edit.cut",
                      .text = "Cu&t",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+X"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] {
                          Session& session = shell.session();
                          copySelection(session);
                          session.edit(
                              "Cut", [&](Level& level) { removeObjects(level, session.selection().ids()); });
                      }});
    shell.addCommand({.id = "edit.copy",
                      .text = "&Copy",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+C"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] { copySelection(shell.session()); }});
    shell.addCommand({.id = "edit.paste",
                      .text = "&Paste",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+V"},
                      .run = [&shell] { paste(shell, false); }});
    shell.addCommand({.id = "edit.pasteInPlace",
                      .text = "Paste &in Place",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+Shift+V"},
                      .run = [&shell] { paste(shell, true); }});
}

const Registration<Feature> registration([] { return Feature{21, install}; });

} // namespace
} // namespace levelweft
