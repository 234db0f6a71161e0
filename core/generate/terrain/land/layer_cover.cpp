#include "core/generate/terrain/land/layer_cover.h"

#include "core/base/random.h"
#include "core/generate/terrain/lists/terrain_lists.h"

namespace levelweft {

LayerCover::LayerCover(const Values& values, const ListEntries& layers, Paint paint)
    : bands_(values), count_(layers.size()),
      heightBlend_(static_cast<float>((values.number("band-blend") + 0.01) * values.number("height") / 10)),
      spacing_(static_cast<float>(values.number("spacing"))) {
    for (int standard = 0; standard < SplatLayerCount; ++standard) {
        const int own = indexOfEntry(layers, standardLayerNames()[standard]);
        standardIndexes_[standard] =
            own >= 0 ? own : std::max(indexOfEntry(layers, standardLayerNames()[Grass]), 0);
    }
    for (std::size_t at = 0; at < layers.size(); ++at) {
        const Values& layer = layers[at];
        // A limit at the end of its range is no limit.
        const auto height = [&](const QString& name) {
            const double share = layer.number(name);
            return static_cast<float>((share == 0 ? -1 : (share == 1 ? 2 : share)) * values.number("height"));
        };
        const auto steepness = [&](const QString& name) {
            const double degrees = layer.number(name);
            return degrees == 0 ? -1 : (degrees == 90 ? 2 : steepnessOf(degrees));
        };
        if (layer.number("cover") > 0) {
            rules_.push_back(
                {at,
                 {hashOf(values.integer("seed"), hashOfName(layer.text("name"))), 60, 4, 2.2, 0.55},
                 static_cast<float>(layer.number("cover")),
                 height("low"),
                 height("high"),
                 steepness("min-slope"),
                 steepness("max-slope")});
        }
        if (const auto painted = paint.find(layer.text("name")); painted != paint.end()) {
            painted_.push_back({at, layer.flag("bare"), std::move(painted->second)});
        }
    }
}

Field LayerCover::Painted::shares(const Lattice& lattice) const {
    Field shares = Field::Zero(lattice.width, lattice.depth);
    paint.applyTo(shares, lattice);
    return shares.max(0.0F).min(1.0F);
}

Splat LayerCover::mapToOwnLayers(Splat standard) const {
    const Eigen::Index width = standard.weights.front().rows();
    const Eigen::Index depth = standard.weights.front().cols();
    Splat splat{std::vector<Field>(count_)};
    for (int layer = 0; layer < SplatLayerCount; ++layer) {
        if (Field& weights = splat.weights[standardIndexes_[layer]]; weights.size() == 0) {
            weights = std::move(standard.weights[layer]);
        } else {
            weights += standard.weights[layer];
        }
    }
    for (Field& weights : splat.weights) {
        if (weights.size() == 0) {
            weights.setZero(width, depth);
        }
    }
    return splat;
}

Field LayerCover::sharesBy(const Rule& rule, const Patch& patch) const {
    const Field noise = noiseField(rule.patches, patch.lattice).max(0.0F).min(1.0F);
    return smoothStep(noise, 1.06F - rule.share * 1.12F, 0.05F) *
           smoothStep(patch.heights, rule.low, heightBlend_) *
           (1.0F - smoothStep(patch.heights, rule.high, heightBlend_)) *
           smoothStep(patch.steepness, rule.leastSteepness, 0.02F) *
           (1.0F - smoothStep(patch.steepness, rule.mostSteepness, 0.02F));
}

Splat LayerCover::splat(const Patch& patch, const Field& scree) const {
    Splat standard = bands_.splat(patch);
    if (scree.size() > 0) {
        standard.cover(Rock, scree * (1.0F - standard.weights[Snow]) * 0.85F);
    }
    if (patch.water.size() > 0) {
        standard.cover(Sand, smoothStep(patch.water - patch.heights, -0.2F * spacing_, 0.2F * spacing_) *
                                 (1.0F - standard.weights[Rock]));
    }
    Splat splat = mapToOwnLayers(std::move(standard));
    for (const Rule& rule : rules_) {
        splat.cover(rule.layer, sharesBy(rule, patch));
    }
    // Painted layers do not cover each other: their weights add up, and the unpainted weights share what is
    // left.
    std::vector<Field> shares;
    shares.reserve(painted_.size());
    Field total = painted_.empty() ? Field() : Field::Zero(patch.lattice.width, patch.lattice.depth);
    for (const Painted& painted : painted_) {
        total += shares.emplace_back(painted.shares(patch.lattice).min(1.0F - total));
    }
    for (std::size_t layer = 0; layer < count_ && !painted_.empty(); ++layer) {
        splat.weights[layer] *= (1.0F - total).max(0.0F);
    }
    for (std::size_t at = 0; at < painted_.size(); ++at) {
        splat.weights[painted_[at].layer] += shares[at];
    }
    return splat;
}

void LayerCover::clear(Field& open, const Lattice& lattice) const {
    for (const Painted& painted : painted_) {
        if (painted.isBare) {
            open *= 1.0F - smoothStep(painted.shares(lattice), 0.4F, 0.2F);
        }
    }
}

} // namespace levelweft
