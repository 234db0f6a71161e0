#include "core/format/terrain/unused_maps.h"

#include "core/base/files.h"
#include "core/generate/terrain/generated_ground.h"

#include <QDirIterator>

namespace levelweft {
namespace {

/// `text` is UTF-8, or UTF-16 in either byte order.
bool mentions(const QByteArray& text, const QString& id) {
    const QByteArray wide = QByteArray(reinterpret_cast<const char*>(id.utf16()), id.size() * 2).chopped(1);
    return text.contains(id.toLatin1()) || text.contains(wide);
}

} // namespace

Result<QStringList> unusedMapFolders(const QString& folder, const Progress& progress) {
    if (!QFileInfo(folder).isDir()) {
        return fail("there is no such folder", folder);
    }
    QStringList unused;
    QStringList levels;
    for (QDirIterator entries(QDir(folder).absolutePath(),
                              QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                              QDirIterator::Subdirectories);
         entries.hasNext() && !progress.cancelled();) {
        const QFileInfo entry = entries.nextFileInfo();
        const QString name = entry.fileName().toLower();
        if (entry.isDir() && GeneratedGround::isMapsFolder(entry.filePath().section('/', -2))) {
            unused += entry.filePath();
        } else if (entry.isFile() && (name.contains(".txt") || name.contains(".tmx"))) {
            levels += entry.filePath();
        }
    }
    for (qsizetype at = 0; at < levels.size() && !unused.isEmpty() && !progress.cancelled(); ++at) {
        const Result<QByteArray> text = readFile(levels[at]);
        if (!text) {
            return fail(text.error());
        }
        unused.removeIf([&](const QString& path) { return mentions(*text, path.section('/', -1)); });
    }
    if (progress.cancelled()) {
        return cancellation();
    }
    unused.sort();
    return unused;
}

} // namespace levelweft
