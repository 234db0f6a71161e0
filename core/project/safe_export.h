#pragma once

#include "core/format/format.h"

namespace levelweft {

/// Fails when overwriting `path` would destroy a file that something depends on: the file `options.levelPath`
/// that the level was read from, a file used by that one, by the level or by the palette, or a file used by a
/// nearby level. A level is nearby if it is in the folder of either path, or anywhere below the palette that
/// applies to either.
Result<> checkNothingDependsOn(const QString& path, const Level& level, const FormatOptions& options);

/// The form of `exportLevel` that commands use, which never destroys work. It fails where
/// `checkNothingDependsOn` fails for `path` or for the format's side files, and when the recipe file beside
/// `path` is damaged. Another level at `path` is backed up by `withHandEditBackup`, unless
/// `replacesOwnExport` says that it is the caller's own earlier export, unchanged. Any other kind of file is
/// backed up by `withExportBackup`.
Result<QStringList> exportSafely(const Level& level, const QString& path, const FormatOptions& options,
                                 bool replacesOwnExport = false);

} // namespace levelweft
