#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Every picture and map that the level depends on, whether or not it is there: its recipe's files, such as a
/// linked sketch, a mask or a source heightmap, its underlay, and its terrain's maps. `levelPath` may be
/// empty.
QStringList filesUsedBy(const Level& level, const QString& levelPath);

/// A quick test that parses nothing: false means that no line of the level's text names a file.
bool mayNameFiles(const QString& levelPath);

/// The pictures and models that the palette's prefabs are drawn with.
QStringList filesUsedBy(const Palette& palette);
/// The files that the palette's models name, such as textures. This loads every model.
QStringList filesUsedByModels(const Palette& palette);

} // namespace levelweft
