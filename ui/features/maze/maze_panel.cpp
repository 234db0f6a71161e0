#include "core/edit/regions.h"
#include "core/generate/maze/maze.h"
#include "ui/features/maze/carving_replay.h"
#include "ui/features/maze/seed_gallery.h"
#include "ui/features/recipes/recipe_panel.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QRandomGenerator>

namespace levelweft {
namespace {

/// Rerolls the selected region alone or, with nothing selected, takes a new seed.
void reroll(Shell& shell, RecipePanel& panel) {
    RecipeRequest request = panel.request();
    if (const auto corners = panel.isLinked() && shell.session().selection().count() > 1
                                 ? selectionCorners(shell.session())
                                 : std::nullopt) {
        panel.run("Reroll region", withRegionRerolled(request, corners->first, corners->second));
        return;
    }
    request.values.set("seed", QRandomGenerator::global()->bounded(100'000));
    request.data.remove("rerolls");
    panel.run("Reroll maze", request);
}

/// The selection of a level that is no maze is only a drawing of the shape, and the maze gets a level of its
/// own.
void shapeLikeSelection(Shell& shell, RecipePanel& panel) {
    const Level& level = shell.session().level();
    Cells cells;
    for (const ObjectId id : shell.session().selection().ids()) {
        cells.push_back(level.grid.cellOf(level.objects[id].position));
    }
    sortCells(cells);
    const RecipeRequest request = withShape(panel.request(), cells);
    if (!panel.isLinked()) {
        shell.workspace().addLevel({}, "Untitled maze", shell.session().folder());
    }
    panel.run("Shape maze", request);
}

void showGallery(Shell& shell, RecipePanel& panel) {
    RecipeRequest request = panel.request();
    if (const auto seed = chooseSeed(&shell, panel.isLinked() ? shell.session().committed() : Level(),
                                     request, shell.session().palette())) {
        request.values.set("seed", *seed);
        panel.run("Maze seed", request);
    }
}

} // namespace

void installMazePanel(Shell& shell) {
    auto* panel = new RecipePanel(shell, "maze");
    auto* replay = new CarvingReplay(shell);
    shell.addPanel("maze", "Maze", DockPlace::Workflow, scrolling(panel));
    const auto start = [&shell, panel] {
        panel->startNewLevel();
        shell.commands().find("tool.tweak")->trigger();
    };
    const auto add = [&](ActionSpec spec) {
        spec.menu = "Generate";
        spec.section = 10;
        return shell.addCommand(std::move(spec));
    };
    add({.id = "maze.new", .text = "New &Maze", .icon = "maze", .needsLevel = false, .run = start});
    QAction* rerolling = add({.id = "maze.reroll",
                              .text = "&Reroll Maze, or Selected Region",
                              .icon = "random",
                              .keys = {"Ctrl+Shift+R"},
                              .run = [&shell, panel] { reroll(shell, *panel); }});
    QAction* gallery =
        add({.id = "maze.gallery", .text = "Seed &Gallery...", .icon = "gallery", .run = [&shell, panel] {
                 showGallery(shell, *panel);
             }});
    QAction* replaying = add({.id = "maze.replay",
                              .text = "Replay the Car&ving",
                              .icon = "play",
                              .enabledWhen = [panel] { return panel->isLinked(); },
                              .run = [replay] { replay->toggle(); }});
    QAction* shaping = add({.id = "maze.shape",
                            .text = "&Shape Maze like Selection",
                            .icon = "ellipse",
                            .enabledWhen = [&shell] { return !shell.session().selection().isEmpty(); },
                            .run = [&shell, panel] { shapeLikeSelection(shell, *panel); }});
    add({.id = "maze.unshape",
         .text = "Make Maze Rectan&gular",
         .enabledWhen = [panel] { return panel->request().data.contains("shape"); },
         .run =
             [panel] {
                 RecipeRequest request = panel->request();
                 request.values.set("mask", "");
                 request.data.remove("shape");
                 panel->run("Make maze rectangular", request);
             }});

    auto* buttons = new QGridLayout;
    buttons->setSpacing(3);
    const std::vector<std::pair<QAction*, QString>> shown = {
        {shell.commands().find("tool.tweak"), "Tweak"},
        {rerolling, "Reroll"},
        {gallery, "Gallery"},
        {replaying, "Replay"},
        {shaping, "Shape"},
        {shell.commands().find("maze.campaign"), "Campaign"}};
    for (int at = 0; at < std::ssize(shown); ++at) {
        shown[at].first->setIconText(shown[at].second);
        buttons->addWidget(actionButton(shown[at].first), at / 3, at % 3);
    }
    panel->extras().addLayout(buttons);
    shell.addWelcomeTile({40, "Maze",
                          "Generate a maze with keys and doors. Your tweaks survive every reroll.", "maze",
                          start});
}

} // namespace levelweft
