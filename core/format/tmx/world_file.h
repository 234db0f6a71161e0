#pragma once

#include "core/base/result.h"
#include "core/model/level.h"

namespace levelweft::tmx {

struct WorldMap {
    QString path;
    /// Where its top left corner lies in the world, in pixels, with y down.
    QPointF corner;
};

/// The maps that a .world file lists, and those in its folder that its patterns match, each once.
Result<std::vector<WorldMap>> mapsOfWorld(const QString& path);

/// The position on the project's world map for a level that was read from a map whose top left is at
/// `corner`.
QPointF placeInWorld(const Level& level, QPointF corner);

} // namespace levelweft::tmx
