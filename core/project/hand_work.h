#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>

namespace levelweft {

/// Runs `replace`, which writes over the level at `path` and returns notes. If that level holds objects that
/// no recipe could make again, it and its recipe file are first copied to names that end in ".old".
Result<QStringList> keepingHandWork(const QString& path, const std::function<Result<QStringList>()>& replace);

} // namespace levelweft
