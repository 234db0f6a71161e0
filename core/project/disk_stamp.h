#pragma once

#include <QString>

namespace levelweft {

/// Text that changes whenever the level's file or its recipe file does. Empty when the level's file is gone.
QString diskStamp(const QString& levelPath);

} // namespace levelweft
