#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// A match of a rule.
struct ArtOrigin {
    /// Its place among the rules of its layer.
    int rule = 0;
    /// The cell in which it matched.
    Area cell;
};

struct PointedArt {
    QString layer;
    bool isOverride = false;
    /// Null for an override, and for art that is out of date.
    std::optional<ArtOrigin> origin;
};

/// The piece of art that is on top at `point`, among the shown layers and the storey in view.
std::optional<PointedArt> pointedArt(const Document& document, QPointF point);

/// Every match that places something on one layer of a small dressed level, those of earlier rules first.
std::vector<ArtOrigin> originsOn(Level level, const Palette& palette, const QString& layer);

} // namespace levelweft
