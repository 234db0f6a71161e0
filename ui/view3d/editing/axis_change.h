#pragma once

#include "ui/session/bulk_edit.h"

#include <Eigen/Core>

namespace levelweft {

/// What one handle of a gizmo does to the selection.
struct AxisChange {
    enum class Kind { Move, Turn, Scale };
    /// The `axis` of a scale in every direction.
    static constexpr int allAxes = 3;

    Kind kind = Kind::Move;
    /// A world axis for a move or a turn, and each object's local axis for a scale.
    int axis = 0;
    /// World units, degrees, or a factor.
    double amount = 0;

    QString verb() const;
    /// Such as "Move X by".
    QString label() const;
    bool changesNothing() const { return amount == (kind == Kind::Scale ? 1 : 0); }

    /// Returns the change to apply to each selected object. Turns are about `pivot`. A scale along one axis
    /// keeps each object's low side in place, so that an object that filled whole cells still does.
    ObjectChange on(const Document& document, const Eigen::Vector3d& pivot) const;
};

/// The point that the selection turns about, chosen so that a quarter turn keeps objects on the grid. The
/// selection must not be empty.
Eigen::Vector3d pivotOfSelection(const Document& document);
/// A matrix whose columns are the directions in which the three numbers of `scale=` stretch the object.
Eigen::Matrix3d scaleAxesOf(const Object& object, const Prefab& prefab);

} // namespace levelweft
