#include "core/model/meshes/model_file.h"

#include "core/model/meshes/model.h"

#include <QFileInfo>

#include <atomic>
#include <mutex>

namespace levelweft {

struct ModelFile::Shared {
    QString folder;
    std::once_flag reading;
    std::atomic<bool> isRead = false;
    Model model;
};

ModelFile::ModelFile(QString path, QString folder, Fit fit, int version)
    : path_(std::move(path)), fit_(fit), version_(version), shared_(std::make_shared<Shared>()) {
    shared_->folder = std::move(folder);
}

const Model& ModelFile::loaded() const {
    std::call_once(shared_->reading, [this] {
        shared_->model = readModel(path_, shared_->folder, fit_);
        shared_->isRead = true;
    });
    return shared_->model;
}

bool ModelFile::isLoaded() const {
    return shared_ && shared_->isRead;
}

const QStringList& modelExtensions() {
    static const QStringList extensions = {"glb", "gltf", "fbx", "obj"};
    return extensions;
}

bool hasModelExtension(const QString& path) {
    return modelExtensions().contains(QFileInfo(path).suffix().toLower());
}

} // namespace levelweft
