#pragma once

#include <QString>

namespace levelweft {

/// Text that changes whenever the file does. Empty when it is gone.
QString fileStamp(const QString& path);

/// The same for a level's file and its recipe file. Empty when the level's file is gone.
QString diskStamp(const QString& levelPath);

} // namespace levelweft
