#pragma once

#include <QRgb>

#include <optional>
#include <string_view>

namespace levelweft::svg {

/// A CSS color as sRGB with alpha: a name, hex digits, or rgb, hsl, hwb, lab, lch, oklab, oklch or color().
std::optional<QRgb> parseColor(std::string_view text);

} // namespace levelweft::svg
