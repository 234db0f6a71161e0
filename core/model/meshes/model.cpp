#include "core/model/meshes/model.h"

#include "core/base/words.h"
#include "core/model/level.h"
#include "core/model/palette/palette.h"
#include "core/model/space/rotation.h"

#include <QFileInfo>

namespace levelweft {

const Model* modelOf(const Prefab& prefab) {
    return prefab.model.isEmpty() || prefab.model.loaded().problem ? nullptr : &prefab.model.loaded();
}

Eigen::Matrix3f basisOf(const Object& object) {
    const Eigen::Matrix3d scale = toEigen(object.fields.scale()).asDiagonal();
    return (object.rotation == Vec3() ? scale : Eigen::Matrix3d(rotationMatrix(object.rotation) * scale))
        .cast<float>();
}

Eigen::AlignedBox3f boundsOf(const Model& model, const Object& object) {
    const Eigen::Matrix3f basis = basisOf(object);
    const Eigen::Vector3f center = toEigen(object.position).cast<float>() + basis * model.bounds.center();
    const Eigen::Vector3f half = basis.cwiseAbs() * model.bounds.sizes() / 2;
    return {center - half, center + half};
}

Area footprintOf(const Model& model, const Object& object, const Grid& grid) {
    const Eigen::AlignedBox3f box = boundsOf(model, object);
    return {box.min().x(), box.min()[grid.vAxis()], box.max().x(), box.max()[grid.vAxis()]};
}

QPointF gridFitOffsetOf(const Prefab& prefab, const Object& object, const Grid& grid) {
    // Thin walls and track pieces have their own ways of lying on the grid.
    const Model* model = prefab.role == Role::Barrier || prefab.track.exists() ? nullptr : modelOf(prefab);
    if (!model) {
        return {};
    }
    const Area area = footprintOf(*model, {object.prefab, {}, object.rotation, object.fields}, grid);
    const auto along = [&](double low, double high) {
        const auto isOnLine = [&](double edge) {
            return std::abs(std::remainder(edge / grid.cellSize, 1)) < 0.06;
        };
        const double half = grid.cellSize / 2;
        return high - low > half && isOnLine(low) && isOnLine(high) ? (low > -half ? -half : half) : 0;
    };
    return {along(area.left, area.right), along(area.bottom, area.top)};
}

QStringList modelWarnings(const Prefab& prefab) {
    if (prefab.model.isEmpty()) {
        return {};
    }
    const Model& model = prefab.model.loaded();
    QStringList complaints =
        model.problem ? QStringList("it cannot be shown, because " + model.problem->cause) : model.warnings;
    for (QString& complaint : complaints) {
        complaint = QString("the model %1 of %2: %3")
                        .arg(QFileInfo(prefab.model.path()).fileName(), prefab.name.text(), complaint);
    }
    return complaints;
}

QStringList modelNotes(const Level& level, const Palette& palette) {
    QStringList notes;
    if (std::ranges::all_of(palette.prefabs, &ModelFile::isEmpty, &Prefab::model)) {
        return notes;
    }
    for (const auto& [name, count] : prefabCounts(level)) {
        for (const QString& complaint : modelWarnings(palette.describe(name))) {
            notes += capitalized(complaint) + '.';
        }
    }
    return notes;
}

} // namespace levelweft
