#pragma once

#include "core/edit/transaction.h"
#include "core/generate/regenerate.h"
#include "ui/session/session.h"

namespace levelweft {

/// Regenerates a level off the UI thread, and commits the result as an undo step. Previews that lead up to a
/// final request, as in a slider drag, share that one step. If the level is edited meanwhile, the run starts
/// over. Every request fails while the level is on hold (see `Session::holdReason`).
class RecipeRunner : public QObject {
    Q_OBJECT

public:
    enum class Stage { Preview, Final };

    void run(Session& session, const QString& stepName, const RecipeRequest& request,
             Stage stage = Stage::Final);
    void run(Session& session, const QString& stepName, const Regeneration& change,
             Stage stage = Stage::Final);
    /// Stops the run and rolls back any preview.
    void cancel();
    /// Whether a run or a drag is under way.
    bool isActive() const { return awaitsResult_ || pending_ || transaction_ != nullptr; }

signals:
    /// A preview or a final result has been applied to the level.
    void shown(const QStringList& notes);
    /// The request failed. If it was a final one, the level is left unchanged.
    void failed(const levelweft::Error& error);

private:
    struct PendingRun {
        QString stepName;
        Regeneration change;
        Stage stage;
    };

    void startPending();
    void finish(const PendingRun& pendingRun, std::uint64_t revision, const Result<Regenerated>& result);

    QPointer<Session> session_;
    std::optional<PendingRun> pending_;
    std::unique_ptr<Transaction> transaction_;
    bool awaitsResult_ = false;
    Job job_{"Generating"};
};

} // namespace levelweft
