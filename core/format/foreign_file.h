#pragma once

#include <QByteArray>
#include <QString>

namespace levelweft {

/// Why a file in which no object was found is no level at all, rather than an empty or damaged one. Empty
/// when it may be a level. `head` is its first few kilobytes.
QString whyNoLevel(const QByteArray& head, std::size_t badLines);

} // namespace levelweft
