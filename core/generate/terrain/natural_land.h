#pragma once

#include "core/base/recent.h"
#include "core/generate/terrain/land/landform.h"
#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/water/rivers.h"
#include "core/model/level.h"

namespace levelweft {

/// The member of a terrain's data that marks it as a step of a drag. Its value is a `NaturalLand::Draft`.
inline const QString draftKey = QStringLiteral("draft");

/// A terrain's land before anything is built on it: generated, eroded, sculpted, and with its natural rivers.
/// Grounds that differ only in their sites, paths, paint or plants share one `NaturalLand`.
class NaturalLand {
public:
    /// The stages that are only approximated on a coarse lattice, so that a preview is ready for the next
    /// frame.
    enum class Draft { Nothing, Rivers, ErosionAndRivers };

    /// Fails when the recipe's data is damaged.
    static Result<std::shared_ptr<const NaturalLand>> of(const RecipeState& state, const Assets& assets);
    /// Returns the stages that a step of a drag must approximate, because their full results are not cached.
    static Draft draftFor(const RecipeState& state, const Assets& assets);

    const Sculpting& sculpting() const { return sculpting_; }
    bool hasRivers() const { return rivers_.has_value(); }

    /// Heights before sculpting and rivers, as fractions of the terrain's height.
    Field unsculptedShares(const Lattice& lattice) const;
    Surfaces surfaces(const Lattice& lattice) const;
    /// Like `surfaces`, but cached, so that a step of dragging a road's handle or a city's slider stays
    /// within its 33 ms.
    Surfaces cachedSurfaces(const Lattice& lattice) const;
    /// Like `Erosion::scree`, but empty if the lattice has no erosion.
    Field scree(const Lattice& lattice) const;

private:
    NaturalLand(const RecipeState& state, std::shared_ptr<const Heightmap> source, Sculpting sculpting,
                const Assets& assets);
    Field sculptedShares(const Lattice& lattice) const;

    Landform landform_;
    float erosionAmount_;
    std::shared_ptr<const Erosion> erosion_;
    Sculpting sculpting_;
    std::optional<Rivers> rivers_;
    /// The cache of `cachedSurfaces`. Its size is counted in samples.
    mutable Recent<Surfaces, 3 << 20> pieces_;
};

/// The samples that a terrain of these values holds, before it is moved.
Lattice extentOf(const Values& values);
/// The number of samples along the side of one terrain tile.
int tileSamplesOf(const Values& values);

} // namespace levelweft
