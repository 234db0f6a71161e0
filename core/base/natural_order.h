#pragma once

#include <QCollator>

namespace levelweft {

/// Compares names as people count: Level2 comes before Level10.
inline QCollator naturalOrder() {
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    return collator;
}

} // namespace levelweft
