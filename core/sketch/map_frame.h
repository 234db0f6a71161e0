#pragma once

#include "core/model/level.h"

#include <QRect>

namespace levelweft {

/// Where a level's sections, or its recipe's data, hold a frame.
constexpr const char* mapFrameKey = "mapFrame";

/// The cells that an exported picture shows; x is u and y is v. It is the frame that the designer set, or
/// else one round every object and the linked image. That one starts at cell (0, 0) where it reasonably can,
/// so that a game finds each object at the pixel of the same number.
QRect mapFrameOf(const Level& level);

bool hasOwnMapFrame(const Level& level);
/// An empty frame has it follow the objects again.
void setMapFrame(Level& level, const QRect& frame);

QJsonObject frameJson(const QRect& frame);

} // namespace levelweft
