#pragma once

#include <cstddef>
#include <functional>

namespace levelweft {

/// Calls `work(0)` to `work(count - 1)` on the calling thread and any idle pool threads, and waits for them.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace levelweft
