#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <functional>

class QIODevice;

namespace levelweft {

/// The file's bytes. One larger than `limit` is refused before it is read.
Result<QByteArray> readFile(const QString& path, qint64 limit = qint64{1} << 30);
/// Streams the file instead of loading it. `read` is given a device that can seek, and need not check it for
/// errors.
Result<> readFile(const QString& path, qint64 limit, const std::function<void(QIODevice&)>& read);

/// Replaces the file with what `write` puts in the device, or fails and leaves it as it was. Permissions are
/// kept and a symbolic link is followed. `write` need not check the device for errors.
Result<> writeFile(const QString& path, const std::function<Result<>(QIODevice&)>& write);
Result<> writeFile(const QString& path, const QByteArray& bytes);

void writeBytes(QIODevice& device, std::string_view bytes);

/// Where `path` really is: absolute, with its symbolic links followed, also if there is no file there yet.
QString realPath(const QString& path);
/// Whether the name is taken, even if only by a broken symbolic link.
bool isPresent(const QString& path);

/// Returns false if either file cannot be read.
bool haveSameBytes(const QString& path, const QString& otherPath);
/// A quick look at a file's bytes, which spares reading most levels in full: false when it is certain that
/// the file holds none of `words`.
bool fileMayContain(const QString& path, std::initializer_list<std::string_view> words);

/// The ending for backups of `paths`: the first of ".old", ".2.old" and so on that none of them has yet.
QString asideEnding(const QStringList& paths);
/// The paths without their folders.
QStringList fileNames(QStringList paths);

/// `path` with its last extension replaced: ("a/Level1.txt", "weft") gives "a/Level1.weft".
QString withExtension(const QString& path, const QString& extension);

} // namespace levelweft
