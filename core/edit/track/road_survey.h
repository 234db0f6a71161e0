#pragma once

#include "core/model/meshes/model.h"

namespace levelweft {

/// A place at the edge of a model where a level strip of its surface comes out. It is in world units.
struct RoadOpening {
    /// The middle of the strip, on the edge.
    QPointF at;
    double height = 0;
    int heading = 0;
    double width = 0;
    /// Whether it has a curb or a barrier on both sides.
    bool isCurbed = false;
    /// Openings with the same number are joined by a surface that can be driven on.
    int region = 0;
};

/// A model seen from above as a field of heights, without what hangs high over its ground, such as a banner.
class RoadSurvey {
public:
    RoadSurvey(const Model& model, const Vec3& rotation);

    /// The rectangle of its ground in X and Z, without what juts out of that.
    const Area& base() const { return base_; }
    std::vector<RoadOpening> openings() const;
    /// The height of the nearest sample within the base. Null where there is no surface.
    std::optional<double> heightAt(QPointF point) const;
    /// Whether something hangs over the point.
    bool isRoofed(QPointF point) const { return isRoofed_[sampleAt(point)]; }

private:
    static constexpr int samples = 128;

    template <class Visit>
    void forEachSample(const Visit& visit) const;
    void findBase();
    void sampleHeights();
    void findRegions();
    std::size_t sampleAt(QPointF point) const;
    void addOpenings(int heading, std::vector<RoadOpening>& found) const;

    std::vector<std::array<Eigen::Vector3d, 3>> triangles_;
    Area base_;
    /// The shorter side of the base.
    double size_ = 0;
    /// Row by row over the base. NaN where there is no surface.
    std::vector<double> heights_;
    std::vector<bool> isRoofed_;
    std::vector<int> regions_;
};

} // namespace levelweft
