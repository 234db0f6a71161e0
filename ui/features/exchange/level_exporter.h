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
    /// Repeats the last export, or returns false if there was none. If the exported file has been edited
    /// since, a notice asks before replacing it.
    bool repeat();
    /// Returns when every export that was asked for has ended.
    void finish() const;

private:
    struct Export {
        QString path;
        Values values;
        /// The `contentDigest` of the file right after this export.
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
    /// The notes of the last export, so that repeating it does not show the same ones again.
    QStringList notesShown_;
    /// An export that waits for the running one, because it needs the digest that the running one produces.
    std::function<void()> next_;
    Job job_{"Exporting"};
};

} // namespace levelweft
