#pragma once

#include "core/edit/dressing/setup/sheet_rules.h"

class QWidget;

namespace levelweft {

/// Shows a sheet's layout over a sample, and lets the designer choose another or fill in a template. With no
/// layout and no tiles in `setup`, it begins by guessing. A sheet that is `isCut` keeps its tile size. Null
/// when it is cancelled.
std::optional<SheetSetup> askAboutSheet(QWidget* parent, const Palette& project, const SheetSetup& setup,
                                        bool isCut);

} // namespace levelweft
