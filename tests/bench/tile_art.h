#pragma once

#include <QString>

namespace levelweft {

/// Writes a level of `side` x `side` cells and four layers of the example's tiles, in a project of its own.
/// The same map lies beside it as a TMX file. Returns the level's path.
QString tiledLevelFile(int side);

} // namespace levelweft
