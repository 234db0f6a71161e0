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
    /// The world's for a move or a turn, and each object's own for a scale.
    int axis = 0;
    /// World units, degrees, or a factor.
    double amount = 0;

    QString verb() const;
    /// Such as "Move X by".
    QString label() const;
    bool changesNothing() const { return amount == (kind == Kind::Scale ? 1 : 0); }

    /// Turns are about `pivot`. A scale along one axis leaves each object's near side where it is, so that
    /// one that filled whole cells still does.
    ObjectChange on(const Document& document, const Eigen::Vector3d& pivot) const;
};

/// The point that the selection turns about, which a quarter turn keeps on the grid. It must not be empty.
Eigen::Vector3d pivotOfSelection(const Document& document);
/// Its columns are the directions in which the three numbers of `scale=` stretch the object.
Eigen::Matrix3d scaleAxesOf(const Object& object, const Prefab& prefab);

} // namespace levelweft
