#pragma once

#include "core/model/palette/palette.h"

#include <QHash>
#include <QPointF>

// The map of a project's levels, in the member "world" of its palette.

namespace levelweft {

/// What the map calls a level: its path from the palette's folder, without ".txt".
QString worldKeyOf(const QString& levelPath, const QString& paletteFolder);

/// The origin of each level that has been placed on the map, by key. It is in cells, with x to the right and
/// y up.
QHash<QString, QPointF> worldPlaces(const Palette& palette);
void setWorldPlace(Palette& palette, const QString& key, QPointF place);
void setWorldPlaces(Palette& palette, const QHash<QString, QPointF>& places);

/// The keys of the levels that the project names as the start of their worlds.
QStringList worldStarts(const Palette& palette);
/// Names `key` as a start, in place of any of `others`, which are the levels of its world.
void setWorldStart(Palette& palette, const QString& key, const QStringList& others = {});

/// `palette` without the world map, which has no effect on the contents of any level.
Palette withoutWorldMap(Palette palette);

/// Moves a level's place on the map, and its mark as a start, from the key `from` to `to`.
void renameOnWorldMap(Palette& palette, const QString& from, const QString& to);

} // namespace levelweft
