#pragma once

#include <QString>

namespace levelweft {

/// A fingerprint of a file's size and times, which changes whenever the file does. Empty when the file is
/// missing.
QString fileStamp(const QString& path);

/// The combined stamp of a level's file and its recipe file. Empty when the level's file is missing.
QString diskStamp(const QString& levelPath);

} // namespace levelweft
