#pragma once

#include <QLocale>
#include <QString>

namespace levelweft {

/// "1 object", "1,200 objects". Give `plural` where adding an s is wrong.
inline QString counted(qint64 count, const QString& noun, const QString& plural = {}) {
    const QString many = plural.isEmpty() ? noun + 's' : plural;
    return QLocale(QLocale::English).toString(count) + ' ' + (count == 1 ? noun : many);
}

inline QString capitalized(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace levelweft
