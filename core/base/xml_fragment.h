#pragma once

#include <QXmlStreamWriter>

#include <functional>
#include <string>

namespace levelweft {

/// Appends what `write` writes to `out`, as UTF-8. The millions of like elements of a map or a drawing are
/// made as such fragments, on several threads. Returns false if a text held a character that XML forbids.
bool appendXml(std::string& out, const std::function<void(QXmlStreamWriter&)>& write);

/// `value` to fifteen digits, which hides the rounding error of a sum.
QString xmlNumber(double value);

} // namespace levelweft
