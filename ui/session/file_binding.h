#pragma once

#include "core/format/level_file.h"
#include "ui/session/file_watch.h"
#include "ui/session/notice_board.h"
#include "ui/widgets/job.h"

namespace levelweft {

/// Ties a document to its level file: saves it, watches it, and takes up what other programs write there.
class FileBinding : public QObject {
    Q_OBJECT

public:
    /// `name` and `folder` stand in until there is a file.
    FileBinding(Document& document, NoticeBoard& notices, QString name, QString folder);

    /// Empty until the level has a file.
    const QString& path() const { return path_; }
    /// The file's name, or what stands for it.
    QString name() const;
    /// The file's folder, or the one given at the start; may be empty.
    const QString& folder() const { return folder_; }
    const QString& stamp() const { return stamp_; }
    /// Declares that the document was read as `loaded` from the file at `path`, when that had `stamp`.
    void open(const QString& path, const LoadedLevel& loaded, const QString& stamp);
    /// Declares that the document was made from the version of its file that had `stamp`, which is gone.
    void basedOnOlderVersion(const QString& stamp);
    /// Follows a file that was renamed, with its contents as they were.
    void renamed(const QString& path);

    bool isModified() const;
    /// For a level that holds work although it was never edited here, such as an import.
    void markModified();

    /// Saves a snapshot in the background. Edits made meanwhile leave the level modified. Another level that
    /// it replaces keeps its hand work as .old files.
    void save(const QString& path, const std::function<void(const Result<QStringList>&)>& done);
    bool isSaving() const { return saving_.isBusy(); }
    /// Whether someone else has written the file since it was last read or saved here.
    bool changedOnDisk() const;
    /// Takes the file's contents as an undo step.
    void reload() { takeDiskVersion(true); }

    /// Why the recipe file cannot be read, while it cannot.
    const std::optional<Error>& recipeProblem() const { return recipeProblem_; }

signals:
    /// The path, the name or whether the level is modified may have changed.
    void statusChanged();
    /// It has been opened, saved or reloaded, perhaps in another folder.
    void attached();
    void saved();
    /// A file came or went beside the level.
    void folderChanged();
    void recipeProblemChanged();

private:
    struct DiskVersion;

    void attach(const QString& path, std::optional<Level> savedLevel, const QString& stamp);
    void lookAtDisk();
    void takeDiskVersion(bool evenIfModified);
    void follow(const DiskVersion& version, const LoadedLevel& loaded, bool evenIfModified);
    void takeMendedRecipeFile();
    void setRecipeProblem(const std::optional<Error>& problem);
    void setRecipeFileAside();
    void noteBadLines();

    Document& document_;
    NoticeBoard& notices_;
    QString name_;
    QString path_;
    QString folder_;
    /// What the file holds. Empty when nothing on disk holds this level.
    std::optional<Level> saved_;
    /// What the last reload gave. Its dressing may differ from the file's, but that is no work of the
    /// designer's.
    std::optional<Level> reloaded_;
    QString stamp_;
    std::optional<Error> recipeProblem_;
    /// The document was read while its recipe file was damaged, and so has none of what that holds.
    bool lacksRecipeFile_ = false;
    FileWatch watch_{[this] { lookAtDisk(); }};
    Job saving_{"Saving", Job::Overtaken::Finish};
    Job reloading_{"Reloading"};
};

} // namespace levelweft
