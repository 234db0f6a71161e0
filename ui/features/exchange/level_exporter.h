#pragma once

#include "core/format/format.h"
#include "ui/shell/shell.h"

namespace levelweft {

/// Exports one level in the background. Its last export is remembered with the level's file, between runs
/// too.
class LevelExporter : public QObject {
    Q_OBJECT

public:
    /// The session becomes its parent.
    LevelExporter(Shell& shell, Session& session);

    /// Asks for the format's options, if it has any, and for a file.
    void exportAs(const Format& format);
    /// False when the level has not been exported. If the file has been edited since, it asks instead.
    bool repeat();
    /// Returns when every export that was asked for has ended.
    void finish() const;

private:
    struct Export {
        QString path;
        Values values;
        /// Of the file as this export left it.
        QString digest;
    };

    std::optional<Export> last() const;
    void remember(const Export& done);
    std::optional<Values> askForOptions(const Format& format, const Values& previous) const;
    QString askForPath(const Format& format, const QString& previous) const;
    /// `mayReplaceEdits` is for a file that the designer has just agreed to replace.
    void run(const Export& wanted, bool mayReplaceEdits);
    void offerToReplace(const Export& wanted);
    void report(const Export& done, const QStringList& notes);

    Shell& shell_;
    Session& session_;
    /// The last export of a level that has no file yet.
    std::optional<Export> pending_;
    /// A repeated export does not bring up the same notes again.
    QStringList notesShown_;
    /// What waits for the running export, since only that will know the file's new digest.
    std::function<void()> next_;
    Job job_{"Exporting"};
};

} // namespace levelweft
