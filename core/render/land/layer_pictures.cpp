#include "core/render/land/layer_pictures.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/model/ground/field.h"

namespace levelweft {
namespace {

using Grain = GroundLayer::Grain;

constexpr int grainSide = 256;

/// A hash from 0 to 1 for one square of a pattern that repeats after `columns` and `rows`.
float randomAtCell(int column, int row, int columns, int rows, int salt) {
    return static_cast<float>(
               hashOf((column + columns) % columns + 1000 * ((row + rows) % rows) + 1'000'000 * salt) >> 48) /
           65536;
}

/// Smooth noise that repeats, from about -0.5 to 0.5. Its largest blotches are `columns` by `rows` to a
/// picture.
Field blotches(int columns, int rows, float gain) {
    Field sum = Field::Zero(grainSide, grainSide);
    for (float strength = 1; std::max(columns, rows) <= grainSide;
         columns *= 2, rows *= 2, strength *= gain) {
        const Field corners = Field::NullaryExpr(columns + 1, rows + 1, [&](auto column, auto row) {
            return randomAtCell(static_cast<int>(column), static_cast<int>(row), columns, rows, columns) -
                   0.5F;
        });
        // `resampled` needs the same step along both axes, so the noise is first interpolated onto such a
        // lattice.
        const int fine = std::max(columns, rows);
        const Field square = Field::NullaryExpr(fine + 1, fine + 1, [&](auto column, auto row) {
            return interpolated(corners, static_cast<double>(column * columns) / fine,
                                static_cast<double>(row * rows) / fine);
        });
        sum += resampled(square, {0, 0, fine + 1, fine + 1, grainSide / fine}, {0, 0, grainSide, grainSide}) *
               strength;
    }
    return sum;
}

/// Stones that lie side by side, `columns` by `rows` to a picture.
struct Stones {
    Stones(int columns, int rows, const Field& bend) {
        for (int y = 0; y < grainSide; ++y) {
            for (int x = 0; x < grainSide; ++x) {
                const float u = static_cast<float>(x * columns) / grainSide + bend(x, y) + 2;
                const float v = static_cast<float>(y * rows) / grainSide + bend(y, x) + 2;
                std::array nearest = {9.0F, 9.0F};
                for (int side = 0; side < 9; ++side) {
                    const int column = static_cast<int>(u) + side % 3 - 1;
                    const int row = static_cast<int>(v) + side / 3 - 1;
                    const float across =
                        static_cast<float>(column) + randomAtCell(column, row, columns, rows, 1) - u;
                    const float down =
                        static_cast<float>(row) + randomAtCell(column, row, columns, rows, 2) - v;
                    const float distance = std::sqrt(across * across + down * down);
                    if (distance < nearest[0]) {
                        own(x, y) = randomAtCell(column, row, columns, rows, 3);
                    }
                    nearest = {std::min(nearest[0], distance), std::clamp(distance, nearest[0], nearest[1])};
                }
                fromMiddle(x, y) = nearest[0];
                fromJoint(x, y) = nearest[1] - nearest[0];
            }
        }
    }

    /// A number from 0 to 1 for each stone.
    Field own{grainSide, grainSide};
    Field fromMiddle{grainSide, grainSide};
    Field fromJoint{grainSide, grainSide};
};

Field blades() {
    constexpr int count = 9000;
    Field heights = blotches(16, 16, 0.7F) * 0.3F - 0.3F;
    Random random(1);
    for (int blade = 0; blade < count; ++blade) {
        QPointF place(random.below(grainSide) + grainSide, random.below(grainSide) + grainSide);
        const QPointF lean(random.unit() * 2 - 0.8, random.unit() * 2 - 0.8);
        const auto root = static_cast<float>(random.unit() * 0.5 - 0.4);
        for (int along = 0; along < 7; ++along, place += lean) {
            heights(static_cast<int>(place.x()) % grainSide, static_cast<int>(place.y()) % grainSide) =
                root + static_cast<float>(along) * 0.07F;
        }
    }
    return heights + blotches(4, 4, 0.5F) * 0.2F;
}

Field reliefOfGrain(Grain grain) {
    switch (grain) {
    case Grain::Grass:
        return blades();
    case Grain::Rock: {
        const Stones slabs(4, 9, blotches(8, 8, 0.5F) * 0.45F);
        return slabs.own * 0.45F + slabs.fromJoint.min(0.12F) * 3.0F + blotches(8, 32, 0.7F) * 0.3F +
               blotches(16, 16, 0.75F) * 0.15F;
    }
    case Grain::Dirt: {
        const Stones pebbles(26, 26, blotches(32, 32, 0.5F) * 0.25F);
        return ((pebbles.own - 0.45F) * 0.7F - pebbles.fromMiddle).max(0.0F).sqrt() * 0.9F +
               blotches(4, 4, 0.78F) * 0.28F;
    }
    case Grain::Sand:
        return blotches(8, 32, 0.5F) * 0.16F + blotches(128, 128, 1) * 0.09F;
    default:
        return blotches(4, 8, 0.62F) * 0.2F;
    }
}

/// The brightness, with a mean of 128, in red, green and blue, and the height in alpha.
QImage grainPicture(Grain grain) {
    Field heights = reliefOfGrain(grain);
    heights -= heights.mean();
    const float light = grain == Grain::Grass ? 0.05F : 0.7F;
    QImage picture(grainSide, grainSide, QImage::Format_ARGB32);
    const auto byte = [](float value) { return std::clamp(static_cast<int>(128 + value * 128), 0, 255); };
    for (int y = 0; y < grainSide; ++y) {
        for (int x = 0; x < grainSide; ++x) {
            const float facing =
                heights(x, y) - heights((x + 1) % grainSide, (y + grainSide - 1) % grainSide);
            const int gray = byte(heights(x, y) * 0.55F + facing * light);
            picture.setPixel(x, y, qRgba(gray, gray, gray, byte(heights(x, y) * 1.6F)));
        }
    }
    return picture;
}

const QImage& pictureOfGrain(Grain grain) {
    static const std::vector<QImage> pictures = [] {
        std::vector<QImage> made(static_cast<std::size_t>(Grain::Snow) + 1);
        parallelFor(made.size(), [&](std::size_t at) { made[at] = grainPicture(static_cast<Grain>(at)); });
        return made;
    }();
    return pictures[static_cast<std::size_t>(grain)];
}

} // namespace

QImage layerPicture(const GroundLayer& layer, int side) {
    // Smooth scaling would multiply a grain by its alpha.
    const QImage source = layer.texture
                              ? layer.texture->convertToFormat(QImage::Format_RGB32)
                                    .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                              : pictureOfGrain(layer.grain).scaled(side, side);
    QImage picture(side, side, QImage::Format_ARGB32);
    for (int y = 0; y < side; ++y) {
        const auto* from = reinterpret_cast<const QRgb*>(source.constScanLine(y));
        std::transform(from, from + side, reinterpret_cast<QRgb*>(picture.scanLine(y)), [&](QRgb pixel) {
            if (layer.texture) {
                return qRgba(qRed(pixel), qGreen(pixel), qBlue(pixel),
                             std::clamp(128 + qGray(pixel) - qGray(layer.color), 0, 255));
            }
            const auto shaded = [&](int channel) { return std::min(channel * qRed(pixel) / 128, 255); };
            return qRgba(shaded(qRed(layer.color)), shaded(qGreen(layer.color)), shaded(qBlue(layer.color)),
                         qAlpha(pixel));
        });
    }
    return picture;
}

} // namespace levelweft
