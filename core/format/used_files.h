#pragma once

#include "core/model/level.h"

namespace levelweft {

/// Every picture and map that the level depends on, whether or not it is there: its recipe's files, such as a
/// linked sketch, a mask or a source heightmap, its underlay, and its terrain's maps. `levelPath` may be
/// empty.
QStringList filesUsedBy(const Level& level, const QString& levelPath);

/// False for a text that certainly has no line that names such a file, and so need not be parsed to find
/// them.
bool mayNameFiles(const QByteArray& levelText);

/// The pictures and models that the palette's prefabs are drawn with.
QStringList filesUsedBy(const Palette& palette);
/// The files that those models name, such as textures. It reads every model.
QStringList filesUsedByModels(const Palette& palette);

} // namespace levelweft
