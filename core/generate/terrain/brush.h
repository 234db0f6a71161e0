#pragma once

#include "core/generate/regenerate.h"

namespace levelweft {

class GeneratedGround;
class Sculpting;

struct Brush {
    enum Kind { Raise, Lower, Flatten, Smooth };

    Kind kind = Raise;
    /// In samples.
    double radius = 16;
    /// From 0 to 1.
    double strength = 0.5;
};

/// One stroke of a brush over a level's generated terrain.
class Stroke {
public:
    /// Flattening levels the ground to its height at `start`. Points are world X and Z.
    static Result<Stroke> begin(const Level& level, const Brush& brush, QPointF start);

    /// Dabs at even distances from the last dab toward `point`.
    void moveTo(QPointF point);
    void dab(QPointF point);

    /// What to regenerate the level with, so that it has this stroke.
    RecipeRequest request() const;

private:
    Brush brush_;
    RecipeRequest request_;
    std::shared_ptr<const GeneratedGround> ground_;
    std::shared_ptr<Sculpting> sculpting_;
    QPointF last_;
    float flatHeight_ = 0;
};

} // namespace levelweft
