#pragma once

#include "core/edit/shared_palette.h"
#include "ui/session/file_watch.h"

#include <QHash>

#include <optional>

namespace levelweft {

class ProjectModels;
class Session;

/// A palette.json with its loaded pictures and models, shared by the tabs of all levels in and below its
/// folder. It reloads these files when they change on disk.
class Project : public SharedPalette {
    Q_OBJECT

public:
    /// See `SharedPalette::path`. Without a file it has the built-in palette.
    explicit Project(const QString& palettePath);
    ~Project() override;

    /// The folder that the palette's paths are relative to. Empty when `path` is empty.
    QString folder() const;
    /// Why the palette file cannot be read. The palette is then the last good one, and cannot be changed.
    const std::optional<Error>& problem() const { return problem_; }
    /// Whether the palette was edited while there was no folder to write it to.
    bool hasUnsavedEdits() const;
    /// Reloads whatever has changed on disk now, without waiting for the file watch.
    void refresh();

    Result<> change(const std::function<void(Palette&)>& edit) override;

    /// A session counts as one of the project's tabs from `join` until `leave`.
    void join(Session& session) { tabs_.push_back(&session); }
    void leave(const Session& session) { std::erase(tabs_, &session); }

    /// The levels that use a prefab: the open ones as tabs, and the rest as paths.
    struct Users {
        QList<Session*> tabs;
        QStringList files;

        QStringList names() const;
    };
    Users usersOf(Name name, const Document& except) const;
    bool isUsedOutside(const Document& document, Name name) const override;

signals:
    void problemChanged();
    /// The first change of the palette has created its file.
    void fileMade();

private:
    struct LoadedSprite {
        QString stamp;
        std::shared_ptr<const Sprite> sprite;
    };

    /// Gives each prefab and tileset the current version of its art, and makes the result the project's
    /// palette.
    void adopt(Palette palette);

    std::optional<Error> problem_;
    /// The `fileStamp` of the palette file when it was last read or written. Null before the first read.
    std::optional<QString> stamp_;
    QHash<QString, LoadedSprite> sprites_;
    /// Tileset pictures, keyed by the paths and stamps of their files.
    QHash<QString, Pictures> sheets_;
    std::unique_ptr<ProjectModels> models_;
    std::vector<Session*> tabs_;
    FileWatch watch_{[this] { refresh(); }};
};

/// Finds the one Project of each folder. A project lives for as long as something holds it.
class Projects : public QObject {
    Q_OBJECT

public:
    /// The project that `folder` belongs to. An empty string gets a new project of its own, which has no
    /// file.
    std::shared_ptr<Project> of(const QString& folder);

signals:
    /// A palette.json was created or removed, so a folder may belong to another project now.
    void rearranged();

private:
    void watchPaletteLocations();

    QHash<QString, std::weak_ptr<Project>> byPaletteFolder_;
    /// The project that `of` returned for each folder.
    QHash<QString, std::weak_ptr<Project>> byRequestedFolder_;
    FileWatch watch_{[this] { emit rearranged(); }};
};

} // namespace levelweft
