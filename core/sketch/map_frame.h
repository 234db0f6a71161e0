#pragma once

#include "core/model/level.h"

#include <QRect>

namespace levelweft {

/// The key under which a level's sections, or a recipe's data, store a map frame.
constexpr const char* mapFrameKey = "mapFrame";

/// The cells that an exported picture shows; x is u and y is v. This is the frame that the designer set, or
/// else an automatic one round every object and the linked image. The automatic frame includes cell (0, 0)
/// where it reasonably can, so that a game finds each object at the pixel with the same coordinates.
QRect mapFrameOf(const Level& level);

bool hasOwnMapFrame(const Level& level);
/// An empty `frame` restores the automatic one.
void setMapFrame(Level& level, const QRect& frame);

QJsonObject frameJson(const QRect& frame);

} // namespace levelweft
