#include "ui/view3d/editing/axis_change.h"

#include "core/edit/arranging.h"
#include "core/model/meshes/model.h"
#include "core/model/space/rotation.h"

#include <QtMath>

namespace levelweft {
namespace {

/// Rounds the offset to a ten-thousandth, so that a quarter turn leaves no rounding noise in the file. A
/// coordinate that does not change keeps its exact value.
Object shiftedBy(Object object, const Eigen::Vector3d& offset) {
    for (int axis = 0; axis < 3; ++axis) {
        if (const double step = std::round(offset[axis] * 1e4) / 1e4; step != 0) {
            object.position[axis] = typedValue(exactValue(object.position[axis]) + step);
        }
    }
    return object;
}

ObjectChange turning(const Grid& grid, int axis, double degrees, const Eigen::Vector3d& pivot) {
    if (axis == grid.heightAxis()) {
        const QPointF about(pivot.x(), pivot[grid.vAxis()]);
        return [=](const Object& object) {
            return turned(object, grid, about, grid.plane == Plane::XZ ? degrees : -degrees);
        };
    }
    const Eigen::Matrix3d turn =
        Eigen::AngleAxisd(qDegreesToRadians(degrees), Eigen::Vector3d::Unit(axis)).toRotationMatrix();
    return [=](const Object& object) {
        const Eigen::Vector3d arm = toEigen(object.position) - pivot;
        Object result = shiftedBy(object, turn * arm - arm);
        result.rotation = eulerAngles(turn * rotationMatrix(object.rotation));
        return result;
    };
}

ObjectChange scaling(const Document& document, int axis, double factor) {
    // The change runs on several threads, so the prefabs that it needs are looked up beforehand.
    const auto prefabs = std::make_shared<NameTable<Prefab>>();
    for (const ObjectId id : document.selection().ids()) {
        const Name name = document.level().objects[id].prefab;
        prefabs->get(name, [&] { return document.prefab(name); });
    }
    return [=, grid = document.level().grid](Object object) {
        const Vec3 before = object.fields.scale();
        Vec3 scale = before;
        for (int each = 0; each < 3; ++each) {
            if (each == axis || axis == AxisChange::allAxes) {
                scale[each] = typedValue(std::round(exactValue(scale[each]) * factor * 1e4) / 1e4);
            }
        }
        object.fields = object.fields.withScale(scale);
        const Prefab* prefab = prefabs->find(object.prefab);
        // Objects grow upward from their base, so scaling the height needs no shift.
        if (!prefab || axis == AxisChange::allAxes || axis == grid.heightAxis()) {
            return object;
        }
        const Model* model = modelOf(*prefab);
        const double nearSide = model ? model->bounds.min()[axis] : -grid.cellSize / 2;
        return shiftedBy(object,
                         scaleAxesOf(object, *prefab).col(axis) * nearSide * (before[axis] - scale[axis]));
    };
}

} // namespace

QString AxisChange::verb() const {
    return kind == Kind::Move ? "Move" : (kind == Kind::Turn ? "Rotate" : "Scale");
}

QString AxisChange::label() const {
    return verb() + (axis == allAxes ? QString() : QString(' ') + "XYZ"[axis]) + " by";
}

ObjectChange AxisChange::on(const Document& document, const Eigen::Vector3d& pivot) const {
    if (kind == Kind::Move) {
        return [offset = Eigen::Vector3d(Eigen::Vector3d::Unit(axis) * amount)](const Object& object) {
            return shiftedBy(object, offset);
        };
    }
    return kind == Kind::Turn ? turning(document.level().grid, axis, amount, pivot)
                              : scaling(document, axis, amount);
}

Eigen::Vector3d pivotOfSelection(const Document& document) {
    const Level& level = document.level();
    const Grid& grid = level.grid;
    const QPointF middle = quarterTurnPivot(clusterOf(level, document.selection().ids()), grid);
    float lowest = std::numeric_limits<float>::max();
    for (const ObjectId id : document.selection().ids()) {
        lowest = std::min(lowest, grid.heightOf(level.objects[id].position));
    }
    Eigen::Vector3d pivot(middle.x(), 0, 0);
    pivot[grid.vAxis()] = middle.y();
    pivot[grid.heightAxis()] = exactValue(lowest);
    return pivot;
}

Eigen::Matrix3d scaleAxesOf(const Object& object, const Prefab& prefab) {
    // An object without a model looks upright when it has its prefab's tilt, and is scaled along the axes
    // that it appears to have.
    const Vec3 tilt{prefab.model.isEmpty() ? prefab.rotation.x : 0, 0, 0};
    return rotationMatrix(object.rotation) * rotationMatrix(tilt).transpose();
}

} // namespace levelweft
