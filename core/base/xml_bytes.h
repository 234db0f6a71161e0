#pragma once

#include <string>

namespace levelweft {

// For the millions of like elements in a map or a drawing, on which QXmlStreamWriter takes ten times as long.
// Each appends ` name="value"`.

/// `value` is UTF-8 that XML can hold.
void appendAttribute(std::string& out, std::string_view name, std::string_view value);
void appendAttribute(std::string& out, std::string_view name, double value);

/// To fifteen digits, which hides the error of a sum.
void appendNumber(std::string& out, double value);

/// Whether UTF-8 `text` is free of the control characters and non-characters that XML forbids.
bool fitsInXml(std::string_view text);

} // namespace levelweft
