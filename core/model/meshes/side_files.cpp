#include "core/model/meshes/side_files.h"

#include "core/base/files.h"

#include <QDir>
#include <QUrl>

namespace levelweft {

QString projectRootOf(const QString& folder) {
    for (QDir at(folder); !folder.isEmpty() && !at.isRoot();) {
        if (at.exists("project.godot") || (at.exists("Assets") && at.exists("ProjectSettings"))) {
            return at.absolutePath();
        }
        if (!at.cdUp()) {
            break;
        }
    }
    return folder;
}

bool liesWithin(const QString& path, const QString& folder) {
    return !folder.isEmpty() && realPath(path).startsWith(realPath(folder) + '/');
}

ModelSideFiles::ModelSideFiles(const QString& modelPath, const QString& folder)
    : modelFolder_(QFileInfo(modelPath).absolutePath()), project_(projectRootOf(folder)), files_(modelPath) {}

bool ModelSideFiles::isModelOutside() const {
    return !project_.isEmpty() && !liesWithin(files_.first(), project_);
}

QString ModelSideFiles::pathOf(const QString& name) const {
    const QString plain = QString(name).replace('\\', '/');
    const QString path = QDir::cleanPath(QDir(modelFolder_).absoluteFilePath(plain));
    // glTF writes a space as %20.
    return isPresent(path) ? path : QUrl::fromPercentEncoding(path.toUtf8());
}

bool ModelSideFiles::mayRead(const QString& path) const {
    return path == files_.first() || liesWithin(path, project_) ||
           liesWithin(path, projectRootOf(modelFolder_));
}

Result<QString> ModelSideFiles::find(const QString& name) {
    QString path = pathOf(name);
    if (!mayRead(path)) {
        return fail("lies outside the project, so it was not read");
    }
    if (!files_.contains(path)) {
        files_ += path;
    }
    if (!QFileInfo(path).isFile()) {
        return fail("is missing");
    }
    return path;
}

Result<QString> ModelSideFiles::findTexture(const QString& name) {
    const QString last = QString(name).replace('\\', '/').section('/', -1);
    for (const QString& place : {name, last, "Textures/" + last, "textures/" + last, "../Textures/" + last}) {
        if (const QString path = pathOf(place); mayRead(path) && QFileInfo(path).isFile()) {
            return find(place);
        }
    }
    return find(isPresent(pathOf(name)) || mayRead(pathOf(name)) ? name : last);
}

} // namespace levelweft
