#include "ui/features/layers/layer_commands.h"

#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "ui/features/layers/layer_dialog.h"
#include "ui/session/bulk_edit.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QAction>

namespace levelweft {
namespace {

QString currentOf(const Document& document) {
    return document.currentLayer().text();
}

/// The current layer's position from the bottom; -1 when none is chosen.
qsizetype currentRank(const Document& document) {
    return document.currentLayer().isEmpty() ? -1 : document.layerList().names.indexOf(currentOf(document));
}

bool isCurrentEditable(const Document& document) {
    return currentRank(document) >= 0 && document.layers().value(currentOf(document)).isEditable();
}

/// Applies a change as one undo step, and then makes `current` the current layer. False when the palette
/// could not be written.
bool change(Shell& shell, const QString& stepName, const QString& current,
            const std::function<void(Palette&, Level&)>& apply) {
    Session& session = shell.session();
    if (const Result<> saved = session.editPalette(stepName, apply); !saved) {
        showError(&shell, "The layers were not changed.", saved.error());
        return false;
    }
    session.setCurrentLayer(Name(current));
    return true;
}

void setState(Document& document, const QString& layer, LayerState state) {
    LayerStates states = document.layers();
    states[layer] = state;
    document.setLayers(states);
}

void add(Shell& shell) {
    const QString below = currentOf(shell.session());
    const std::optional<LayerAnswer> answer = askAboutLayer(&shell, shell.session().layerList(), {});
    if (answer &&
        change(shell, "Add layer " + answer->name, answer->name, [&](const Palette& palette, Level& level) {
            addLayer(level, palette, answer->name, below);
            setLayerLook(level, palette, answer->name, answer->look);
        })) {
        setState(shell.session(), answer->name, {});
    }
}

void edit(Shell& shell) {
    const QString layer = currentOf(shell.session());
    const std::optional<LayerAnswer> answer = askAboutLayer(&shell, shell.session().layerList(), layer);
    if (!answer) {
        return;
    }
    const QString stepName = answer->name == layer
                                 ? "Edit layer " + layer
                                 : QString("Rename layer %1 to %2").arg(layer, answer->name);
    if (change(shell, stepName, answer->name, [&](Palette& palette, Level& level) {
            renameLayer(palette, level, layer, answer->name);
            setLayerLook(level, palette, answer->name, answer->look);
        })) {
        setState(shell.session(), answer->name, shell.session().layers().value(layer));
    }
}

void move(Shell& shell, int steps) {
    const QString layer = currentOf(shell.session());
    change(shell, (steps > 0 ? "Raise layer " : "Lower layer ") + layer, layer,
           [&](const Palette& palette, Level& level) { moveLayer(level, palette, layer, steps); });
}

void mergeDown(Shell& shell) {
    const QString layer = currentOf(shell.session());
    const QString below = fallbackLayerOf(shell.session().layerList(), layer);
    change(shell, QString("Merge layer %1 into %2").arg(layer, below), below,
           [&](Palette& palette, Level& level) { renameLayer(palette, level, layer, below); });
}

void remove(Shell& shell) {
    const Session& session = shell.session();
    const QString layer = currentOf(session);
    const auto otherObjectCount = std::ssize(objectsAssignedTo(session.level(), session.palette(), layer));
    const QStringList ownPrefabs = prefabsOn(session.level(), session.palette(), layer);
    const QString moved =
        QString(
            "It is the own layer of %1. They move to %2 with their objects, in every level of the project.")
            .arg(listed(ownPrefabs, 4), fallbackLayerOf(session.layerList(), layer));
    const QString lost = otherObjectCount > 0
                             ? " Any others on it are deleted: " + counted(otherObjectCount, "object") + '.'
                             : QString();
    if (!ownPrefabs.isEmpty() &&
        !confirm(&shell, "Delete the layer " + layer + '?', moved + lost, "Delete Layer")) {
        return;
    }
    if (change(shell, "Delete layer " + layer, {},
               [&](Palette& palette, Level& level) { deleteLayer(palette, level, layer); })) {
        shell.say(QString("Deleted the layer %1 and %2.").arg(layer, counted(otherObjectCount, "object")));
    }
}

void moveSelectionToLayer(Shell& shell) {
    const QString layer = currentOf(shell.session());
    applyBulkEdit(shell.workspace(), selectionStepName("Move", shell.session()) + " to layer " + layer,
                  static_cast<double>(shell.session().selection().count()),
                  [layer](const Document& document, Transaction& transaction) {
                      moveToLayer(transaction.level, document.palette(), document.selection().ids(), layer);
                      return QString();
                  });
}

void selectAllOnLayer(Shell& shell) {
    Session& session = shell.session();
    session.select(Selection(filterByLayer(session, session.level().objects.ids(), session.currentLayer())));
}

void share(Shell& shell) {
    if (change(shell, "Make these the project's layers", currentOf(shell.session()), shareLayers)) {
        shell.say("The palette now lists these layers, with their order and looks.");
    }
}

} // namespace

QList<QAction*> addLayerCommands(Shell& shell) {
    QList<QAction*> buttons;
    const auto addCommand = [&](ActionSpec spec, const std::function<bool(const Document&)>& isPossible,
                                const std::function<void(Shell&)>& run) {
        spec.menu = "Level/Layers";
        spec.enabledWhen = [&shell, isPossible] { return isPossible(shell.session()); };
        spec.run = [&shell, run] { run(shell); };
        const bool hasIcon = !spec.icon.isEmpty();
        QAction* action = shell.addCommand(std::move(spec));
        if (hasIcon) {
            buttons += action;
        }
    };
    addCommand(
        {.id = "layer.add", .text = "&Add a Layer...", .icon = "add"},
        [](const Document& document) { return document.layerList().names.size() < mostLayers; }, add);
    addCommand(
        {.id = "layer.edit", .text = "Layer &Name and Look...", .icon = "edit"},
        [](const Document& document) { return currentRank(document) >= 0; }, edit);
    addCommand(
        {.id = "layer.raise", .text = "&Raise Layer", .icon = "layer-up"},
        [](const Document& document) {
            return currentRank(document) >= 0 &&
                   currentRank(document) + 1 < document.layerList().names.size();
        },
        [](Shell& window) { move(window, 1); });
    addCommand(
        {.id = "layer.lower", .text = "&Lower Layer", .icon = "layer-down"},
        [](const Document& document) { return currentRank(document) > 0; },
        [](Shell& window) { move(window, -1); });
    addCommand(
        {.id = "layer.merge", .text = "&Merge Layer Down", .icon = "layer-merge"},
        [](const Document& document) {
            return isCurrentEditable(document) && currentRank(document) > 0 &&
                   document.layers()
                       .value(fallbackLayerOf(document.layerList(), currentOf(document)))
                       .isEditable();
        },
        mergeDown);
    addCommand(
        {.id = "layer.takeSelection", .text = "Move Selection &to Layer", .icon = "layer-take"},
        [](const Document& document) {
            return isCurrentEditable(document) && !document.selection().isEmpty();
        },
        moveSelectionToLayer);
    addCommand(
        {.id = "layer.delete", .text = "&Delete Layer", .icon = "delete"},
        [](const Document& document) {
            return isCurrentEditable(document) && document.layerList().names.size() > 1;
        },
        remove);
    addCommand({.id = "layer.select", .text = "&Select All on Layer"}, isCurrentEditable, selectAllOnLayer);
    addCommand(
        {.id = "layer.share", .text = "Make These the &Project's Layers"},
        [](const Document&) { return true; }, share);
    return buttons;
}

} // namespace levelweft
