#pragma once

#include "core/base/recent.h"
#include "core/generate/terrain/land/landform.h"
#include "core/generate/terrain/sculpt/sculpting.h"
#include "core/generate/terrain/water/rivers.h"
#include "core/model/level.h"

namespace levelweft {

/// The member of a terrain's data that marks it as a step of a drag. Its value is a `NaturalLand::Draft`.
inline const QString draftKey = QStringLiteral("draft");

/// A terrain's land before anything is built on it: generated, eroded, sculpted, and with its wild rivers.
/// The grounds that differ only in their sites, paths, paint or plants share one.
class NaturalLand {
public:
    /// What is worked out on a coarse lattice, so as to be ready for the next frame.
    enum class Draft { Nothing, Rivers, ErosionAndRivers };

    /// Fails when the recipe's data is damaged.
    static Result<std::shared_ptr<const NaturalLand>> of(const RecipeState& state, const Assets& assets);
    /// What a step of a drag has to draft, because it has not been worked out yet.
    static Draft draftFor(const RecipeState& state, const Assets& assets);

    const Sculpting& sculpting() const { return sculpting_; }
    bool hasRivers() const { return rivers_.has_value(); }

    Field unsculptedShares(const Lattice& lattice) const;
    Surfaces surfaces(const Lattice& lattice) const;
    /// The same, kept for the next time, so that a step of a road's handle or a city's slider stays within
    /// its 33 ms.
    Surfaces rememberedSurfaces(const Lattice& lattice) const;
    /// As `Erosion::scree`. Empty when there is none.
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
    /// The cost is in samples.
    mutable Recent<Surfaces, 3 << 20> pieces_;
};

/// The samples that a terrain of these values holds, before it is moved.
Lattice extentOf(const Values& values);
/// Along the side of one of its tiles.
int tileSamplesOf(const Values& values);

} // namespace levelweft
