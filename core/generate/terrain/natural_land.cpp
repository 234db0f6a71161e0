#include "core/generate/terrain/natural_land.h"

#include "core/base/packed_text.h"
#include "core/generate/terrain/terrain_parameters.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

#include <bit>

namespace levelweft {
namespace {

using Draft = NaturalLand::Draft;

/// These are cached because every step of a slider asks for the same ones.
struct RecentSources : Recent<Heightmap, 1> {};
struct RecentErosions : Recent<Erosion, 2> {};
struct DraftedErosions : Recent<Erosion, 1> {};
struct RecentLands : Recent<NaturalLand, 3> {};

Draft draftIn(const RecipeState& state) {
    return static_cast<Draft>(std::clamp(state.data[draftKey].toInt(), 0, 2));
}

/// Reads the erosion or rivers setting. It counts as 0 in the profile style, which shows only the edge of the
/// area, where water changes nothing.
double waterSetting(const Values& values, const QString& name) {
    return values.text("style") == "profile" ? 0 : values.number(name);
}

/// A cache key for the land before erosion, and so also for the erosion that is computed from it.
QString landformKeyOf(const RecipeState& state) {
    QJsonArray all = {state.data["source"]["checksum"], state.grid.cellSize};
    for (const Parameter& parameter : terrainParameters()) {
        if (shapesLandform(parameter)) {
            all += state.values.json()[parameter.name];
        }
    }
    return QJsonDocument(all).toJson(QJsonDocument::Compact);
}

QString landKeyOf(const RecipeState& state, Draft draft) {
    const QJsonArray all = {landformKeyOf(state), state.values.number("erosion"),
                            state.values.number("rivers"), static_cast<int>(draft),
                            withPlainTexts(state.data["sculpted"])};
    return QCryptographicHash::hash(QJsonDocument(all).toJson(QJsonDocument::Compact),
                                    QCryptographicHash::Sha1)
        .toHex();
}

std::shared_ptr<const Heightmap> sourceOf(const RecipeState& state, const Assets& assets) {
    const QJsonObject packed = state.data["source"].toObject();
    auto& recent = assets.part<RecentSources>();
    const auto known = recent.find(packed["checksum"].toString());
    return known ? known : recent.keep(packed["checksum"].toString(), unpackedHeightmap(packed));
}

template <class Cache>
std::shared_ptr<const Erosion> erosionIn(Cache& cache, const QString& key, const Catchment& land,
                                         bool isDraft) {
    const auto known = cache.find(key);
    return known ? known : cache.keep(key, std::make_shared<const Erosion>(land, isDraft));
}

} // namespace

int tileSamplesOf(const Values& values) {
    const auto size = static_cast<unsigned>(values.integer("size"));
    return static_cast<int>(values.text("style") == "heightmap" ? std::bit_ceil(std::max(size - 1, 32U)) + 1
                                                                : size);
}

/// Heightmap tiles share their edge samples; blocks do not.
Lattice extentOf(const Values& values) {
    const int shared = values.text("style") == "heightmap" ? 1 : 0;
    const QSize size = values.size("tiles") * (tileSamplesOf(values) - shared) + QSize(shared, shared);
    return {values.point("origin").x(), values.point("origin").y(), size.width(), size.height()};
}

Result<std::shared_ptr<const NaturalLand>> NaturalLand::of(const RecipeState& state, const Assets& assets) {
    const QString key = landKeyOf(state, draftIn(state));
    auto& recent = assets.part<RecentLands>();
    if (auto known = recent.find(key)) {
        return known;
    }
    auto source = sourceOf(state, assets);
    if (!source && state.data.contains("source")) {
        return fail("the copy of the heightmap in the recipe file is damaged");
    }
    return Sculpting::fromJson(state.data["sculpted"].toObject()).map([&](Sculpting sculpting) {
        return recent.keep(key, std::shared_ptr<const NaturalLand>(
                                    new NaturalLand(state, std::move(source), std::move(sculpting), assets)));
    });
}

Draft NaturalLand::draftFor(const RecipeState& state, const Assets& assets) {
    const bool erodes = waterSetting(state.values, "erosion") > 0;
    const bool hasRivers = waterSetting(state.values, "rivers") > 0;
    if ((!erodes && !hasRivers) || assets.part<RecentLands>().find(landKeyOf(state, Draft::Nothing))) {
        return Draft::Nothing;
    }
    if (erodes && !assets.part<RecentErosions>().find(landformKeyOf(state))) {
        return Draft::ErosionAndRivers;
    }
    return hasRivers ? Draft::Rivers : Draft::Nothing;
}

NaturalLand::NaturalLand(const RecipeState& state, std::shared_ptr<const Heightmap> source,
                         Sculpting sculpting, const Assets& assets)
    : landform_(state.values, std::move(source), extentOf(state.values)),
      erosionAmount_(static_cast<float>(waterSetting(state.values, "erosion"))),
      sculpting_(std::move(sculpting)) {
    const Values& values = state.values;
    Catchment land{extentOf(values), [&](const Lattice& lattice) { return landform_.shares(lattice); },
                   static_cast<float>(values.number("height") / state.grid.cellSize),
                   static_cast<float>(values.number("sea-level"))};
    if (erosionAmount_ > 0) {
        const QString key = landformKeyOf(state);
        erosion_ = draftIn(state) == Draft::ErosionAndRivers
                       ? erosionIn(assets.part<DraftedErosions>(), key, land, true)
                       : erosionIn(assets.part<RecentErosions>(), key, land, false);
    }
    if (const auto count = static_cast<int>(waterSetting(values, "rivers")); count > 0) {
        land.shares = [&](const Lattice& lattice) { return sculptedShares(lattice); };
        rivers_.emplace(land, count, draftIn(state) != Draft::Nothing);
    }
}

Field NaturalLand::unsculptedShares(const Lattice& lattice) const {
    Field heights = landform_.shares(lattice);
    if (erosion_) {
        erosion_->applyTo(heights, lattice, erosionAmount_);
    }
    return heights;
}

Field NaturalLand::sculptedShares(const Lattice& lattice) const {
    Field heights = unsculptedShares(lattice);
    sculpting_.applyTo(heights, lattice);
    heights = heights.max(0.0F).min(1.0F);
    return heights;
}

Surfaces NaturalLand::surfaces(const Lattice& lattice) const {
    Surfaces surfaces{sculptedShares(lattice)};
    if (rivers_) {
        rivers_->build(surfaces, lattice);
    }
    return surfaces;
}

Surfaces NaturalLand::cachedSurfaces(const Lattice& lattice) const {
    constexpr qsizetype fewestSamples = 1000;
    constexpr qsizetype mostSamples = 1 << 16;
    const qsizetype samples = qsizetype{lattice.width} * lattice.depth;
    if (samples < fewestSamples || samples > mostSamples) {
        return surfaces(lattice);
    }
    const QString key = textOf(lattice);
    const std::shared_ptr<const Surfaces> known = pieces_.find(key);
    return known ? *known : *pieces_.keep(key, std::make_shared<Surfaces>(surfaces(lattice)), samples);
}

Field NaturalLand::scree(const Lattice& lattice) const {
    return erosion_ && erosion_->touches(lattice) ? Field(erosion_->scree(lattice) * erosionAmount_)
                                                  : Field();
}

} // namespace levelweft
