#include "core/sketch/photograph.h"

#include "core/base/words.h"

#include <array>

namespace levelweft {
namespace {

struct Tones {
    /// Opaque pixels by brightness.
    std::array<qint64, 64> counts{};
    qint64 all = 0;
    /// The pixels that differ only slightly from their left neighbor.
    qint64 shaded = 0;
};

Tones tonesOf(const QImage& image) {
    constexpr int smallStep = 32;
    Tones tones;
    for (int y = 0; y < image.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int x = 1; x < image.width(); ++x) {
            if (isOpaque(line[x])) {
                const int step = channelDistance(line[x], line[x - 1]);
                ++tones.all;
                ++tones.counts[qGray(line[x]) / 4];
                tones.shaded += step > 0 && step <= smallStep ? 1 : 0;
            }
        }
    }
    return tones;
}

} // namespace

bool hasContinuousTone(const QImage& image) {
    constexpr qint64 fewestPixels = 2500;
    constexpr int widestGrain = 16;
    const Tones tones = tonesOf(image);
    // The noise in a map that was once a JPEG also comes in small steps, but stays close to the map's few
    // tones.
    int range = 0;
    for (const qint64 count : tones.counts) {
        range = count * 400 >= tones.all ? range + 1 : 0;
        if (range > widestGrain) {
            return tones.all >= fewestPixels && tones.shaded * 5 > tones.all;
        }
    }
    return false;
}

Error photographError(const QString& colors) {
    return {QString("this looks like a photograph, not a map: it has %1. Draw with flat colors, or trace "
                    "over it as an underlay")
                .arg(colors)};
}

Result<> checkUnmappedColors(const Sketch& sketch, const Legend& legend, bool isNewLink) {
    constexpr qint64 mostInAPhotograph = 32;
    qint64 unmapped = 0;
    for (std::size_t at = 0; at < legend.size(); ++at) {
        unmapped += sketch.keys[at].color != 0 && !legend[at].isMapped && !legend[at].mergedInto ? 1 : 0;
    }
    if (unmapped <= (sketch.isPhotograph && isNewLink ? mostInAPhotograph : mostUnmappedColors)) {
        return {};
    }
    const QString colors = counted(unmapped, "unmapped color");
    if (sketch.isPhotograph) {
        return fail(photographError(colors));
    }
    return fail(QString("it has %1, too many for a prefab each. Unless it is a photograph, set unmapped "
                        "colors to merge or skip")
                    .arg(colors));
}

} // namespace levelweft
