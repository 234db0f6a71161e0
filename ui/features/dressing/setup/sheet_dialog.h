#pragma once

#include "core/edit/dressing/setup/sheet_rules.h"

class QWidget;

namespace levelweft {

/// Previews a sheet's layout on a sample, and lets the designer choose another layout or fill in a template.
/// If `setup` has no layout and no tiles, the layout is guessed. `isCut` means that the sheet is already cut
/// into tiles, whose size then cannot be changed. Null when it is cancelled.
std::optional<SheetSetup> askAboutSheet(QWidget* parent, const Palette& project, const SheetSetup& setup,
                                        bool isCut);

} // namespace levelweft
