#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>

namespace levelweft {

/// Runs `replace`, which overwrites the file at `path` and returns notes. If that file is a level with
/// anything that its recipe's settings could not generate again, it and its recipe file are first copied to
/// names that end in ".old". The copies are deleted if `replace` leaves both files unchanged.
Result<QStringList> withHandEditBackup(const QString& path,
                                       const std::function<Result<QStringList>()>& replace);

} // namespace levelweft
