#pragma once

#include "core/edit/transaction.h"
#include "core/generate/regenerate.h"
#include "ui/session/session.h"

namespace levelweft {

/// Regenerates a level off the UI thread, and makes the result an undo step. Previews that lead up to a final
/// request, as in a slider drag, share its one step. If the level is edited meanwhile, the run starts over.
/// A level that is on hold fails every request.
class RecipeRunner : public QObject {
    Q_OBJECT

public:
    enum class Stage { Preview, Final };

    void run(Session& session, const QString& stepName, const RecipeRequest& request,
             Stage stage = Stage::Final);
    void run(Session& session, const QString& stepName, const Regeneration& change,
             Stage stage = Stage::Final);
    /// Stops, and takes back any preview.
    void cancel();
    /// Whether a run or a drag is under way.
    bool isActive() const { return awaitsResult_ || latest_ || transaction_ != nullptr; }

signals:
    /// A preview or a final result is in the level.
    void shown(const QStringList& notes);
    /// The request could not be met; a final one has changed nothing.
    void failed(const levelweft::Error& error);

private:
    struct Order {
        QString stepName;
        Regeneration change;
        Stage stage;
    };

    void startLatest();
    void finish(const Order& order, std::uint64_t revision, const Result<Regenerated>& result);

    QPointer<Session> session_;
    std::optional<Order> latest_;
    std::unique_ptr<Transaction> transaction_;
    bool awaitsResult_ = false;
    Job job_{"Generating"};
};

} // namespace levelweft
