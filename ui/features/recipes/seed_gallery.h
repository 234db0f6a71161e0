#pragma once

#include "ui/features/recipes/recipe_page.h"

class QAbstractButton;

namespace levelweft {

// These functions work with the page of any recipe that has a seed.

/// Shows what the page's recipe makes of the level with many seeds, from the easiest to the hardest, and runs
/// the one that the designer clicks.
void showGallery(Shell& shell, RecipePage& page);
QAbstractButton* galleryButton(Shell& shell, RecipePage& page);

void takeNewSeed(RecipePage& page);
QAbstractButton* rerollButton(RecipePage& page);

} // namespace levelweft
