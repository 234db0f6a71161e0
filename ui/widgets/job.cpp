#include "ui/widgets/job.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QThreadPool>

namespace levelweft {
namespace {

/// Separate from the pool of `parallelFor`, and with enough threads that a long check never delays a save.
QThreadPool& jobPool() {
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool(QCoreApplication::instance());
        made->setMaxThreadCount(16);
        return made;
    }();
    return *pool;
}

} // namespace

struct Job::State : std::enable_shared_from_this<State> {
    QString label;
    Overtaken overtaken = Overtaken::Cancel;
    Task waiting;
    Progress progress;
    QElapsedTimer clock;
    bool isBusy = false;
    bool wantsResult = false;

    static std::vector<std::shared_ptr<State>>& busy() {
        static std::vector<std::shared_ptr<State>> states;
        return states;
    }

    void startWaiting() {
        if (isBusy || !waiting) {
            return;
        }
        isBusy = wantsResult = true;
        progress = {};
        clock.start();
        busy().push_back(shared_from_this());
        jobPool().start([this, task = std::exchange(waiting, {}), link = progress] {
            QMetaObject::invokeMethod(
                &jobPool(), [this, delivery = task(link)] { finish(delivery); }, Qt::QueuedConnection);
        });
    }

    void finish(const Delivery& delivery) {
        const std::shared_ptr<State> self = shared_from_this();
        std::erase(busy(), self);
        isBusy = false;
        const bool deliver = wantsResult;
        startWaiting();
        if (deliver) {
            delivery();
        }
    }
};

JobFailures& JobFailures::instance() {
    static auto* const failures = new JobFailures;
    return *failures;
}

Error Job::reportOutOfMemory() {
    Error error{"there is not enough memory; close some levels or other programs, and try again"};
    emit JobFailures::instance().failed(error);
    return error;
}

Job::Job(QString label, Overtaken overtaken) : state_(std::make_shared<State>()) {
    state_->label = std::move(label);
    state_->overtaken = overtaken;
}

Job::~Job() {
    cancel();
}

void Job::enqueue(Task task) {
    if (state_->overtaken == Overtaken::Cancel) {
        cancel();
    }
    state_->waiting = std::move(task);
    state_->startWaiting();
}

void Job::cancel() {
    state_->waiting = {};
    state_->wantsResult = false;
    state_->progress.cancel();
}

bool Job::isBusy() const {
    return state_->isBusy;
}

std::vector<Job::Running> Job::running() {
    std::vector<Running> all;
    for (const auto& state : State::busy()) {
        all.push_back(
            {state->wantsResult ? state->label : QString(), state->progress, state->clock.elapsed()});
    }
    return all;
}

} // namespace levelweft
