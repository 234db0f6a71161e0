#pragma once

namespace levelweft {

class Shell;

/// Adds the scatter recipe's page to the Recipes panel, and the command that adds one to a level.
void addScatterPage(Shell& shell);

} // namespace levelweft
