#pragma once

#include <cstdint>
#include <utility>

namespace levelweft {

/// Spreads every bit of `value` over the result (the SplitMix64 finalizer).
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

constexpr std::uint64_t goldenGamma = 0x9e3779b97f4a7c15;

/// A well-mixed number that depends only on the given integers and their order.
template <class... Integers>
constexpr std::uint64_t hashOf(Integers... values) {
    std::uint64_t hash = 0;
    ((hash = scramble(hash + goldenGamma + static_cast<std::uint64_t>(values))), ...);
    return hash;
}

/// The same sequence on every machine, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    std::uint64_t next() { return scramble(state_ += goldenGamma); }
    /// From 0 to `count` - 1.
    std::uint32_t below(std::uint64_t count) {
        return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
    }
    /// From `low` to `high`, both included.
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
    /// From 0 up to, but not including, 1.
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    bool chance(double probability) { return unit() < probability; }

    template <class List>
    const auto& pick(const List& list) {
        return list[below(list.size())];
    }

    template <class List>
    void shuffle(List& list) {
        for (auto count = list.size(); count > 1; --count) {
            std::swap(list[count - 1], list[below(count)]);
        }
    }

private:
    std::uint64_t state_;
};

} // namespace levelweft
