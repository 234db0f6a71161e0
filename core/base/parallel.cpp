#include "core/base/parallel.h"

#include <QThreadPool>

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace levelweft {

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure;
    const auto drain = [&] {
        try {
            for (std::size_t item = next++; item < count && !hasFailed; item = next++) {
                work(item);
            }
        } catch (...) {
            if (!hasFailed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    };
    // Work is handed over and waited for under a standard mutex, which ThreadSanitizer can see. Qt's locks it
    // cannot.
    struct Helpers {
        std::function<void()> work;
        std::condition_variable finished;
        int busy = 0;
    } helpers{drain};
    static std::mutex mutex;
    class Helper : public QRunnable {
    public:
        explicit Helper(Helpers& all) : all_(&all) {}

    private:
        void run() override {
            std::unique_lock lock(mutex);
            lock.unlock();
            all_->work();
            lock.lock();
            --all_->busy;
            all_->finished.notify_one();
        }

        Helpers* all_;
    };
    if (count > 1) {
        // As wide as Qt's own pool, but apart from it, since QPainter waits on that in the middle of a frame.
        static auto* const pool = new QThreadPool;
        const int threads = QThreadPool::globalInstance()->maxThreadCount();
        pool->setMaxThreadCount(threads);
        const std::scoped_lock lock(mutex);
        for (; helpers.busy + 1 < threads && helpers.busy + std::size_t{1} < count; ++helpers.busy) {
            if (auto* helper = new Helper(helpers); !pool->tryStart(helper)) {
                delete helper;
                break;
            }
        }
    }
    drain();
    if (count > 1) {
        std::unique_lock lock(mutex);
        helpers.finished.wait(lock, [&] { return helpers.busy == 0; });
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void makeInOrder(std::size_t count, const std::function<void(std::size_t, std::string&)>& append,
                 const std::function<bool(std::size_t, std::string_view)>& take) {
    std::array<std::string, 16> batch;
    for (std::size_t first = 0; first < count; first += batch.size()) {
        const std::size_t size = std::min(batch.size(), count - first);
        parallelFor(size, [&](std::size_t at) {
            // Appending in place would have the threads fight over the cache line of neighboring strings.
            std::string text = std::move(batch[at]);
            text.clear();
            append(first + at, text);
            batch[at] = std::move(text);
        });
        for (std::size_t at = 0; at < size; ++at) {
            if (!take(first + at, batch[at])) {
                return;
            }
        }
    }
}

} // namespace levelweft
