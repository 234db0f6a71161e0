#pragma once

#include "core/model/level.h"

#include <functional>

namespace levelweft {

enum class Severity { Error, Warning, Notice };

/// An edit that mends a problem. It is for the level that was checked, and no later one.
struct QuickFix {
    QString label;
    std::function<void(Level&)> apply;
};

struct Problem {
    Severity severity = Severity::Warning;
    /// Stable, for scripts: "no-route", "key-behind-lock" and so on.
    QString code;
    QString message;
    /// The objects that it is about. The first gives its place and its line.
    ObjectIds objects;
    /// Where to look, when that is not at an object.
    std::optional<QPointF> place;
    /// Its line in the file as it was read, when that is not an object's.
    qint64 line = 0;
    std::optional<QuickFix> fix;
};

using Problems = std::vector<Problem>;

/// Where on the working plane to look for a problem, if it has a place.
std::optional<QPointF> placeOf(const Problem& problem, const Level& level);

QuickFix removalFix(const QString& label, ObjectIds ids);
QuickFix moveFix(const QString& label, ObjectId id, Vec3 position);
/// Sets a field or, without a value, removes it.
QuickFix fieldFix(const QString& label, ObjectId id, const QString& key, const std::optional<QString>& value);
QuickFix additionFix(const QString& label, Objects objects);

/// "(3, 0, 4)" and "Coin at (3, 0, 4)".
QString positionPhrase(Vec3 position);
QString objectPhrase(const Object& object);

} // namespace levelweft
