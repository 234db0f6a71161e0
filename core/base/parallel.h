#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace levelweft {

/// The least work that is worth a thread, in whatever `usual` counts. The ThreadSanitizer build makes it
/// tiny, so that small tests reach the threads.
constexpr std::size_t grainOf([[maybe_unused]] std::size_t usual) {
#ifdef LEVELWEFT_THREAD_SANITIZER
    return std::max<std::size_t>(usual / 4096, 2);
#else
    return usual;
#endif
}

/// Calls `work(0)` to `work(count - 1)` on the calling thread and any idle pool threads, and waits for them.
/// What `work` throws is thrown here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// For a light pass over `count` items: calls `work(first, end)` for a few runs of them in parallel, and
/// returns the results in order. There is always at least one.
template <class Work>
auto inParts(std::size_t count, Work work) {
    constexpr std::size_t leastItems = grainOf(32'768);
    constexpr std::size_t mostParts = 8;
    std::vector<decltype(work(count, count))> results(
        std::clamp<std::size_t>(count / leastItems, 1, mostParts));
    parallelFor(results.size(), [&](std::size_t part) {
        results[part] = work(count * part / results.size(), count * (part + 1) / results.size());
    });
    return results;
}

/// Has `append` make `count` pieces of text in parallel, and hands them to `take` one at a time and in order,
/// until it returns false.
void makeInOrder(std::size_t count, const std::function<void(std::size_t, std::string&)>& append,
                 const std::function<bool(std::size_t, std::string_view)>& take);

} // namespace levelweft
