#pragma once

#include "core/edit/dressing/setup/kit_rules.h"

#include <map>

namespace levelweft {

// First guesses for a kit's setup, which the designer then corrects by eye.

/// A setup with no pieces yet, for the plain prefabs that the level is mostly built of.
KitSetup kitSetupFor(const Level& level, const Palette& palette);

/// Assigns model files to slots by their names. Where several suit one slot, the least nested file with the
/// shortest name wins. Only the slot for houses takes them all.
std::map<KitSlot, QStringList> filesBySlot(QStringList paths, KitSetup::Style style);
/// Streets if any of the files is named for one.
KitSetup::Style styleForFiles(const QStringList& paths);

/// The side of a cell, from the longest of the straight and the filling pieces. Null when there are none.
std::optional<double> gridOfKit(const KitSetup& setup, const Palette& palette);
/// The quarter turns after which the slot's first model best reaches the sides that it should join. For a
/// piece that fills its cell, as a street does, the shape of its edges decides. Stairs are turned to
/// rise toward +Z.
int quartersToFit(const KitSetup& setup, KitSlot slot, const Palette& palette);

} // namespace levelweft
