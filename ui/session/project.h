#pragma once

#include "core/edit/shared_palette.h"
#include "ui/session/file_watch.h"

#include <QHash>

#include <optional>

namespace levelweft {

class ProjectModels;
class Session;

/// A palette.json and its loaded pictures and models, for all the tabs below it. It follows them as they
/// change on disk.
class Project : public SharedPalette {
    Q_OBJECT

public:
    /// See `SharedPalette::path`. Without a file it has the built-in palette.
    explicit Project(const QString& palettePath);
    ~Project() override;

    /// What its paths are relative to. Empty when `path` is.
    QString folder() const;
    /// Why its file cannot be read. The palette is then the last good one, and cannot be changed.
    const std::optional<Error>& problem() const { return problem_; }
    /// Whether it holds edits that have had no folder to be written to.
    bool hasUnsavedEdits() const;
    /// Takes up what has changed on disk now, without waiting for the watch.
    void refresh();

    Result<> change(const std::function<void(Palette&)>& edit) override;

    /// A session is one of its tabs from `join` to `leave`.
    void join(Session& session) { tabs_.push_back(&session); }
    void leave(const Session& session) { std::erase(tabs_, &session); }

    /// Levels that hold a prefab: the open ones, and the paths of the rest.
    struct Users {
        QList<Session*> tabs;
        QStringList files;

        QStringList names() const;
    };
    Users usersOf(Name name, const Document& except) const;
    bool isUsedBeyond(const Document& document, Name name) const override;

signals:
    void problemChanged();
    /// Its first change has made its file.
    void fileMade();

private:
    struct LoadedSprite {
        QString stamp;
        std::shared_ptr<const Sprite> sprite;
    };

    /// Gives each prefab and tileset the present version of its art, and shows the result.
    void adopt(Palette palette);

    std::optional<Error> problem_;
    /// Of the file as it was last read or written. Empty before the first look.
    std::optional<QString> stamp_;
    QHash<QString, LoadedSprite> sprites_;
    /// By their version.
    QHash<QString, Pictures> sheets_;
    std::unique_ptr<ProjectModels> models_;
    std::vector<Session*> tabs_;
    FileWatch watch_{[this] { refresh(); }};
};

/// Finds the one Project of each folder. A project lives for as long as something holds it.
class Projects : public QObject {
    Q_OBJECT

public:
    /// An empty folder gets a new project of its own, which has no file.
    std::shared_ptr<Project> of(const QString& folder);

signals:
    /// A palette.json has come or gone, so a folder may belong to another project now.
    void rearranged();

private:
    void watchPlaces();

    QHash<QString, std::weak_ptr<Project>> byFolder_;
    /// The folders that were asked about, each with the project that it was given.
    QHash<QString, std::weak_ptr<Project>> asked_;
    FileWatch watch_{[this] { emit rearranged(); }};
};

} // namespace levelweft
