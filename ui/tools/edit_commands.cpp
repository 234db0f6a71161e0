#include "core/edit/arranging.h"
#include "core/edit/references.h"
#include "core/edit/track/gap_edits.h"
#include "core/model/art/art_shape.h"
#include "ui/session/bulk_edit.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/widgets/controls.h"

namespace levelweft {
namespace {

/// Transforms the brush if a painting tool is active or nothing is selected, as Tiled does, and otherwise the
/// selection. `changeFor` is given the objects' `Cluster`, to find their pivot.
void transformBrushOrSelection(Shell& shell, const QString& verb,
                               const std::function<ObjectChange(const Cluster&, const Grid&)>& changeFor) {
    Session& session = shell.session();
    const Grid grid = session.level().grid;
    if (session.selection().isEmpty() || dynamic_cast<PaintingTool*>(shell.canvasKit().tool())) {
        Objects stamp = shell.workspace().brush().stamp;
        std::ranges::transform(stamp, stamp.begin(), changeFor({}, grid));
        shell.workspace().setStamp(stamp);
        return;
    }
    changeSelection(shell.workspace(), verb, [changeFor](const Document& document) {
        return changeFor(clusterOf(document.level(), document.selection().ids()), document.level().grid);
    });
}

void addFlipAndRotate(Shell& shell) {
    const auto flip = [&shell](Qt::Orientation direction) {
        NameTable<bool> mirrors;
        const auto note = [&](Name name) { mirrors[name] = hasSizedPicture(shell.session().prefab(name)); };
        for (const auto& [name, count] : prefabCounts(shell.session().level())) {
            note(name);
        }
        for (const Object& object : shell.workspace().brush().stamp) {
            note(object.prefab);
        }
        transformBrushOrSelection(
            shell, "Flip", [direction, mirrors](const Cluster& cluster, const Grid& grid) -> ObjectChange {
                return [=, pivot = cluster.middle](const Object& object) {
                    const bool* isMirrored = mirrors.find(object.prefab);
                    return isMirrored && *isMirrored ? flippedWithPicture(object, grid, pivot, direction)
                                                     : flipped(object, grid, pivot, direction);
                };
            });
    };
    const auto turn = [&shell](double degrees) {
        transformBrushOrSelection(
            shell, "Rotate", [degrees](const Cluster& cluster, const Grid& grid) -> ObjectChange {
                return [=, pivot = quarterTurnPivot(cluster, grid)](const Object& object) {
                    return turned(object, grid, pivot, degrees);
                };
            });
    };
    shell.addCommand({.id = "edit.flipX",
                      .text = "Flip &Horizontally",
                      .menu = "Edit",
                      .section = 40,
                      .icon = "flip-x",
                      .keys = {"X"},
                      .toolbar = 4,
                      .run = [flip] { flip(Qt::Horizontal); }});
    shell.addCommand({.id = "edit.flipY",
                      .text = "Flip &Vertically",
                      .menu = "Edit",
                      .section = 40,
                      .icon = "flip-y",
                      .keys = {"Y"},
                      .toolbar = 4,
                      .run = [flip] { flip(Qt::Vertical); }});
    shell.addCommand({.id = "edit.rotate",
                      .text = "Rotate Ri&ght",
                      .menu = "Edit",
                      .section = 40,
                      .icon = "rotate",
                      .keys = {"Z"},
                      .toolbar = 4,
                      .run = [turn] { turn(90); }});
    shell.addCommand({.id = "edit.rotateLeft",
                      .text = "Rotate &Left",
                      .menu = "Edit",
                      .section = 40,
                      .keys = {"Shift+Z"},
                      .run = [turn] { turn(-90); }});
}

/// With nothing selected, the arrows move the view instead.
void nudge(Shell& shell, Cell direction, double cells) {
    Session& session = shell.session();
    const QPointF offset = session.level().grid.centerOf(direction) * cells;
    if (session.selection().isEmpty()) {
        Canvas& canvas = shell.canvas();
        canvas.setView({canvas.view().toPixels(-offset), canvas.view().pixelsPerUnit});
        canvas.pointAtMiddle();
        return;
    }
    changeSelection(shell.workspace(), "Nudge", [offset](const Document& document) -> ObjectChange {
        return [offset, grid = document.level().grid](const Object& object) {
            return moved(object, grid, offset);
        };
    });
}

void addNudges(Shell& shell) {
    const QStringList names = {"Up", "Right", "Down", "Left"};
    for (int heading = 0; heading < 4; ++heading) {
        for (const bool fine : {false, true}) {
            const QString name = names[heading] + (fine ? " a Tenth" : "");
            QAction* action = shell.addCommand(
                {.id = "edit.nudge" + QString(name).remove(' '),
                 .text = "Nudge " + name,
                 .menu = "Edit/Nudge",
                 .section = 40,
                 .keys = {(fine ? "Shift+" : "") + names[heading]},
                 .run = [&shell, heading, fine] { nudge(shell, headings[heading], fine ? 0.1 : 1); }});
            // Lists and sliders need the arrows for themselves.
            action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
            shell.removeAction(action);
            shell.canvas().parentWidget()->addAction(action);
        }
    }
}

void addUndoAndRedo(Shell& shell) {
    QAction* undo = shell.addCommand({.id = "edit.undo",
                                      .text = "&Undo",
                                      .menu = "Edit",
                                      .icon = "undo",
                                      .keys = {"Ctrl+Z"},
                                      .toolbar = 2,
                                      .enabledWhen = [&shell] { return shell.session().history().canUndo(); },
                                      .run = [&shell] { shell.session().undo(); }});
    QAction* redo = shell.addCommand({.id = "edit.redo",
                                      .text = "&Redo",
                                      .menu = "Edit",
                                      .icon = "redo",
                                      .keys = {"Ctrl+Y", "Ctrl+Shift+Z"},
                                      .toolbar = 2,
                                      .enabledWhen = [&shell] { return shell.session().history().canRedo(); },
                                      .run = [&shell] { shell.session().redo(); }});
    QObject::connect(&shell.workspace(), &Workspace::historyChanged, undo, [&shell, undo, redo] {
        if (shell.workspace().current()) {
            const History& history = shell.session().history();
            undo->setText(history.canUndo() ? "&Undo " + withoutMnemonic(history.current().name) : "&Undo");
            redo->setText(history.canRedo()
                              ? "&Redo " + withoutMnemonic(history.steps()[history.position() + 1].name)
                              : "&Redo");
        }
    });
}

void duplicate(Shell& shell) {
    editSelection(shell.workspace(), "Duplicate", [](const Document& document, Transaction& transaction) {
        Level& level = transaction.level;
        ObjectIds copies;
        for (const Object& copy :
             asCopies(level.objects.at(document.selection().ids()), level.objects, document.palette())) {
            copies.push_back(level.objects.add(moved(copy, level.grid, level.grid.centerOf({1, -1}))));
        }
        ObjectStore originals;
        originals.append(level.objects.at(document.selection().ids()));
        copyTileGaps(document.level(), originals, level, {1, -1});
        transaction.selection = Selection(std::move(copies));
        return QString();
    });
    shell.commands().find("tool.select")->setChecked(true);
}

} // namespace

void installEditCommands(Shell& shell) {
    const auto hasSelection = [&shell] { return !shell.session().selection().isEmpty(); };
    addUndoAndRedo(shell);
    shell.addCommand({.id = "edit.duplicate",
                      .text = "&Duplicate",
                      .menu = "Edit",
                      .section = 20,
                      .icon = "duplicate",
                      .keys = {"Ctrl+D"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] { duplicate(shell); }});
    shell.addCommand({.id = "edit.delete",
                      .text = "D&elete",
                      .menu = "Edit",
                      .section = 20,
                      .icon = "delete",
                      .keys = {"Del", "Backspace"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] { removeSelection(shell.workspace(), "Delete"); }});
    shell.addCommand({.id = "edit.selectAll",
                      .text = "Select &All",
                      .menu = "Edit",
                      .section = 30,
                      .keys = {"Ctrl+A"},
                      .run = [&shell] {
                          shell.session().select(
                              Selection(shell.session().editable(shell.session().level().objects.ids())));
                          shell.commands().find("tool.select")->setChecked(true);
                      }});
    shell.addCommand({.id = "edit.selectNone",
                      .text = "Select &None",
                      .menu = "Edit",
                      .section = 30,
                      .keys = {"Ctrl+Shift+A"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] { shell.session().select({}); }});
    addFlipAndRotate(shell);
    addNudges(shell);
}

} // namespace levelweft
