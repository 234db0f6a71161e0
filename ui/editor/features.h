#pragma once

#include "ui/shell/shell.h"

namespace levelweft {

/// Every part of the editor. Their order is that of their entries in the menus, the toolbar and the tabs.
const std::vector<Feature>& editorFeatures();

} // namespace levelweft
