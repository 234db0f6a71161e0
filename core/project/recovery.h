#pragma once

#include "core/model/level.h"

#include <QLockFile>

namespace levelweft {

/// What is stored about an open level, so that it can be restored after a crash.
struct RecoveryEntry {
    QString name;
    /// Empty for a level that was never saved.
    QString path;
    /// The file's `diskStamp` as the editor last knew it.
    QString stamp;
    /// Empty when the level had no unsaved changes.
    std::optional<Level> level;
    /// Palette edits that had no folder to be written to yet.
    std::optional<Palette> palette;
    /// Why `level` came back without its recipes and settings; empty when it has them.
    QString recipeProblem;
};

Result<> writeRecoveryEntry(const QString& file, const RecoveryEntry& entry);
Result<RecoveryEntry> readRecoveryEntry(const QString& file);
/// The entry's name and whether it holds unsaved work, as a line for a list. It does not read the level.
QString recoveryEntryTitle(const QString& file);
void removeRecoveryEntry(const QString& file);

/// Sets or clears a marker that stands from just before a level is opened until it has been drawn, checked
/// and generated once. A level that is still marked after a crash may have caused the crash.
void setOpeningMarker(const QString& file, bool isOpening);
bool hasOpeningMarker(const QString& file);

/// One editor's folder of recovery entries, locked for as long as this object lives, so that no other editor
/// takes them for the remains of a crash.
class RecoveryFolder {
public:
    /// A new folder below `root`.
    static std::unique_ptr<RecoveryFolder> create(const QString& root);
    /// Locks and returns the folders below `root` whose editor is no longer running.
    static std::vector<std::unique_ptr<RecoveryFolder>> claimAbandoned(const QString& root);

    explicit RecoveryFolder(const QString& path);
    RecoveryFolder(const RecoveryFolder&) = delete;
    RecoveryFolder& operator=(const RecoveryFolder&) = delete;
    /// Removes the folder only if it has no entries.
    ~RecoveryFolder();

    QString entryPath(int number) const;
    /// The paths of the entries, in the order of their numbers.
    QStringList entries() const;

private:
    QString path_;
    QLockFile lock_;
};

} // namespace levelweft
