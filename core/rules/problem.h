#pragma once

#include "core/model/level.h"

#include <functional>

namespace levelweft {

enum class Severity { Error, Warning, Notice };

/// An edit that fixes a problem. It is valid only for the level as it was when it was checked.
struct QuickFix {
    QString label;
    std::function<void(Level&)> apply;
};

struct Problem {
    Severity severity = Severity::Warning;
    /// A stable identifier for scripts, such as "no-route" or "key-behind-lock".
    QString code;
    QString message;
    /// The objects concerned. The first one gives the problem's position and line, unless those are set
    /// below.
    ObjectIds objects;
    /// Where to look, when that is not at an object.
    std::optional<QPointF> place;
    /// The line in the file as it was read, for a problem that is not about an object.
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

/// Text for messages: "(3, 0, 4)" for a position, and "Coin at (3, 0, 4)" for an object.
QString positionPhrase(Vec3 position);
QString objectPhrase(const Object& object);

} // namespace levelweft
