#pragma once

#include "core/format/level_file.h"
#include "ui/session/file_watch.h"
#include "ui/session/notice_board.h"
#include "ui/widgets/job.h"

namespace levelweft {

/// Ties a document to its level file: saves it, watches it, and reloads what other programs write there.
class FileBinding : public QObject {
    Q_OBJECT

public:
    /// `name` and `folder` stand in until there is a file.
    FileBinding(Document& document, NoticeBoard& notices, QString name, QString folder);

    /// Empty until the level has a file.
    const QString& path() const { return path_; }
    /// The file's name, or the placeholder name of a level that has no file.
    QString name() const;
    /// The file's folder, or the one given at the start; may be empty.
    const QString& folder() const { return folder_; }
    /// The `diskStamp` of the file when it was last read or saved here.
    const QString& stamp() const { return stamp_; }
    /// Records that the document was read as `loaded` from `path`, and that the file then had `stamp`.
    void open(const QString& path, const LoadedLevel& loaded, const QString& stamp);
    /// Records that the document is based on an earlier version of its file, which had `stamp`. The level
    /// then counts as modified.
    void basedOnOlderVersion(const QString& stamp);
    /// Follows a file that was renamed, with its contents as they were.
    void renamed(const QString& path);

    /// Records that the file has been rewritten to hold what the document now holds.
    void matchesDisk();

    bool isModified() const;
    /// Marks a level as unsaved although it was never edited here, such as an import.
    void markModified();

    /// Saves a snapshot in the background. Edits made meanwhile leave the level modified. Saving over a
    /// different level keeps that level's hand work as .old files.
    void save(const QString& path, const std::function<void(const Result<QStringList>&)>& done);
    bool isSaving() const { return saving_.isBusy(); }
    /// Whether someone else has written the file since it was last read or saved here.
    bool changedOnDisk() const;
    /// Replaces the document with the file's contents, as an undo step.
    void reload() { readDiskVersion(true); }

    /// Why the recipe file cannot be read; null if it can.
    const std::optional<Error>& recipeProblem() const { return recipeProblem_; }

signals:
    /// The path, the name or whether the level is modified may have changed.
    void statusChanged();
    /// The level has been opened, saved or reloaded, perhaps in another folder.
    void attached();
    void saved();
    /// A file was added to or removed from the level's folder.
    void folderChanged();
    void recipeProblemChanged();

private:
    struct DiskVersion;

    void attach(const QString& path, std::optional<Level> savedLevel, const QString& stamp);
    void checkDisk();
    void readDiskVersion(bool evenIfModified);
    void applyDiskVersion(const DiskVersion& version, const LoadedLevel& loaded, bool evenIfModified);
    void loadRepairedRecipeFile();
    void setRecipeProblem(const std::optional<Error>& problem);
    void setRecipeFileAside();
    void noteBadLines();

    Document& document_;
    NoticeBoard& notices_;
    QString name_;
    QString path_;
    QString folder_;
    /// The level as the file holds it. Null when nothing on disk holds this level.
    std::optional<Level> saved_;
    /// The level right after the last reload. Its dressing may differ from the file's, but that does not
    /// count as the designer's work, so the next reload may replace it without asking.
    std::optional<Level> reloaded_;
    QString stamp_;
    std::optional<Error> recipeProblem_;
    /// Whether the document was read while its recipe file was damaged, and so lacks that file's contents.
    bool lacksRecipeFile_ = false;
    FileWatch watch_{[this] { checkDisk(); }};
    Job saving_{"Saving", Job::Overtaken::Finish};
    Job reloading_{"Reloading"};
};

} // namespace levelweft
