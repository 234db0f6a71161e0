#pragma once

#include "core/base/result.h"
#include "core/model/ground/field.h"

#include <QJsonObject>

#include <map>
#include <optional>

namespace levelweft {

/// The designer's changes to the heights. A sculpted sample's height is the generated one times `keep`, plus
/// `lift`, so raised ground rides on whatever is generated under it, and flattened ground stays flat. Heights
/// are fractions of the terrain's height. Painted layers and plants are stored in the same way.
class Sculpting {
public:
    static Result<Sculpting> fromJson(const QJsonObject& json);
    /// Returns one JSON member for each square of samples that was touched, so that edits in different places
    /// merge. Undo steps share the squares that they have in common.
    const QJsonObject& json();

    void applyTo(Field& heights, const Lattice& lattice) const;
    /// Multiplies the heights of a lattice of step 1 by `keep` and adds `lift`, on top of earlier changes.
    void change(const Lattice& lattice, const Field& keep, const Field& lift);
    /// Undoes a fraction `share`, from 0 to 1, of the changes at each sample of a lattice of step 1. `share`
    /// must be 0 on the lattice's edge.
    void restore(const Lattice& lattice, const Field& share);

private:
    static constexpr int side = 32;
    struct Square {
        Field keep = Field::Ones(side, side);
        Field lift = Field::Zero(side, side);
        bool isInJson = false;
    };

    /// By (x, z), in squares.
    std::map<std::pair<std::int64_t, std::int64_t>, Square> squares_;
    QJsonObject json_;
};

} // namespace levelweft
