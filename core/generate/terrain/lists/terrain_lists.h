#pragma once

#include "core/generate/terrain/lists/entry_list.h"
#include "core/model/ground/ground.h"

#include <QPolygonF>

namespace levelweft {

/// The layers that cover the ground: by default sand, grass, meadow, rock and snow, plus any layer that a
/// path is painted with.
const EntryList& layerList();
/// The plants that grow on the ground: by default the `plantKinds`.
const EntryList& plantList();
/// The roads, rivers and plain lines that the designer has drawn.
const EntryList& pathList();

/// The names of the standard layers, in the order of `SplatLayer`.
const QStringList& standardLayerNames();
/// What an entry of `layerList` looks like, without its texture.
GroundLayer groundLayerOf(const Values& entry);

/// Reads "X Z;X Z;...", where spaces do for the semicolons too. Empty when it cannot.
QPolygonF pointsIn(const QString& text);
/// A path's handles, in samples from where the terrain was moved to. Empty when they cannot be read.
QPolygonF pointsOf(const Values& path);
void setPoints(Values& path, const QPolygonF& points);
/// The layer that a path is painted with. Empty for none.
QString surfaceOf(const Values& path);

} // namespace levelweft
