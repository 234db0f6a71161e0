#include "ui/session/bulk_edit.h"

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/edit/painting.h"

namespace levelweft {
namespace {

/// Up to this size, an edit takes a fraction of a second and runs on the UI thread.
constexpr double largestDirectEdit = 1'100'000;

QString commitEdit(Document& document, const QString& stepName, const BulkEdit& edit) {
    Transaction transaction(document, stepName);
    const QString message = edit(document, transaction);
    return transaction.commit() ? message : capitalized(limits::tooManyObjects) + '.';
}

struct Outcome {
    Level level;
    Selection selection;
    SpatialIndex index;
    QString message;
};

/// Runs one edit in the background, then deletes itself. It is a child of the session, so closing the level
/// cancels it.
class BackgroundEdit : public QObject {
public:
    BackgroundEdit(Workspace& workspace, Session& session, const QString& stepName, BulkEdit edit)
        : QObject(&session), job_(stepName) {
        const auto work = [level = session.level(), palette = session.palette(), index = session.index(),
                           layers = session.layers(), storey = session.storey(),
                           layer = session.currentLayer(), selection = session.selection(), stepName,
                           edit = std::move(edit)](const Progress& progress) -> std::optional<Outcome> {
            Document copy(level, palette, index);
            copy.setLayers(layers);
            copy.setStorey(storey);
            copy.setCurrentLayer(layer);
            copy.select(selection);
            const QString message = commitEdit(copy, stepName, edit);
            return progress.cancelled()
                       ? std::nullopt
                       : std::optional(Outcome{copy.level(), copy.selection(), copy.index(), message});
        };
        job_.start(
            work,
            [this, &workspace, &session, stepName,
             before = session.level()](const std::optional<Outcome>& outcome) {
                deleteLater();
                if (outcome && session.level() != before) {
                    emit workspace.statusMessage(
                        QString("\"%1\" was not applied, because the level changed meanwhile.")
                            .arg(stepName));
                } else if (outcome) {
                    Transaction transaction(session, stepName);
                    transaction.level = outcome->level;
                    transaction.selection = outcome->selection;
                    session.adoptIndex(outcome->index);
                    transaction.commit();
                    emit workspace.statusMessage(outcome->message);
                }
            },
            [this](const Error&) { deleteLater(); });
    }

private:
    Job job_;
};

} // namespace

bool runsInBackground(double size) {
    return size > largestDirectEdit;
}

void applyBulkEdit(Workspace& workspace, const QString& stepName, double size, BulkEdit edit) {
    Session& session = *workspace.current();
    if (runsInBackground(size)) {
        new BackgroundEdit(workspace, session, stepName, std::move(edit));
    } else if (const QString message = commitEdit(session, stepName, edit); !message.isEmpty()) {
        emit workspace.statusMessage(message);
    }
}

void editSelection(Workspace& workspace, const QString& verb, BulkEdit edit) {
    const Session& session = *workspace.current();
    applyBulkEdit(workspace, selectionStepName(verb, session),
                  static_cast<double>(session.selection().count()), std::move(edit));
}

void removeSelection(Workspace& workspace, const QString& verb) {
    editSelection(workspace, verb, [](const Document& document, Transaction& transaction) {
        removeObjects(transaction.level, document.selection().ids());
        transaction.selection = {};
        return QString();
    });
}

void changeSelection(Workspace& workspace, const QString& verb,
                     std::function<ObjectChange(const Document&)> changeFor) {
    editSelection(workspace, verb,
                  [changeFor = std::move(changeFor)](const Document& document, Transaction& transaction) {
                      transaction.level.objects.change(document.selection().ids(), changeFor(document));
                      return QString();
                  });
}

QString selectionStepName(const QString& verb, const Document& document) {
    return verb + ' ' + counted(static_cast<qint64>(document.selection().count()), "object");
}

} // namespace levelweft
