#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/model/palette/palette.h"

#include <functional>

namespace levelweft {

/// Runs `write`, which saves `edited` over the file at `path` that `stored` was read from. If that loses
/// lines of art which may have been changed in a text editor, the file is backed up by `withBackup`.
Result<QStringList> withTypedArtBackup(const QString& path, const Level& stored, const Level& edited,
                                       const Palette& palette,
                                       const std::function<Result<QStringList>()>& write);

} // namespace levelweft
