#pragma once

#include "core/base/progress.h"

#include <functional>
#include <vector>

namespace levelweft {

/// Runs work off the UI thread, one piece at a time, and hands each result back on the UI thread. Starting
/// more while it is busy replaces whatever was waiting. Work must own what it uses: capture snapshots by
/// value. No result arrives after the Job is destroyed.
class Job {
public:
    /// What becomes of running work when newer work is started.
    enum class Overtaken {
        /// It is cancelled and its result is discarded.
        Cancel,
        /// It finishes and delivers, so that a dragged slider shows steps on the way.
        Finish,
    };

    /// Labelled work that lasts over half a second shows in the status bar, where the user can cancel it. Its
    /// result, normally `cancellation()`, is then still delivered.
    explicit Job(QString label = {}, Overtaken overtaken = Overtaken::Cancel);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    /// `work(const Progress&)` runs on another thread, and `done(result)` on this one.
    template <class Work, class Done>
    void start(Work work, Done done) {
        enqueue([work = std::move(work),
                 done = std::move(done)](const Progress& progress) mutable -> Delivery {
            return [result = work(progress), done = std::move(done)]() mutable { done(std::move(result)); };
        });
    }

    /// Cancels the running work, discards its result, and drops what was waiting.
    void cancel();
    bool isBusy() const;

    struct Running {
        QString label;
        Progress progress;
        qint64 milliseconds = 0;
    };
    /// The work of every Job, oldest first.
    static std::vector<Running> running();

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Progress&)>;
    struct State;

    void enqueue(Task task);

    std::shared_ptr<State> state_;
};

inline bool isCancellation(const Error& error) {
    return error.cause == cancellation().value().cause;
}

} // namespace levelweft
