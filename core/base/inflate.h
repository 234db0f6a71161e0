#pragma once

#include <QByteArray>

#include <functional>

namespace levelweft {

/// Takes the next piece of unpacked data, and returns whether it wants more.
using ByteSink = std::function<bool(QByteArrayView)>;

/// Reads gzip and zlib alike. Returns whether the data was whole.
bool inflateAll(const QByteArray& packed, const ByteSink& sink);

} // namespace levelweft
