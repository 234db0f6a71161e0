#pragma once

#include "core/format/format.h"

namespace levelweft {

/// Refuses when `path` is a picture or map that something depends on: the file `options.levelPath` that the
/// level was read from, what that file, the level or the palette uses, or what a level nearby uses. Nearby
/// is in the folder of either path, or anywhere below the palette that applies to either.
Result<> checkNothingDependsOn(const QString& path, const Level& level, const FormatOptions& options);

/// `exportLevel` for commands, which loses nothing. It refuses as `checkNothingDependsOn` does, for the
/// format's side files too, and when the recipe file at `path` is damaged. Another level that it replaces
/// keeps its hand work as `keepingHandWork` says, unless the caller knows it to be its own earlier export,
/// untouched.
Result<QStringList> exportSafely(const Level& level, const QString& path, const FormatOptions& options,
                                 bool replacesOwnExport = false);

} // namespace levelweft
