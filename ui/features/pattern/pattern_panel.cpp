#include "core/base/words.h"
#include "core/edit/regions.h"
#include "core/generate/pattern/pattern.h"
#include "core/project/by_example/redo_in_same_style.h"
#include "ui/features/recipes/seed_gallery.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QRandomGenerator>
#include <QToolButton>

namespace levelweft {
namespace {

QRect selectedCells(Shell& shell) {
    const auto [low, high] = *selectionCorners(shell.session());
    return {QPoint(low.u, low.v), QPoint(high.u, high.v)};
}

/// `request` with the selection as its example; null, with the reason in the status bar, if that cannot be
/// one.
std::optional<RecipeRequest> withSelectionAsExample(Shell& shell, const RecipeRequest& request) {
    const Result<RecipeRequest> taken =
        withExample(request, shell.session().committed(), shell.session().palette(), selectedCells(shell));
    if (!taken) {
        shell.say(capitalized(taken.error().text()) + '.');
    }
    return taken ? std::optional(*taken) : std::nullopt;
}

/// Adds a pattern that uses the selection as its example. It goes to the right of the level, far enough away
/// not to touch it.
void addMoreLikeSelection(Shell& shell) {
    constexpr int gap = 6;
    const Level& level = shell.session().committed();
    const QRect sample = selectedCells(shell);
    const QPoint corner(level.grid.cellAt({boundsOf(level).right, 0}).u + gap, sample.top());
    if (const auto request = withSelectionAsExample(
            shell, withSite({patternKind}, {corner, (sample.size() * 3).expandedTo({32, 24})}))) {
        shell.session().select({});
        RecipesPanel::of(shell).add(*request, true);
    }
}

/// Adds a pattern whose example is a file. It fills the selected region, if there is one.
void addFromFile(Shell& shell) {
    const QString path = QFileDialog::getOpenFileName(&shell, "Choose a Level or a Sketch as the Example",
                                                      shell.session().folder());
    const RecipeRequest request{patternKind, Values().set("example", path)};
    if (!path.isEmpty()) {
        const bool hasRegion = shell.session().selection().count() > 1;
        RecipesPanel::of(shell).add(hasRegion ? withSite(request, selectedCells(shell)) : request, hasRegion);
    }
}

void redoSelection(Shell& shell) {
    const auto redo = [cells = selectedCells(shell), seed = QRandomGenerator::global()->bounded(100'000U)](
                          const Level& level, const Palette& palette, const Progress& progress) {
        return redoInSameStyle(level, cells, seed, palette, progress);
    };
    shell.session().select({});
    RecipesPanel::of(shell).present();
    RecipesPanel::of(shell).run("Redo in the same style", redo);
}

} // namespace

void installPatternPanel(Shell& shell) {
    auto* page = new RecipePage(shell, patternKind);
    const auto hasSelection = [&shell] { return !shell.session().selection().isEmpty(); };
    RecipesPanel::of(shell).addStarter("More like the selection",
                                       {.id = "pattern.addLikeSelection",
                                        .text = "Add More &like the Selection",
                                        .icon = "pattern",
                                        .enabledWhen = hasSelection,
                                        .run = [&shell] { addMoreLikeSelection(shell); }});
    RecipesPanel::of(shell).addStarter("More like a level or sketch...",
                                       {.id = "pattern.addFromFile",
                                        .text = "Add More like a Level or S&ketch...",
                                        .icon = "pattern",
                                        .run = [&shell] { addFromFile(shell); }});
    QAction* redoing = shell.addCommand({.id = "pattern.redo",
                                         .text = "Redo Selection in the Same St&yle",
                                         .menu = "Generate",
                                         .section = 12,
                                         .icon = "pattern",
                                         .keys = {"Ctrl+Alt+R"},
                                         .enabledWhen = hasSelection,
                                         .run = [&shell] { redoSelection(shell); }});
    QAction* taking =
        shell.addCommand({.id = "pattern.takeExample",
                          .text = "Take Selection as the Pattern's E&xample",
                          .menu = "Generate",
                          .section = 12,
                          .icon = "eyedropper",
                          .enabledWhen = [hasSelection, page] { return hasSelection() && page->hasRecipe(); },
                          .run =
                              [&shell, page] {
                                  if (const auto request = withSelectionAsExample(shell, page->request())) {
                                      page->run("Pattern example", *request);
                                  }
                              }});
    redoing->setIconText("Redo part");
    taking->setIconText("Take example");
    auto* buttons = new QGridLayout;
    buttons->setSpacing(3);
    buttons->addWidget(rerollButton(*page), 0, 0);
    buttons->addWidget(galleryButton(shell, *page), 0, 1);
    buttons->addWidget(actionButton(redoing), 1, 0);
    buttons->addWidget(actionButton(taking), 1, 1);
    page->extras().addLayout(buttons);
}

} // namespace levelweft
