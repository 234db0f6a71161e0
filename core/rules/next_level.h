#pragma once

#include "core/model/object.h"

#include <QDir>

namespace levelweft {

/// The file that an exit's `next=` names, beside the level at `levelPath`. Empty when it names none.
inline QString nextLevelPath(const Object& exit, const QString& levelPath) {
    const QString next = exit.fields.value("next").value_or(QString());
    return next.isEmpty() ? next
                          : QFileInfo(levelPath).dir().filePath(
                                next.endsWith(".txt", Qt::CaseInsensitive) ? next : next + ".txt");
}

} // namespace levelweft
