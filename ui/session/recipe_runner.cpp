#include "ui/session/recipe_runner.h"

namespace levelweft {

void RecipeRunner::run(Session& session, const QString& stepName, const RecipeRequest& request, Stage stage) {
    run(session, stepName, regenerationOf(request), stage);
}

void RecipeRunner::run(Session& session, const QString& stepName, const Regeneration& change, Stage stage) {
    if (session_ != &session) {
        cancel();
        session_ = &session;
    }
    if (const QString hold = session.holdReason(); !hold.isEmpty()) {
        cancel();
        emit failed({"nothing is generated while " + hold});
        return;
    }
    pending_ = {stepName, change, stage};
    // A running preview is left to finish, so that a drag shows steps on the way.
    if (!awaitsResult_ || stage == Stage::Final) {
        startPending();
    }
}

void RecipeRunner::cancel() {
    job_.cancel();
    awaitsResult_ = false;
    pending_.reset();
    transaction_.reset();
}

void RecipeRunner::startPending() {
    const PendingRun pendingRun = *std::exchange(pending_, {});
    if (transaction_ && !transaction_->isOpen()) {
        transaction_.reset();
    }
    awaitsResult_ = true;
    job_.start(
        [base = transaction_ ? transaction_->start() : session_->committed(), change = pendingRun.change,
         palette = session_->palette()](const Progress& progress) { return change(base, palette, progress); },
        [this, pendingRun, revision = session_->revision()](const Result<Regenerated>& result) {
            finish(pendingRun, revision, result);
        });
}

void RecipeRunner::finish(const PendingRun& pendingRun, std::uint64_t revision,
                          const Result<Regenerated>& result) {
    awaitsResult_ = false;
    if (!session_) {
        cancel();
        return;
    }
    const bool isFinal = pendingRun.stage == Stage::Final;
    const bool designerIsMidGesture = !transaction_ && session_->level() != session_->committed();
    if (result && (session_->revision() != revision || designerIsMidGesture)) {
        pending_ = pending_.value_or(pendingRun);
        QTimer::singleShot(designerIsMidGesture ? 100 : 0, this, [this] {
            if (pending_ && session_ && !awaitsResult_) {
                startPending();
            }
        });
        return;
    }
    if (result) {
        if (!transaction_) {
            transaction_ = std::make_unique<Transaction>(*session_, pendingRun.stepName);
        }
        transaction_->level = result->level;
        transaction_->selection = {};
        if (isFinal) {
            std::exchange(transaction_, {})->commit();
        } else {
            transaction_->preview();
        }
    } else if (isFinal) {
        transaction_.reset();
    }
    if (pending_) {
        startPending();
    }
    if (result) {
        emit shown(result->notes);
    } else {
        emit failed(result.error());
    }
}

} // namespace levelweft
