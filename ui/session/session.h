#pragma once

#include "core/edit/document.h"
#include "ui/widgets/job.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace levelweft {

/// Something about a level that stays above the canvas until it is dealt with.
struct Notice {
    /// A notice replaces the one with the same id.
    QString id;
    QString text;
    /// Buttons. Choosing one dismisses the notice.
    std::vector<std::pair<QString, std::function<void()>>> choices;
};

/// A document in a tab: its file, which it saves and watches, its palette file, and how it is being viewed.
class Session : public Document {
    Q_OBJECT

public:
    /// A level that has no file yet. `folder`, if known, is where it is likely to be saved, and gives its
    /// palette.
    Session(const Level& level, QString name, QString folder = {}, SpatialIndex index = {});

    /// Empty until the level has a file.
    const QString& path() const { return path_; }
    /// The file's name, or what stands for it.
    QString name() const;
    /// The file's folder, or the one given at the start; may be empty.
    const QString& folder() const { return folder_; }
    const QString& stamp() const { return stamp_; }
    /// Declares that `saved` is what the file at `path` held when it had `stamp`.
    void attach(const QString& path, const Level& saved, const QString& stamp);
    /// Follows a file that was renamed, with its contents as they were.
    void fileRenamed(const QString& path);

    bool isModified() const;
    /// For a level that holds work although it was never edited here, such as an import.
    void markModified();

    /// Saves a snapshot in the background. Edits made meanwhile leave the level modified.
    void save(const QString& path, const std::function<void(const Result<QStringList>&)>& done);
    bool isSaving() const { return saving_.isBusy(); }
    /// Whether someone else has written the file since it was last read or saved here.
    bool changedOnDisk() const;
    /// Takes the file's contents as an undo step.
    void reload();

    /// Writes the palette that applies to this level, making a palette.json beside it if there is none. A
    /// level with no folder keeps the change until it is saved. A palette file that cannot be read is not
    /// replaced.
    Result<> savePalette(const Palette& palette);
    bool hasUnsavedPalette() const { return paletteUnsaved_; }
    /// Reads the palette again, after another tab or program has changed it.
    void reloadPalette();

    const std::vector<Notice>& notices() const { return notices_; }
    void addNotice(Notice notice);
    void removeNotice(const QString& id);

    /// The checker's route from spawn to exit in world positions, when it is to be shown; else empty.
    const std::vector<Vec3>& route() const { return route_; }
    void setRoute(std::vector<Vec3> route);

    /// Where new objects go on XZ. Always 0 on XY.
    double workingHeight() const { return level().grid.plane == Plane::XZ ? workingHeight_ : 0; }
    void setWorkingHeight(double height) { workingHeight_ = height; }

signals:
    /// The path, the name or whether the level is modified may have changed.
    void statusChanged();
    void saved();
    /// A file came or went beside the level.
    void folderChanged();
    void paletteSaved();
    void noticesChanged();
    void routeChanged();

private:
    void watch();
    void lookAtDisk();
    void takeDiskVersion(bool evenIfModified);
    void noteBadLines();
    void adoptFolder(const QString& folder);
    void renameInPalette(Name from, Name to);

    QString name_;
    QString path_;
    QString folder_;
    /// What the file holds. Empty when nothing on disk holds this level.
    std::optional<Level> saved_;
    QString stamp_;
    bool paletteUnsaved_ = false;
    std::vector<Notice> notices_;
    std::vector<Vec3> route_;
    double workingHeight_ = 0;
    QFileSystemWatcher watcher_;
    QTimer settleTimer_;
    Job saving_{"Saving", Job::Overtaken::Finish};
    Job reloading_{"Reloading"};
};

} // namespace levelweft
