#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>

namespace levelweft {

/// Runs `replace`, which writes over the file at `path` and returns notes. If that is level text with
/// anything that a recipe's settings could not make again, it and its recipe file are first copied to names
/// that end in ".old". The copies go again if `replace` leaves both files as they were.
Result<QStringList> keepingHandWork(const QString& path, const std::function<Result<QStringList>()>& replace);

} // namespace levelweft
