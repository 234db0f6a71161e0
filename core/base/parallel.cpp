#include "core/base/parallel.h"

#include <QSemaphore>
#include <QThreadPool>

#include <atomic>

namespace levelweft {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t item = next++; item < count; item = next++) {
            work(item);
        }
    };
    QThreadPool* pool = QThreadPool::globalInstance();
    QSemaphore finished;
    const auto help = [&] {
        drain();
        finished.release();
    };
    int helpers = 0;
    while (helpers + 1 < pool->maxThreadCount() && helpers + std::size_t{1} < count && pool->tryStart(help)) {
        ++helpers;
    }
    drain();
    finished.acquire(helpers);
}

} // namespace levelweft
