#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace levelweft {

/// The example levels, as paths within the examples folder. A subfolder is listed by its first level.
QStringList exampleLevels();

/// What the welcome page calls the example at `path`, such as "Castle".
QString exampleTitle(const QString& path);
/// The built-in picture of the example at `path`. A test keeps these up to date.
QString examplePicturePath(const QString& path);

/// Writes the built-in examples into `folder`. Files that are there already are left as the user made them.
Result<> copyExamples(const QString& folder);

} // namespace levelweft
