#include "core/render/land/relief.h"

#include "core/generate/terrain/land/noise.h"
#include "core/model/ground/field.h"

#include <numbers>

namespace levelweft {
namespace {

/// Red, green and blue, from 0 to 255.
using Channels = std::array<Field, 3>;

/// Contrasting colors that tell the layers apart in `Relief::Splat`.
constexpr std::array<QRgb, mostGroundLayers> distinct = {
    0xf2d541, 0x1f9a48, 0xa8e05f, 0xc8503c, 0xffffff, 0x7a4a21, 0x3f6fd8, 0xd85fc4,
    0x35cfd0, 0xf08a24, 0x6b3fa8, 0x202020, 0xf5b3b8, 0x0d5560, 0x8f8f8f, 0x7d0f2e};

float channelOf(QRgb color, int channel) {
    return static_cast<float>(color >> (16 - 8 * channel) & 0xff);
}

Channels mixed(const Splat& splat, const std::function<QRgb(std::size_t layer)>& colorOf) {
    Channels channels;
    for (int channel = 0; channel < 3; ++channel) {
        channels[channel] = splat.weights[0] * channelOf(colorOf(0), channel);
        for (std::size_t layer = 1; layer < splat.weights.size(); ++layer) {
            channels[channel] += splat.weights[layer] * channelOf(colorOf(layer), channel);
        }
    }
    return channels;
}

void blend(Channels& channels, QRgb color, const Field& share) {
    for (int channel = 0; channel < 3; ++channel) {
        channels[channel] += (channelOf(color, channel) - channels[channel]) * share;
    }
}

void light(Channels& channels, const Patch& patch) {
    const Field facing = ((towardSun[1] - patch.riseX * towardSun[0] - patch.riseZ * towardSun[2]) *
                          (1.0F - patch.steepness).sqrt())
                             .max(0.0F);
    for (int channel = 0; channel < 3; ++channel) {
        channels[channel] *= skyLight[channel] + facing * sunLight[channel];
    }
}

/// Shades the ground under woods, and dots it with the colors of what grows there, so that plants show from
/// farther off than they are drawn.
void tintWithPlants(Channels& channels, const Ground& ground, const Patch& patch, const Field& speckle) {
    const Field dots = smoothStep(speckle, 0.08F, 0.1F);
    for (const PlantDensity& growth : ground.growth(patch)) {
        if (growth.isTree) {
            blend(channels, 0x24502c, (growth.density * 12.0F).min(0.45F));
        } else if (const Prefab* prefab = Palette::builtIn().find(growth.prefab)) {
            blend(channels, prefab->color(), growth.density * dots * 0.5F);
        }
    }
}

/// Mottles the ground, and gives rock its strata.
Field grain(const Ground& ground, const Patch& patch, const Splat& splat, const Field& speckle) {
    const Field beds = patch.heights * (19 / ground.height()) + speckle * 0.3F;
    const Field strata = (beds - beds.floor() - 0.5F).abs() - 0.25F;
    Field mottling = 1.0F + speckle * 0.12F;
    for (std::size_t layer = 0; layer < splat.weights.size(); ++layer) {
        if (ground.layers()[layer].grain == GroundLayer::Grain::Rock) {
            mottling += splat.weights[layer] * (speckle * 0.12F + strata * (ground.isArid() ? 0.55F : 0.14F));
        }
    }
    return mottling;
}

/// Shows the ground as it looks from above through the sea, rivers and lakes.
void tintWithWater(Channels& channels, const Ground& ground, const Patch& patch, GroundLook look) {
    if (patch.water.size() == 0 && patch.heights.minCoeff() >= ground.seaLevel().value_or(noWater)) {
        return;
    }
    Field depth = ground.waterDepths(patch) / (ground.height() * 0.03F);
    if (patch.water.size() > 0) {
        // A brook is so shallow that it would hardly show.
        depth += smoothStep(patch.water - patch.heights, 0.12F, 0.12F) * 0.35F;
    }
    blend(channels, 0x49c4c0, (depth * 2.0F).min(0.7F));
    blend(channels, 0x123f73, depth / (depth + 1.6F));
    if (look.water) {
        blend(channels, waterColor, (depth * 12.0F).min(0.45F));
    }
}

QImage imageOf(const Channels& channels) {
    QImage image(static_cast<int>(channels[0].rows()), static_cast<int>(channels[0].cols()),
                 QImage::Format_RGB32);
    const auto byte = [&](int channel) { return channels[channel].max(0.0F).min(255.0F).cast<int>(); };
    Eigen::Map<Eigen::ArrayXXi>(reinterpret_cast<int*>(image.bits()), image.width(), image.height()) =
        byte(0) * 0x10000 + byte(1) * 0x100 + byte(2) - 0x1000000;
    return image;
}

QImage slopeImage(const Patch& patch) {
    const Field degrees =
        patch.steepness.max(0.0F).sqrt().min(1.0F).asin() * (180 / std::numbers::pi_v<float>);
    Channels channels;
    channels.fill(Field::Zero(degrees.rows(), degrees.cols()));
    blend(channels, 0x1d4f5c, Field::Ones(degrees.rows(), degrees.cols()));
    blend(channels, 0x5fb86a, smoothStep(degrees, 8, 8));
    blend(channels, 0xf2d541, smoothStep(degrees, 23, 8));
    blend(channels, 0xd6402f, smoothStep(degrees, 40, 10));
    return imageOf(channels);
}

} // namespace

const QStringList& reliefNames() {
    static const QStringList names = {"shaded", "height", "slope", "splat"};
    return names;
}

Relief reliefOf(const Level& level) {
    const qsizetype index = reliefNames().indexOf(level.sections["relief"]["show"].toString());
    return static_cast<Relief>(std::max<qsizetype>(index, 0));
}

void setRelief(Level& level, Relief relief) {
    level.sections.remove("relief");
    if (relief != Relief::Shaded) {
        level.sections["relief"] = QJsonObject{{"show", reliefNames()[static_cast<int>(relief)]}};
    }
}

QImage groundColors(const Ground& ground, const Patch& patch, GroundLook look) {
    return groundColors(ground, patch, ground.splat(patch), look);
}

QImage groundColors(const Ground& ground, const Patch& patch, const Splat& splat, GroundLook look) {
    Channels channels = mixed(splat, [&](std::size_t layer) { return ground.layers()[layer].color; });
    const Field speckle = noiseField({7, 1.7 * patch.lattice.step}, patch.lattice) - 0.5F;
    tintWithPlants(channels, ground, patch, speckle);
    Field mottling = grain(ground, patch, splat, speckle);
    if (!look.mottlesCliffs) {
        mottling += (1.0F - mottling) * (patch.steepness * 3.0F - 0.3F).max(0.0F).min(1.0F);
    }
    for (Field& channel : channels) {
        channel *= mottling;
    }
    if (look.lit) {
        light(channels, patch);
    }
    tintWithWater(channels, ground, patch, look);
    return imageOf(channels);
}

QImage reliefImage(const Ground& ground, const Patch& patch, Relief relief) {
    switch (relief) {
    case Relief::Height: {
        const Field gray = (patch.heights - ground.base()) * (255 / ground.height());
        return imageOf({gray, gray, gray});
    }
    case Relief::Slope:
        return slopeImage(patch);
    case Relief::Splat:
        return imageOf(mixed(ground.splat(patch), [](std::size_t layer) { return distinct[layer]; }));
    default:
        return groundColors(ground, patch, {.water = true});
    }
}

} // namespace levelweft
