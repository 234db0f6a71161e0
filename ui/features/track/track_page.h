#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// The track recipe's page in the Recipes panel, and the commands that start one.
void addTrackRecipePage(Shell& shell);

} // namespace levelweft
