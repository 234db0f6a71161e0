#pragma once

#include "core/model/recipe_state.h"

#include <QJsonArray>

#include <functional>

namespace levelweft {

/// Converts a path, for example from absolute to relative.
using PathChange = std::function<QString(const QString&)>;

/// `object` with the path under `key`, if it has one, changed.
QJsonObject withPath(QJsonObject object, const QString& key, const PathChange& change);

QJsonArray recordsJson(const Objects& objects);
Result<Objects> recordsFrom(const QJsonValue& json);

/// One recipe, without its name. Members at their defaults are left out.
QJsonObject stateJson(const RecipeState& state, const PathChange& relative);
/// Whether a version 1 file, which has no recipe names, places or layers, can hold `state`. `json` is its
/// `stateJson`.
bool fitsVersionOne(const RecipeState& state, const QJsonObject& json);
Result<RecipeState> stateFrom(const QJsonObject& json, const Grid& levelGrid, int fileVersion,
                              const PathChange& absolute);

} // namespace levelweft
