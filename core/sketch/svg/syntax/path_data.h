#pragma once

#include <QPainterPath>

#include <string_view>

namespace levelweft::svg {

/// A `d` attribute, as far as its first mistake.
QPainterPath parsePathData(std::string_view text);
/// A `points` attribute as an open path, as far as its first mistake.
QPainterPath parsePoints(std::string_view text);

} // namespace levelweft::svg
