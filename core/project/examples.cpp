#include "core/project/examples.h"

#include "core/base/files.h"
#include "core/project/level_folder.h"

#include <QDirIterator>

namespace levelweft {
namespace {

const QString examplesRoot = ":/examples";

} // namespace

QStringList exampleLevels() {
    QStringList names;
    QString lastFolder;
    for (const QString& path : levelsIn(examplesRoot, true)) {
        const QString folder = QFileInfo(path).path();
        if (std::exchange(lastFolder, folder) != folder || folder == examplesRoot) {
            names += QDir(examplesRoot).relativeFilePath(path);
        }
    }
    return names;
}

QString exampleTitle(const QString& path) {
    return path.section('/', 0, 0).section('.', 0, 0);
}

QString examplePicturePath(const QString& path) {
    return ":/example-pictures/" + exampleTitle(path) + ".jpg";
}

Result<> copyExamples(const QString& folder) {
    for (QDirIterator files(examplesRoot, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString source = files.next();
        const QFileInfo target(QDir(folder), QDir(examplesRoot).relativeFilePath(source));
        if (target.exists()) {
            continue;
        }
        QDir().mkpath(target.path());
        if (Result<> copied = readFile(source).and_then(
                [&](const QByteArray& bytes) { return writeFile(target.filePath(), bytes); });
            !copied) {
            return copied;
        }
    }
    return {};
}

} // namespace levelweft
