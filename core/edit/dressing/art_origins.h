#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// A match of a rule.
struct ArtOrigin {
    /// The rule's index in its set.
    int rule = 0;
    /// The cell in which it matched.
    Area cell;
};

/// The piece of art under the pointer, and the rule that placed it.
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
