#pragma once

#include "core/generate/terrain/land/bands.h"
#include "core/generate/terrain/land/noise.h"
#include "core/generate/terrain/lists/entry_list.h"
#include "core/generate/terrain/sculpt/paint.h"

namespace levelweft {

/// Decides which of a terrain's layers cover the ground where: by the bands, by each layer's own rule, and by
/// the designer's paint.
class LayerCover {
public:
    /// `layers` are the entries of `layerList`.
    LayerCover(const Values& values, const ListEntries& layers, Paint paint);

    /// Returns the weight of each layer at each sample. `scree` may be empty.
    Splat splat(const Patch& patch, const Field& scree) const;
    bool isPainted() const { return !painted_.empty(); }
    /// Reduces `open`, the room for plants, where a bare layer is painted.
    void clear(Field& open, const Lattice& lattice) const;

private:
    /// Where a layer appears without being painted. Heights are in world units.
    struct Rule {
        std::size_t layer;
        Noise patches;
        float share;
        float low;
        float high;
        float leastSteepness;
        float mostSteepness;
    };

    struct Painted {
        std::size_t layer;
        bool isBare;
        Sculpting paint;

        Field shares(const Lattice& lattice) const;
    };

    /// Maps the weights of the standard layers onto the terrain's own list of layers.
    Splat mapToOwnLayers(Splat standard) const;
    Field sharesBy(const Rule& rule, const Patch& patch) const;

    Bands bands_;
    std::size_t count_;
    /// The index of each standard layer in the terrain's list. A removed layer maps to the grass, or else to
    /// the first layer.
    std::array<std::size_t, SplatLayerCount> standardIndexes_{};
    float heightBlend_;
    float spacing_;
    std::vector<Rule> rules_;
    std::vector<Painted> painted_;
};

} // namespace levelweft
