#include "core/edit/regions.h"
#include "ui/features/recipes/seed_gallery.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QToolButton>

namespace levelweft {
namespace {

void addCaveInSelection(Shell& shell) {
    const auto [low, high] = *selectionCorners(shell.session());
    const QString size = QString("%1x%2").arg(high.u - low.u + 1).arg(high.v - low.v + 1);
    RecipesPanel::of(shell).add({.kind = "cave", .values = Values().set("size", size), .place = {low}}, true);
}

/// The cave takes its view, from the side or from above, from the level's plane.
void addCave(Shell& shell, const QString& name, Values values) {
    values.set("view", shell.session().level().grid.plane == Plane::XY ? "side" : "above");
    RecipesPanel::of(shell).add({.kind = "cave", .values = values, .name = name});
}

} // namespace

void installCavePanel(Shell& shell) {
    auto* page = new RecipePage(shell, "cave");
    shell.addCommand({.id = "cave.new",
                      .text = "New Cav&e",
                      .menu = "Generate",
                      .section = 12,
                      .icon = "cave",
                      .needsLevel = false,
                      .run = [page] { page->startNewLevel(); }});
    RecipesPanel::of(shell).addStarter(
        "Cave", {.id = "cave.add", .text = "Add a Ca&ve", .icon = "cave", .run = [&shell] {
                     addCave(shell, "cave", {});
                 }});
    RecipesPanel::of(shell).addStarter(
        "Cave in the selected region",
        {.id = "cave.addInSelection",
         .text = "Add a Cave in the Selected Re&gion",
         .icon = "select",
         .enabledWhen = [&shell] { return !shell.session().selection().isEmpty(); },
         .run = [&shell] { addCaveInSelection(shell); }});
    RecipesPanel::of(shell).addStarter(
        "Rooms and corridors",
        {.id = "cave.addRooms", .text = "Add R&ooms and Corridors", .icon = "rooms", .run = [&shell] {
             addCave(shell, "rooms", Values().set("rooms", 10));
         }});
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(3);
    buttons->addWidget(actionButton(shell.commands().find("tool.tweak")));
    buttons->addWidget(rerollButton(*page));
    buttons->addWidget(galleryButton(shell, *page));
    page->extras().addLayout(buttons);
}

} // namespace levelweft
