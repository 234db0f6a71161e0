#pragma once

#include "core/generate/regenerate.h"
#include "core/generate/terrain/sculpt/paint.h"

namespace levelweft {

class GeneratedGround;

struct SculptBrush {
    enum Kind {
        Raise,
        Lower,
        Flatten,
        Smooth,
        PaintLayer,
        /// Takes the paint of every layer off.
        EraseLayers,
        GrowPlant,
        KeepPlantOut,
        /// Lets the plant grow as its rules say again.
        ErasePlant
    };

    Kind kind = Raise;
    /// In samples.
    double radius = 16;
    /// From 0 to 1.
    double strength = 0.5;
    /// The name of the layer or the plant.
    QString subject;
};

/// Collects brush strokes over a level's generated terrain. Points are world X and Z.
class Sculptor {
public:
    static Result<Sculptor> of(const Level& level);

    /// Starts a stroke with one dab. Flattening levels the ground to its height here.
    void press(const SculptBrush& brush, QPointF point);
    /// Dabs at even distances from the last dab toward `point`.
    void moveTo(QPointF point);
    void dab(QPointF point);

    /// Returns the request that regenerates the level with these strokes.
    RecipeRequest request();

private:
    QPointF inSamples(QPointF point) const;
    Field shares(const Lattice& lattice) const;
    void shape(const Lattice& lattice, const Field& pull);
    void paint(const Lattice& lattice, const Field& reach);

    SculptBrush brush_;
    RecipeRequest request_;
    std::shared_ptr<const GeneratedGround> ground_;
    Sculpting sculpting_;
    Paint layers_;
    Paint plants_;
    QPointF last_;
    float flatHeight_ = 0;
};

} // namespace levelweft
