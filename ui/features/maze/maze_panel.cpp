#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/edit/regions.h"
#include "core/generate/maze/maze.h"
#include "ui/features/maze/carving_replay.h"
#include "ui/features/recipes/recipe_page.h"
#include "ui/features/recipes/seed_gallery.h"
#include "ui/session/storey_view.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace levelweft {
namespace {

/// The page of the chosen recipe if that has a seed, and otherwise the maze's.
RecipePage& pageWithSeed(Shell& shell, RecipePage& maze) {
    const RecipeState* chosen = RecipesPanel::of(shell).chosen();
    RecipePage* page = chosen && chosen->values.json().contains("seed")
                           ? shell.findChild<RecipePage*>(chosen->kind)
                           : nullptr;
    return page ? *page : maze;
}

/// Rerolls only the selected region of a maze if there is one, and otherwise takes a new seed.
void reroll(Shell& shell, RecipePage& maze) {
    RecipePage& page = pageWithSeed(shell, maze);
    if (const auto corners = &page == &maze && maze.hasRecipe() && shell.session().selection().count() > 1
                                 ? selectionCorners(shell.session())
                                 : std::nullopt) {
        maze.run("Reroll region", withRegionRerolled(maze.request(), corners->first, corners->second));
    } else {
        takeNewSeed(page);
    }
}

/// Shapes the maze like the selected cells. If the level has no maze, the shaped maze opens in a new tab.
void shapeLikeSelection(Shell& shell, RecipePage& panel) {
    const Level& level = shell.session().level();
    Cells cells;
    for (const ObjectId id : shell.session().selection().ids()) {
        cells.push_back(level.grid.cellOf(level.objects[id].position));
    }
    sortCells(cells);
    const RecipeRequest request = withShape(panel.request(), cells);
    if (!panel.hasRecipe()) {
        shell.workspace().addLevel({}, "Untitled maze", shell.session().folder());
    }
    panel.run("Shape maze", request);
}

/// Adds a city whose streets are about six world units wide, whatever the size of a cell.
void addCity(Shell& shell) {
    constexpr double streetWidth = 6;
    const Level& level = shell.session().committed();
    const int tileSize = std::clamp(qRound(streetWidth / level.grid.cellSize), 1, limits::tileSize);
    RecipesPanel::of(shell).add(
        {.kind = "maze",
         .values = Values(QJsonObject{{"style", "city"}, {"size", "8x8"}, {"braid", 0.5}}),
         .name = "city",
         .place = {.tileSize = tileSize}});
}

void addMazeInSelection(Shell& shell) {
    const auto corners = selectionCorners(shell.session());
    const Result<RecipeRequest> request = withRegionFilled({"maze"}, corners->first, corners->second);
    if (request) {
        RecipesPanel::of(shell).add(*request, true);
    } else {
        shell.say(capitalized(request.error().text()) + '.');
    }
}

void addStarters(Shell& shell) {
    RecipesPanel& panel = RecipesPanel::of(shell);
    panel.addStarter("Maze", {.id = "maze.add", .text = "Add a &Maze", .icon = "maze", .run = [&shell] {
                                  RecipesPanel::of(shell).add({"maze"});
                              }});
    panel.addStarter("Maze in the selected region",
                     {.id = "maze.addInSelection",
                      .text = "Add a Maze in the Selected &Region",
                      .icon = "select",
                      .enabledWhen = [&shell] { return !shell.session().selection().isEmpty(); },
                      .run = [&shell] { addMazeInSelection(shell); }});
    panel.addStarter("City", {.id = "maze.addCity", .text = "Add a &City", .icon = "city", .run = [&shell] {
                                  addCity(shell);
                              }});
}

/// Overlapping storeys are unreadable from above, so giving a maze several floors or opening one that has
/// them switches to showing one at a time.
void showOneStoreyOnceItHasFloors(Shell& shell, RecipePage& panel) {
    const auto isDue = std::make_shared<bool>();
    QObject::connect(&panel.form(), &ParameterForm::edited, &panel,
                     [isDue](const QString& name) { *isDue = name == "floors"; });
    const auto show = [&shell, &panel, isDue] {
        if (const RecipeState* maze = panel.state(); *isDue && maze && maze->values.integer("floors") > 1) {
            *isDue = false;
            showStorey(shell.session(),
                       shell.session().storey().isOn() ? shell.session().storey().base() : maze->elevation);
        }
    };
    QObject::connect(&shell.workspace(), &Workspace::historyChanged, &panel, show, Qt::QueuedConnection);
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &panel, [](Session& session) {
        const Recipes& recipes = session.level().recipes;
        if (recipes.size() == 1 && recipes[0]->kind == "maze" && recipes[0]->values.integer("floors") > 1) {
            showStorey(session, recipes[0]->elevation);
        }
    });
}

} // namespace

void installMazePanel(Shell& shell) {
    auto* panel = new RecipePage(shell, "maze");
    addStarters(shell);
    showOneStoreyOnceItHasFloors(shell, *panel);
    auto* replay = new CarvingReplay(shell);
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
                 showGallery(shell, pageWithSeed(shell, *panel));
             }});
    QAction* replaying = add({.id = "maze.replay",
                              .text = "Replay the Car&ving",
                              .icon = "play",
                              .enabledWhen = [panel] { return panel->hasRecipe(); },
                              .run = [replay, panel] { replay->toggle(*panel->state()); }});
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
