#pragma once

#include <algorithm>
#include <vector>

namespace levelweft {

/// Adds an entry to the list that `registered<T>()` gives. Define one at the end of the entry's own file:
///
///     const Registration<Format> registration(pngFormat);
template <class T>
struct Registration {
    using Factory = T (*)();

    explicit Registration(Factory factory) { factories().push_back(factory); }

    static std::vector<Factory>& factories() {
        static std::vector<Factory> list;
        return list;
    }
};

/// Every registered T, sorted by its `order`. Entries are made on first use, so never call this before main.
template <class T>
const std::vector<T>& registered() {
    static const std::vector<T> entries = [] {
        std::vector<T> made;
        for (const auto factory : Registration<T>::factories()) {
            made.push_back(factory());
        }
        std::ranges::stable_sort(made, {}, &T::order);
        return made;
    }();
    return entries;
}

} // namespace levelweft
