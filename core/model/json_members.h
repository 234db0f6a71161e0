#pragma once

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QPointF>
#include <QSize>

#include <algorithm>
#include <optional>

namespace levelweft {

/// Two numbers, or one for both axes.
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

/// The same for whole numbers from 1, such as a size in pixels. An absent member gives an invalid size.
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

/// Empty for a member that is absent.
inline QString absolutePathOf(const QJsonValue& value, const QString& folder) {
    const QString path = value.toString();
    return path.isEmpty() ? path : QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

inline void putIf(QJsonObject& json, bool differs, const char* key, const QJsonValue& value) {
    if (differs) {
        json[key] = value;
    }
}

} // namespace levelweft
