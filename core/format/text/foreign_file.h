#pragma once

#include <QByteArray>
#include <QString>

namespace levelweft {

/// For a file in which no object was found: says why it is not a level at all, rather than an empty or
/// damaged one. Returns an empty string when it may be a level. `head` is the file's first few kilobytes.
QString whyNoLevel(const QByteArray& head, std::size_t badLines);

} // namespace levelweft
