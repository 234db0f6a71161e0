#pragma once

#include "core/model/objects/object.h"

#include <QDir>

#include <algorithm>

namespace levelweft {

/// The level that a value of `next=` names. As in the engines' loaders, "2", "Level2" and "Level2.txt" are
/// all Level2.
inline QString levelNamedBy(const QString& next) {
    const QString stem = next.endsWith(".txt") ? next.chopped(4) : next;
    const bool isNumber =
        std::ranges::all_of(stem, [](QChar letter) { return letter >= '0' && letter <= '9'; });
    return isNumber && !stem.isEmpty() ? "Level" + stem : stem;
}

/// The file that an exit's `next=` names, beside the level at `levelPath`. Empty when it names none.
inline QString nextLevelPath(const Object& exit, const QString& levelPath) {
    const QString next = exit.fields.value("next").value_or(QString());
    return next.isEmpty() ? next : QFileInfo(levelPath).dir().filePath(levelNamedBy(next) + ".txt");
}

} // namespace levelweft
