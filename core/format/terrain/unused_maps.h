#pragma once

#include "core/base/progress.h"

#include <QStringList>

namespace levelweft {

/// The folders of generated terrain maps, in or below `folder`, that no level in or below `folder` names. The
/// list is sorted. Fails when a level cannot be read, since that level might name any of them.
Result<QStringList> unusedMapFolders(const QString& folder, const Progress& progress = {});

} // namespace levelweft
