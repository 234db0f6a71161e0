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

/// Runs `replace` after copying the file at `path` to a name that ends in ".old". No copy stays if the
/// file's content is unchanged afterwards, or if an earlier copy has that content. `why` begins the note,
/// which goes on ", and is kept as".
Result<QStringList> withBackup(const QString& path, const QString& why,
                               const std::function<Result<QStringList>()>& replace);

/// Runs `write`, which exports a picture, map or scene to `path`, and seals the result. A file there that is
/// no unchanged export is backed up by `withBackup`.
Result<QStringList> withExportBackup(const QString& path, const std::function<Result<QStringList>()>& write);

} // namespace levelweft
