#pragma once

#include <QString>

namespace levelweft {

// A seal is a checksum at the end of an exported file: a comment in XML, and a text chunk in a PNG. It
// travels with the file, so any checkout can tell an export from somebody's work.

/// Adds a seal to a .tmx, .svg or .png file that has just been written. If that fails, the file stays as it
/// is.
void sealExport(const QString& path);

/// Whether Levelweft wrote the file and nobody has changed it since. A .glb file has no seal, but names the
/// program that last wrote it.
bool isUnchangedExport(const QString& path);

/// Like `haveSameBytes`, apart from the files' seals. The extension of `path` says what kind both are.
bool haveSameContent(const QString& path, const QString& otherPath);

} // namespace levelweft
