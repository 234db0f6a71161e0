#include "core/sketch/stray_colors.h"

#include "core/sketch/photograph.h"

#include <QVector3D>

#include <numeric>

namespace levelweft {
namespace {

QVector3D pointOf(QRgb color) {
    return {static_cast<float>(qRed(color)), static_cast<float>(qGreen(color)),
            static_cast<float>(qBlue(color))};
}

/// The colors that the artist meant, from the commonest down.
class MainColors {
public:
    MainColors(const std::vector<SketchKey>& keys, int maxDistance)
        : keys_(keys), maxDistance_(maxDistance) {}

    void add(std::size_t key) {
        if (std::ssize(mains_) < mostUnmappedColors) {
            mains_.push_back(key);
        }
    }

    std::optional<std::size_t> near(QRgb color) const {
        const auto distance = [&](std::size_t main) { return channelDistance(color, keys_[main].color); };
        const auto nearest = std::ranges::min_element(mains_, {}, distance);
        return nearest != mains_.end() && distance(*nearest) <= maxDistance_ ? std::optional(*nearest)
                                                                             : std::nullopt;
    }

    /// Finds the two main colors that `color` is most nearly a blend of, and returns the one with the larger
    /// share.
    std::optional<std::size_t> blendedIn(QRgb color) const {
        constexpr std::size_t mostBlended = 24;
        std::optional<std::size_t> best;
        auto least = static_cast<float>(maxDistance_ * maxDistance_);
        for (std::size_t one = 1; one < std::min(mains_.size(), mostBlended); ++one) {
            const QVector3D start = pointOf(keys_[mains_[one]].color);
            const QVector3D offset = pointOf(color) - start;
            for (std::size_t other = 0; other < one; ++other) {
                const QVector3D way = pointOf(keys_[mains_[other]].color) - start;
                const float share = QVector3D::dotProduct(offset, way) / way.lengthSquared();
                if (const float miss = (offset - way * share).lengthSquared();
                    share > 0 && share < 1 && miss < least) {
                    least = miss;
                    best = mains_[share < 0.5F ? one : other];
                }
            }
        }
        return best;
    }

private:
    const std::vector<SketchKey>& keys_;
    int maxDistance_;
    std::vector<std::size_t> mains_;
};

/// For each key, the commoner key that it is merged into, or itself. Only a color with a count below `rare`
/// can be taken for a blend.
std::vector<std::size_t> joinedKeys(const std::vector<SketchKey>& keys, int maxDistance, double rare,
                                    const std::vector<bool>& takesPart) {
    std::vector<std::size_t> meant(keys.size());
    std::iota(meant.begin(), meant.end(), 0);
    std::vector<std::size_t> colors = meant;
    std::erase_if(colors, [&](std::size_t key) { return keys[key].color == 0 || !takesPart[key]; });
    std::ranges::sort(colors, {}, [&](std::size_t key) { return std::pair(-keys[key].count, key); });
    MainColors mains(keys, maxDistance);
    for (const std::size_t key : colors) {
        std::optional<std::size_t> main = mains.near(keys[key].color);
        if (!main && static_cast<double>(keys[key].count) < rare) {
            main = mains.blendedIn(keys[key].color);
        }
        if (main) {
            meant[key] = *main;
        } else {
            mains.add(key);
        }
    }
    return meant;
}

} // namespace

std::vector<std::size_t> meantKeys(const Sketch& sketch, int tolerance) {
    constexpr double rareShare = 0.02;
    const double rare = sketch.isDrawing() ? 0 : sketch.page.width() * sketch.page.height() * rareShare;
    return joinedKeys(sketch.keys, 3 * tolerance, rare, std::vector<bool>(sketch.keys.size(), true));
}

std::vector<std::size_t> nearKeys(const Sketch& sketch, int tolerance, const std::vector<bool>& takesPart) {
    return joinedKeys(sketch.keys, tolerance, 0, takesPart);
}

} // namespace levelweft
