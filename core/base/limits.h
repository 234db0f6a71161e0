#pragma once

#include <cstdint>

/// Input past one of these is refused at once, with a message that names the limit.
namespace levelweft::limits {

constexpr std::int64_t objects = 20'000'000;
constexpr std::int64_t levelLines = 2 * objects;
constexpr std::int64_t levelBytes = std::int64_t{1} << 30;
constexpr std::int64_t imagePixels = 64'000'000;
constexpr std::int64_t svgBytes = std::int64_t{256} << 20;
constexpr int svgNesting = 256;
constexpr std::int64_t svgShapes = 5'000'000;
constexpr int mazeCells = 2000;
constexpr int tileSize = 256;
constexpr int heightmapSamples = 4097;

constexpr const char* tooManyObjects = "the level would pass the limit of 20 million objects";

} // namespace levelweft::limits
