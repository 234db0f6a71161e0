#pragma once

#include "ui/features/world/world_study.h"
#include "ui/session/workspace.h"

namespace levelweft {

/// Follows the levels of one folder, in their tabs and on disk, and proves their worlds in the background
/// after each change. The folder is that of the current level, until another is chosen. There is one in the
/// shell, found with `findChild`.
class LiveWorld : public QObject {
    Q_OBJECT

public:
    LiveWorld(Workspace& workspace, QObject* parent);

    /// Empty until a level with a folder has been opened, or a folder has been chosen.
    const QString& folder() const { return folder_; }
    void setFolder(const QString& folder);
    /// The folder's level files, in natural order.
    const QStringList& paths() const { return paths_; }
    /// Null while there is no folder.
    Project* project() const { return project_.get(); }
    /// Looks at the disk now, without waiting for the watch.
    void rescan();

    /// The paths before and after each renaming of a level, oldest first, for undo steps that name files.
    using Renames = std::vector<std::pair<QString, QString>>;
    const Renames& renames() const { return renames_; }
    void noteRename(const QString& path, const QString& newPath) { renames_.emplace_back(path, newPath); }

    /// The latest finished study; never null.
    const std::shared_ptr<const WorldStudy>& study() const { return study_; }
    /// Whether that study has seen every change.
    bool isCurrent() const { return !isOutOfDate_ && !isStudying_; }
    /// Returns a task that studies the levels as they are now, for a command that cannot wait for the
    /// background study. It searches only the levels that have changed since the latest study.
    std::function<std::shared_ptr<const WorldStudy>(const Progress&)> makeStudyTask() const;

signals:
    void pathsChanged();
    /// There is another study, or the latest has gone out of date.
    void studyChanged();

private:
    void followCurrent();
    void findProject();
    void followPalette();
    void studySoon();
    void studyNow();

    Workspace& workspace_;
    QString folder_;
    QStringList paths_;
    Renames renames_;
    std::shared_ptr<Project> project_;
    /// The project's palette without the world map, so that moving a level on the map does not count as a
    /// palette change.
    Palette palette_;
    int paletteVersion_ = 0;
    /// For each tab, a number that no other tab has had.
    QHash<const Session*, int> tabNumbers_;
    int lastTabNumber_ = 0;
    std::shared_ptr<const WorldStudy> study_ = std::make_shared<const WorldStudy>();
    bool isOutOfDate_ = false;
    bool isStudying_ = false;
    QTimer pause_;
    FileWatch watch_{[this] { rescan(); }};
    Job studying_;
};

} // namespace levelweft
