#pragma once

#include <cstdint>
#include <type_traits>

namespace levelweft {

/// Division that rounds down, also below zero. `divisor` must be positive.
template <class Value, class Divisor>
constexpr std::common_type_t<Value, Divisor> floorDivide(Value value, Divisor divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

} // namespace levelweft
