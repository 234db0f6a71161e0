#pragma once

#include "core/base/random.h"
#include "tests/support/recipe_fixtures.h"

#include <QJsonDocument>

namespace levelweft {

inline QString sizeText(int width, int height) {
    return QString("%1x%2").arg(width).arg(height);
}

/// A failure message that includes the generator's values.
inline QByteArray withValues(const QString& fault, const QJsonObject& values) {
    return fault.toUtf8() + ": " + QJsonDocument(values).toJson(QJsonDocument::Compact);
}

/// What the checker finds wrong, apart from notices.
inline QString complaintsAbout(const Level& level) {
    const Report report = check(level, Palette::builtIn());
    QStringList complaints(report.verdict == Verdict::Finishable ? 0 : 1, "it is not finishable");
    for (const Problem& problem : report.problems) {
        if (problem.severity != Severity::Notice) {
            complaints += problem.message;
        }
    }
    return complaints.join("; ");
}

} // namespace levelweft
