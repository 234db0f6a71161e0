#include "core/render/relief.h"

#include "core/generate/terrain/land/noise.h"
#include "core/model/ground/field.h"

#include <numbers>

namespace levelweft {
namespace {

/// Red, green and blue, from 0 to 255.
using Channels = std::array<Field, 3>;
using LayerColors = std::array<QRgb, SplatLayerCount>;

constexpr LayerColors temperate = {0xdccb98, 0x58893e, 0x8aa550, 0x7f7b78, 0xf4f7fb};
constexpr LayerColors arid = {0xe3c590, 0xa59d58, 0xd3a468, 0xb45f3a, 0xf6efe4};
constexpr LayerColors distinct = {0xf2d541, 0x1f9a48, 0xa8e05f, 0xc8503c, 0xffffff};

float channelOf(QRgb color, int channel) {
    return static_cast<float>(color >> (16 - 8 * channel) & 0xff);
}

Channels mixed(const Splat& splat, const LayerColors& colors) {
    Channels channels;
    for (int channel = 0; channel < 3; ++channel) {
        const auto part = [&](SplatLayer layer) {
            return splat.weights[layer] * channelOf(colors[layer], channel);
        };
        channels[channel] = part(Sand) + part(Grass) + part(Meadow) + part(Rock) + part(Snow);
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
    const Field dots = rising(speckle, 0.08F, 0.1F);
    for (const Growth& growth : ground.growth(patch)) {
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
    return 1.0F + speckle * 0.12F +
           splat.weights[Rock] * (speckle * 0.12F + strata * (ground.isArid() ? 0.55F : 0.14F));
}

QImage imageOf(const Channels& channels) {
    QImage image(static_cast<int>(channels[0].rows()), static_cast<int>(channels[0].cols()),
                 QImage::Format_RGB32);
    const auto byte = [&](int channel) { return channels[channel].max(0.0F).min(255.0F).cast<int>(); };
    Eigen::Map<Eigen::ArrayXXi>(reinterpret_cast<int*>(image.bits()), image.width(), image.height()) =
        byte(0).shiftLeft<16>() + byte(1).shiftLeft<8>() + byte(2) - 0x1000000;
    return image;
}

QImage slopeImage(const Patch& patch) {
    const Field degrees =
        patch.steepness.max(0.0F).sqrt().min(1.0F).asin() * (180 / std::numbers::pi_v<float>);
    Channels channels;
    channels.fill(Field::Zero(degrees.rows(), degrees.cols()));
    blend(channels, 0x1d4f5c, Field::Ones(degrees.rows(), degrees.cols()));
    blend(channels, 0x5fb86a, rising(degrees, 8, 8));
    blend(channels, 0xf2d541, rising(degrees, 23, 8));
    blend(channels, 0xd6402f, rising(degrees, 40, 10));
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
    const Splat splat = ground.splat(patch);
    Channels channels = mixed(splat, ground.isArid() ? arid : temperate);
    const Field speckle = noiseField({7, 1.7 * patch.lattice.step}, patch.lattice) - 0.5F;
    tintWithPlants(channels, ground, patch, speckle);
    const Field mottling = grain(ground, patch, splat, speckle);
    for (Field& channel : channels) {
        channel *= mottling;
    }
    if (look.lit) {
        light(channels, patch);
    }
    if (ground.seaLevel() && patch.heights.minCoeff() < *ground.seaLevel()) {
        const Field depth = ((*ground.seaLevel() - patch.heights) / (ground.height() * 0.03F)).max(0.0F);
        blend(channels, 0x49c4c0, (depth * 2.0F).min(0.7F));
        blend(channels, 0x123f73, depth / (depth + 1.6F));
        if (look.water) {
            blend(channels, waterColor, (depth * 12.0F).min(0.45F));
        }
    }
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
        return imageOf(mixed(ground.splat(patch), distinct));
    default:
        return groundColors(ground, patch, {.water = true});
    }
}

} // namespace levelweft
