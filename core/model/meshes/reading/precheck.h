#pragma once

#include "core/base/result.h"

namespace levelweft {

/// Refuses the bytes of a model that Assimp would misread, or that would exhaust its stack or the memory.
Result<> precheckModel(const QByteArray& bytes, const QString& extension);

} // namespace levelweft
