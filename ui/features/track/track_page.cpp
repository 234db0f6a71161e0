#include "ui/features/track/track_page.h"

#include "core/edit/track/cursor.h"
#include "core/generate/track/track_plan.h"
#include "core/generate/track/track_site.h"
#include "ui/features/recipes/recipe_page.h"
#include "ui/features/recipes/seed_gallery.h"
#include "ui/widgets/controls.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLineEdit>
#include <QTimer>

namespace levelweft {

void addTrackRecipePage(Shell& shell) {
    auto* page = new RecipePage(shell, trackKind);
    page->extras().addWidget(hintLabel("It goes on from a hand-laid start, and leads through your edits."));
    auto* seeds = new QHBoxLayout;
    seeds->addWidget(rerollButton(*page));
    seeds->addWidget(galleryButton(shell, *page));
    page->extras().addLayout(seeds);
    page->form().findChild<QLineEdit*>("pieces")->setPlaceholderText("all of the project's");
    RecipesPanel::of(shell).addStarter(
        "Track", {.id = "trackRecipe.add",
                  .text = "Add a T&rack",
                  .icon = "track",
                  .enabledWhen = [&shell] { return shell.session().committed().grid.plane == Plane::XZ; },
                  .run =
                      [&shell] {
                          const RoadEnd arrow =
                              endAt(trackCursor(shell.session()), shell.session().level().grid);
                          RecipesPanel::of(shell).add({.kind = trackKind, .data = dataToContinueFrom(arrow)});
                      }});
    const auto newLevel = [&shell, page] {
        const Session* session = shell.workspace().current();
        // The new level gets the current level's folder, so that it has the same project's pieces.
        shell.workspace().addLevel({}, "Untitled track", session ? session->folder() : QString());
        page->run("Generate track", {trackKind});
        // Queued, because opening a level first brings the Track panel forward.
        QTimer::singleShot(0, page, [&shell] { RecipesPanel::of(shell).present(); });
    };
    shell.addCommand({.id = "trackRecipe.new",
                      .text = "New Generated T&rack",
                      .menu = "Generate",
                      .needsLevel = false,
                      .run = newLevel});
}

} // namespace levelweft
