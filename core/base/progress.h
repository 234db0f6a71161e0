#pragma once

#include "core/base/result.h"

#include <atomic>
#include <memory>

namespace levelweft {

/// The link between long work and whoever waits for it. Copies share one state, across threads.
class Progress {
public:
    void report(double fraction) const { state_->fraction = fraction; }
    /// From 0 to 1, or negative while the work has not said.
    double fraction() const { return state_->fraction; }
    void cancel() const { state_->cancelled = true; }
    bool cancelled() const { return state_->cancelled; }

private:
    struct State {
        std::atomic<double> fraction = -1;
        std::atomic<bool> cancelled = false;
    };
    std::shared_ptr<State> state_ = std::make_shared<State>();
};

/// What work returns when it stops because it was cancelled.
inline tl::unexpected<Error> cancellation() {
    return fail(Error{.cause = "cancelled", .isCancellation = true});
}

} // namespace levelweft
