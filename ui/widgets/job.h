#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <functional>
#include <new>
#include <type_traits>
#include <vector>

namespace levelweft {

/// Reports the failure of any Job, so that the window can show it.
class JobFailures : public QObject {
    Q_OBJECT

public:
    static JobFailures& instance();

signals:
    void failed(const levelweft::Error& error);
};

/// Runs work off the UI thread, one piece at a time, and hands each result back on the UI thread. Starting
/// more while it is busy replaces whatever was waiting. Work must own what it uses: capture snapshots by
/// value. No result arrives after the Job is destroyed.
class Job {
public:
    /// What happens to running work when newer work is started.
    enum class Overtaken {
        /// The running work is cancelled and its result is discarded.
        Cancel,
        /// The running work finishes and delivers its result, so that a slider drag shows intermediate
        /// results.
        Finish,
    };

    /// Labelled work that lasts over half a second shows in the status bar, where the user can cancel it. Its
    /// result, normally `cancellation()`, is then still delivered.
    explicit Job(QString label = {}, Overtaken overtaken = Overtaken::Cancel);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    /// `work(const Progress&)` runs on another thread, and `done(result)` on this one. Work that runs out of
    /// memory fails: if it returns a `Result`, `done` gets the error; otherwise `done` is not called.
    template <class Work, class Done>
    void start(Work work, const Done& done) {
        if constexpr (isResult<std::invoke_result_t<Work&, const Progress&>>) {
            start(std::move(work), done,
                  [report = done](const Error& error) mutable { report(fail(error)); });
        } else {
            start(std::move(work), done, [](const Error&) {});
        }
    }

    /// Like the other overload, but calls `failed(error)` instead of `done` if the work runs out of memory.
    /// Use it when the work does not return a `Result` and the caller must hear back either way.
    template <class Work, class Done, class Failed>
    void start(Work work, Done done, Failed failed) {
        enqueue([work = std::move(work), done = std::move(done),
                 failed = std::move(failed)](const Progress& progress) mutable -> Delivery {
            try {
                return
                    [result = work(progress), done = std::move(done)]() mutable { done(std::move(result)); };
            } catch (const std::bad_alloc&) {
                return [failed = std::move(failed)]() mutable { failed(reportOutOfMemory()); };
            }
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
    /// The work that is running in all Jobs, oldest first.
    static std::vector<Running> running();

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Progress&)>;
    struct State;

    template <class T>
    static constexpr bool isResult = requires(const T& result) { Error(result.error()); };

    static Error reportOutOfMemory();
    void enqueue(Task task);

    std::shared_ptr<State> state_;
};

inline bool isCancellation(const Error& error) {
    return error.isCancellation;
}

} // namespace levelweft
