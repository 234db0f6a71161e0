#pragma once

namespace levelweft {

/// How many seeds a property test tries: `usual`, or a tenth of that in a build that runs ten times slower.
constexpr int seedCount(int usual) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    return usual;
#else
    return usual / 10;
#endif
}

} // namespace levelweft
