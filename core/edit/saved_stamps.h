#pragma once

#include "core/base/result.h"
#include "core/model/palette/palette.h"
#include "core/model/space/grid.h"

namespace levelweft {

/// The stamps that the project has saved, in the member "stamps" of its palette.
QStringList stampNames(const Palette& palette);

/// The stamp laid out for `grid`. One that was saved on the other plane is refused.
Result<Objects> savedStamp(const Palette& palette, const QString& name, const Grid& grid);

/// Replaces the stamp of that name, or adds one.
void saveStamp(Palette& palette, const QString& name, const Objects& stamp, const Grid& grid);
void removeStamp(Palette& palette, const QString& name);
void renameInStamps(Palette& palette, Name from, Name to);
/// Copies the stamps of `other` into `palette`, except those whose names are taken.
void copyMissingStamps(Palette& palette, const Palette& other);

} // namespace levelweft
