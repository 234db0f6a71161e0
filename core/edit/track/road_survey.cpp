#include "core/edit/track/road_survey.h"

#include "core/model/space/rotation.h"

#include <map>

namespace levelweft {
namespace {

// These are shares of the base's shorter side.

/// Anything higher than this above the lowest surface is taken to hang over the road.
constexpr double headroom = 0.3;
/// A road may be this uneven across; a curb is higher.
constexpr double unevenness = 0.02;
constexpr double narrowestRoad = 0.08;

constexpr double noSurface = std::numeric_limits<double>::quiet_NaN();

} // namespace

RoadSurvey::RoadSurvey(const Model& model, const Vec3& rotation) {
    const Eigen::Matrix3d turn = rotationMatrix(rotation);
    const Mesh& mesh = model.mesh;
    triangles_.resize(mesh.indices.size() / 3);
    for (std::size_t at = 0; at < triangles_.size() * 3; ++at) {
        const Eigen::Vector3d corner = turn * toEigen(mesh.vertices[mesh.indices[at]].position);
        triangles_[at / 3][at % 3] = corner;
        base_ = base_.united(Area::around({corner.x(), corner.z()}, 1e-9));
    }
    sampleHeights();
    findBase();
    sampleHeights();
    findRegions();
}

/// Calls `visit(sample, height)` wherever a triangle lies over a sample.
template <class Visit>
void RoadSurvey::forEachSample(const Visit& visit) const {
    for (const auto& corners : triangles_) {
        std::array<Eigen::Vector2d, 3> flat;
        Eigen::AlignedBox2d box;
        for (int at = 0; at < 3; ++at) {
            flat[at] = {(corners[at].x() - base_.left) / base_.width() * samples - 0.5,
                        (corners[at].z() - base_.bottom) / base_.height() * samples - 0.5};
            box.extend(flat[at]);
        }
        const auto areaWith = [&](int from, const Eigen::Vector2d& point) {
            const Eigen::Vector2d side = flat[(from + 2) % 3] - flat[(from + 1) % 3];
            const Eigen::Vector2d toPoint = point - flat[(from + 1) % 3];
            return side.x() * toPoint.y() - side.y() * toPoint.x();
        };
        const double whole = areaWith(0, flat[0]);
        const Eigen::Array2i low = box.min().array().ceil().max(0.0).min(samples).cast<int>();
        const Eigen::Array2i high = box.max().array().floor().max(-1.0).min(samples - 1).cast<int>();
        for (int row = low.y(); std::abs(whole) > 1e-9 && row <= high.y(); ++row) {
            for (int column = low.x(); column <= high.x(); ++column) {
                const Eigen::Vector2d point(column, row);
                const Eigen::Vector3d shares =
                    Eigen::Vector3d(areaWith(0, point), areaWith(1, point), areaWith(2, point)) / whole;
                if (shares.minCoeff() > -1e-6) {
                    visit(row * samples + column,
                          shares.dot(Eigen::Vector3d(corners[0].y(), corners[1].y(), corners[2].y())));
                }
            }
        }
    }
}

void RoadSurvey::sampleHeights() {
    size_ = std::min(base_.width(), base_.height());
    std::vector<std::vector<double>> surfaces(std::size_t{samples} * samples);
    forEachSample([&](int sample, double height) { surfaces[sample].push_back(height); });
    heights_.assign(surfaces.size(), noSurface);
    isRoofed_.assign(surfaces.size(), false);
    for (std::size_t sample = 0; sample < surfaces.size(); ++sample) {
        std::vector<double>& heights = surfaces[sample];
        if (heights.empty()) {
            continue;
        }
        std::ranges::sort(heights);
        const auto high = std::ranges::upper_bound(heights, heights.front() + headroom * size_);
        // An overhang has both an underside and a top. A single high surface is the road of a solid ramp.
        isRoofed_[sample] = high != heights.end() && heights.back() - *high > size_ / 1000;
        heights_[sample] = isRoofed_[sample] ? *(high - 1) : heights.back();
    }
}

/// Shrinks `base_` to the model's ground. Each side moves in to where the model suddenly widens, and then
/// snaps to the triangles' edges there.
void RoadSurvey::findBase() {
    const auto coverOf = [&](int axis, int line) {
        int count = 0;
        for (int along = 0; along < samples; ++along) {
            count +=
                std::isnan(heights_[axis == 0 ? along * samples + line : line * samples + along]) ? 0 : 1;
        }
        return count;
    };
    const auto edgeOf = [&](int axis, bool isHigh) {
        const double low = axis == 0 ? base_.left : base_.bottom;
        const double step = (axis == 0 ? base_.width() : base_.height()) / samples;
        const auto lineAt = [&](int depth) { return isHigh ? samples - 1 - depth : depth; };
        // Only a sudden widening is an edge, for a curved road widens little by little.
        int depth = samples / 4;
        while (depth > 0 && coverOf(axis, lineAt(depth)) - coverOf(axis, lineAt(depth - 1)) < samples / 3) {
            --depth;
        }
        const double near = low + step * (isHigh ? samples - depth : depth);
        // Near that line, choose the coordinate along which the most triangle edge lies.
        std::map<qint64, double> lengths;
        for (const auto& corners : triangles_) {
            for (int at = 0; at < 3; ++at) {
                const Eigen::Vector3d side = corners[(at + 1) % 3] - corners[at];
                if (const double place = corners[at][axis * 2];
                    std::abs(place - near) < step * 1.1 && std::abs(side[axis * 2]) < step / 100) {
                    lengths[std::llround(place * 1e4)] += std::abs(side[2 - axis * 2]);
                }
            }
        }
        const auto best =
            std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; });
        return best == lengths.end() ? near : static_cast<double>(best->first) / 1e4;
    };
    const Area found{edgeOf(0, false), edgeOf(1, false), edgeOf(0, true), edgeOf(1, true)};
    base_ = found.width() > 0 && found.height() > 0 ? found : base_;
}

void RoadSurvey::findRegions() {
    regions_.assign(heights_.size(), 0);
    const double steepestStep = std::max(base_.width(), base_.height()) / samples * 1.1;
    for (int first = 0, region = 0; first < samples * samples; ++first) {
        if (regions_[first] != 0) {
            continue;
        }
        regions_[first] = ++region;
        for (std::vector<int> waiting = {first}; !waiting.empty();) {
            const int sample = waiting.back();
            waiting.pop_back();
            for (const Cell step : headings) {
                const Cell next = Cell{sample % samples, sample / samples} + step;
                const int index = next.v * samples + next.u;
                if (std::min(next.u, next.v) >= 0 && std::max(next.u, next.v) < samples &&
                    regions_[index] == 0 && std::abs(heights_[index] - heights_[sample]) < steepestStep) {
                    regions_[index] = region;
                    waiting.push_back(index);
                }
            }
        }
    }
}

std::size_t RoadSurvey::sampleAt(QPointF point) const {
    const auto along = [](double share) {
        return static_cast<std::size_t>(std::clamp(share * samples, 0.0, samples - 1.0));
    };
    return along((point.y() - base_.bottom) / base_.height()) * samples +
           along((point.x() - base_.left) / base_.width());
}

std::optional<double> RoadSurvey::heightAt(QPointF point) const {
    const double height = heights_[sampleAt(point)];
    return std::isnan(height) ? std::nullopt : std::optional(height);
}

void RoadSurvey::addOpenings(int heading, std::vector<RoadOpening>& found) const {
    const QPointF out(headings[heading].u * base_.width(), headings[heading].v * base_.height());
    const QPointF side = heading % 2 == 0 ? QPointF(base_.width(), 0) : QPointF(0, base_.height());
    const auto pointAt = [&](double along, double depth) {
        return base_.center() + out * (0.5 - depth / samples) + side * (along / samples - 0.5);
    };
    const auto profile = [&](int along) {
        return along < 0 || along >= samples ? noSurface : heights_[sampleAt(pointAt(along + 0.5, 0.5))];
    };
    const double tolerance = unevenness * size_;
    // A strip grows both ways from the lowest sample that is in none yet.
    std::vector<int> order;
    for (int along = 0; along < samples; ++along) {
        if (!std::isnan(profile(along))) {
            order.push_back(along);
        }
    }
    std::ranges::stable_sort(order, {}, profile);
    std::vector<bool> isTaken(samples);
    for (const int seed : order) {
        const auto isLevel = [&](int along) {
            return profile(along) - profile(seed) < tolerance && !isTaken[along];
        };
        int first = seed + 1;
        int last = seed - 1;
        for (; isLevel(first - 1); --first) {
        }
        for (; isLevel(last + 1); ++last) {
        }
        const double width = (last - first + 1) * side.manhattanLength() / samples;
        const double middle = (first + last + 1) / 2.0;
        std::fill(isTaken.begin() + std::min(first, last + 1), isTaken.begin() + last + 1, true);
        // A strip beside a lower one is the top of a curb, or part of the side of a slope.
        if (width >= narrowestRoad * size_ && !(profile(first - 1) <= profile(seed)) &&
            !(profile(last + 1) <= profile(seed))) {
            const double edge = heights_[sampleAt(pointAt(middle, 0.5))];
            const double slope = edge - heightAt(pointAt(middle, 1.5)).value_or(edge);
            found.push_back({pointAt(middle, 0), edge + (std::abs(slope) < tolerance ? slope / 2 : 0),
                             heading, width,
                             profile(first - 1) > profile(seed) && profile(last + 1) > profile(seed),
                             regions_[sampleAt(pointAt(middle, 0.5))]});
        }
    }
}

std::vector<RoadOpening> RoadSurvey::openings() const {
    std::vector<RoadOpening> found;
    // A track comes in at the back where it can.
    for (const int heading : {2, 0, 1, 3}) {
        addOpenings(heading, found);
    }
    return found;
}

} // namespace levelweft
