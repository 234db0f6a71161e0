#pragma once

namespace levelweft {

/// Asks for memory that a loop will read a few rounds from now. It changes only the speed.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace levelweft
