#include "core/base/parallel.h"

#include <QScopeGuard>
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
    // Pieces are made in a ring of buffers. Whoever finishes the next one to go takes all that are ready,
    // while the other threads go on making.
    constexpr std::size_t ringSize = 16;
    std::array<std::string, ringSize> ring;
    std::array<bool, ringSize> isReady{};
    std::mutex mutex;
    std::condition_variable advanced;
    std::size_t taken = 0;
    bool isStopped = false;
    parallelFor(count, [&](std::size_t piece) {
        std::unique_lock lock(mutex);
        auto stopOthers = qScopeGuard([&] {
            lock = lock ? std::move(lock) : std::unique_lock(mutex);
            isStopped = true;
            advanced.notify_all();
        });
        advanced.wait(lock, [&] { return isStopped || piece < taken + ringSize; });
        if (isStopped) {
            return;
        }
        // Made on the stack, since neighbors in the ring share a cache line.
        std::string text = std::move(ring[piece % ringSize]);
        lock.unlock();
        text.clear();
        append(piece, text);
        lock.lock();
        ring[piece % ringSize] = std::move(text);
        isReady[piece % ringSize] = true;
        while (!isStopped && std::exchange(isReady[taken % ringSize], false)) {
            lock.unlock();
            if (!take(taken, ring[taken % ringSize])) {
                return;
            }
            lock.lock();
            ++taken;
            advanced.notify_all();
        }
        stopOthers.dismiss();
    });
}

} // namespace levelweft
