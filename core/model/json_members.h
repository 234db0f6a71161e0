#pragma once

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QPointF>
#include <QSize>

#include <algorithm>
#include <optional>

namespace levelweft {

/// Reads two numbers, or one that stands for both axes. Returns `absent` for a missing member, and null for a
/// malformed one.
inline std::optional<QPointF> pairOf(const QJsonValue& value, QPointF absent) {
    if (value.isUndefined()) {
        return absent;
    }
    const QJsonArray pair = value.isArray() ? value.toArray() : QJsonArray{value, value};
    if (pair.size() != 2 || !pair[0].isDouble() || !pair[1].isDouble()) {
        return std::nullopt;
    }
    return QPointF(pair[0].toDouble(), pair[1].toDouble());
}

/// Like `pairOf`, for whole numbers from 1, such as a size in pixels. A missing member gives an invalid size.
inline std::optional<QSize> wholeSizeOf(const QJsonValue& value) {
    if (value.isUndefined()) {
        return QSize();
    }
    const QPointF pair = pairOf(value, {}).value_or(QPointF());
    const auto isWhole = [](double number) {
        return number >= 1 && number <= 1e9 && number == qRound(number);
    };
    return isWhole(pair.x()) && isWhole(pair.y()) ? std::optional(QSize(qRound(pair.x()), qRound(pair.y())))
                                                  : std::nullopt;
}

inline QJsonArray pairJson(QPointF pair) {
    return {pair.x(), pair.y()};
}

inline QJsonArray pairJson(QSize size) {
    return {size.width(), size.height()};
}

/// Resolves a path that is relative to `folder`. Empty for a missing member.
inline QString absolutePathOf(const QJsonValue& value, const QString& folder) {
    const QString path = value.toString();
    return path.isEmpty() ? path : QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

/// Writes the member only if `differs`, so that defaults stay out of files.
inline void putIf(QJsonObject& json, bool differs, const char* key, const QJsonValue& value) {
    if (differs) {
        json[key] = value;
    }
}

} // namespace levelweft
