#pragma once

#include <QLocale>
#include <QString>

namespace levelweft {

/// "1 object", "1,200 objects". Give `plural` where adding an s is wrong.
inline QString counted(qint64 count, const QString& noun, const QString& plural = {}) {
    const QString many = plural.isEmpty() ? noun + 's' : plural;
    return QLocale(QLocale::English).toString(count) + ' ' + (count == 1 ? noun : many);
}

/// "a", "a and b", "a, b, c and 12 more".
inline QString listed(const QStringList& items, qsizetype most = 3) {
    QStringList shown = items.mid(0, most);
    if (items.size() > most) {
        shown += counted(items.size() - most, "more", "more");
    }
    return shown.size() < 2 ? shown.value(0)
                            : shown.mid(0, shown.size() - 1).join(", ") + " and " + shown.last();
}

/// `stem` if it is free, or else the first free one of `stem` + `separator` + 2, 3 and so on.
template <class IsTaken>
QString freeName(const QString& stem, const QString& separator, const IsTaken& isTaken) {
    QString name = stem;
    for (int number = 2; isTaken(name); ++number) {
        name = stem + separator + QString::number(number);
    }
    return name;
}

inline QString capitalized(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace levelweft
