#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace levelweft {

/// Reads one of Levelweft's JSON files: an object whose "version" is at most `newestVersion`.
Result<QJsonObject> parseVersionedJson(const QByteArray& bytes, int newestVersion);

/// Writes one member per line and, in a list of strings or objects, one entry per line, so that a change
/// shows as a small diff and merges well.
QByteArray lineOrientedJson(const QJsonObject& object);

} // namespace levelweft
