#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace levelweft::tmx {

/// The maps that a .world file lists, and those in its folder that its patterns match, each once.
Result<QStringList> mapsOfWorld(const QString& path);

} // namespace levelweft::tmx
