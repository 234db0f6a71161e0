#include "core/base/files.h"
#include "core/format/format.h"
#include "core/format/palette_file.h"
#include "core/format/tmx/role_suggestions.h"
#include "core/format/tmx/source_map.h"
#include "core/format/tmx/tilesets/map_art.h"
#include "core/format/tmx/world_file.h"
#include "core/model/palette/world_map.h"
#include "core/project/level_folder.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QFileDialog>
#include <QPointer>

#include <deque>

namespace levelweft {
namespace {

const QStringList tiledExtensions = {"tmx", "tmj", "json", "world"};

struct ImportedMap {
    LoadedLevel loaded;
    SpatialIndex index;
    tmx::RoleSuggestions roles;
};

void offerRoles(Session& session, const tmx::RoleSuggestions& roles) {
    const auto accept = [&session, roles] {
        const Result<> given = session.editPalette(
            "Give roles", [&](Palette& palette, Level&) { tmx::giveRoles(palette, roles); });
        if (!given) {
            session.addNotice({"roles", "The roles were not given. " + given.error().text()});
        }
    };
    session.addNotice({"roles",
                       "To check this level, mark " + tmx::suggestionsText(roles, session.palette()) + '.',
                       {{"Mark Them", accept}}});
}

/// If the imported level is first saved in a project other than `first`, copies its tilesets there.
void copyArtOnFirstSave(Session& session, const std::shared_ptr<Project>& first) {
    const auto follow = [&session, first] {
        if (&session.project() == first.get()) {
            return;
        }
        // Unlike the general offer to add a former project's art, this also renames tilesets that clash.
        session.removeNotice("formerArt");
        const Result<> brought =
            session.editPalette("Bring the map's art along", [&](Palette& palette, Level& level) {
                tmx::copyUsedTiles(first->palette(), palette, level);
            });
        if (!brought) {
            session.addNotice(
                {"art", "The map's art was not added to this project. " + brought.error().text()});
        }
    };
    QObject::connect(&session.file(), &FileBinding::attached, &session, follow, Qt::SingleShotConnection);
}

/// The palette files that exist only because a map was opened. Each is removed again once no tab and no level
/// uses it, so that looking at a game's map leaves nothing in its folder. One that was edited stays.
class ProvisionalPalettes {
public:
    /// Runs `import`, which may create or change the palette file at `path`.
    void track(const QString& path, const std::function<void()>& import) {
        const bool isProvisional = !isPresent(path) || isUnedited(path);
        import();
        if (const Result<QByteArray> bytes = readFile(path); bytes && isProvisional) {
            written_[path] = *bytes;
        }
    }

    void removeUnused(const Workspace& workspace) {
        for (const QString& path : written_.keys()) {
            if (std::ranges::any_of(workspace.sessions(),
                                    [&](const auto& tab) { return tab->project().path() == path; })) {
                continue;
            }
            if (isUnedited(path) && !hasLevels(path)) {
                QFile::remove(path);
            }
            written_.remove(path);
        }
    }

    /// Whether imports alone have written the file.
    bool isUnedited(const QString& path) const {
        return written_.contains(path) && readFile(path).value_or(QByteArray()) == written_[path];
    }

private:
    static bool hasLevels(const QString& path) {
        return std::ranges::any_of(levelsIn(QFileInfo(path).path(), true), [&](const QString& level) {
            return findPaletteFile(QFileInfo(level).path()) == path;
        });
    }

    /// What the imports last wrote into each file.
    QHash<QString, QByteArray> written_;
};

/// Reads maps one after another, since each must see the tilesets that those before it have added.
class MapImporter {
public:
    explicit MapImporter(Shell& shell) : shell_(shell) {
        QObject::connect(&shell.workspace(), &Workspace::sessionClosing, &receiver_,
                         [this] { palettes_.removeUnused(shell_.workspace()); });
    }

    /// The art goes into the project of `folder`. `plane` is "XY" or "XZ", or empty if nobody was asked.
    void import(const QString& path, const QString& folder, const QString& plane = {}) {
        const bool isWorld = path.endsWith(".world", Qt::CaseInsensitive);
        const Result<std::vector<tmx::WorldMap>> maps =
            isWorld ? tmx::mapsOfWorld(path) : std::vector<tmx::WorldMap>{{path}};
        if (!maps) {
            refuse(path, maps.error());
            return;
        }
        for (const auto& [map, corner] : *maps) {
            enqueue({map, folder, plane, isWorld ? std::optional(corner) : std::nullopt});
        }
    }

private:
    struct Request {
        QString path;
        QString folder;
        QString plane;
        /// The map's position in its Tiled world, if it is part of one.
        std::optional<QPointF> corner;
        /// A tab with the same map on the other plane. It is closed, unless its level has been edited.
        QPointer<Session> replaced;
    };

    void enqueue(const Request& request) {
        waiting_.push_back(request);
        if (waiting_.size() == 1) {
            readNext();
        }
    }

    static Result<ImportedMap> read(const Request& request, const Progress& progress) {
        const Values values = request.plane.isEmpty() ? Values() : Values().set("tmx-plane", request.plane);
        return loadPalette(findPaletteFile(request.folder)).and_then([&](Palette palette) {
            return importLevel(request.path, {.palette = palette, .values = values, .progress = progress})
                .map([&](const LoadedLevel& loaded) {
                    if (loaded.addToPalette) {
                        loaded.addToPalette(palette);
                    }
                    ImportedMap map{loaded, {}, tmx::suggestRoles(loaded.level, palette)};
                    map.index.update(loaded.level);
                    return map;
                });
        });
    }

    void readNext() {
        const auto take = [this](const Result<ImportedMap>& map) {
            const Request request = waiting_.front();
            map ? show(request, *map) : refuse(request.path, map.error());
            waiting_.pop_front();
            if (!waiting_.empty()) {
                readNext();
            }
        };
        job_.start([request = waiting_.front()](const Progress& progress) { return read(request, progress); },
                   take, [take](const Error& error) { take(fail(error)); });
    }

    void refuse(const QString& path, const Error& error) {
        showError(&shell_, QFileInfo(path).fileName() + " could not be imported.", error);
    }

    void show(const Request& request, const ImportedMap& map) {
        Workspace& workspace = shell_.workspace();
        const auto addArt = [&](Session& session) {
            return session.editPalette("Import the map's art", [&](Palette& palette, const Level& level) {
                if (map.loaded.addToPalette) {
                    map.loaded.addToPalette(palette);
                }
                if (request.corner) {
                    setWorldPlace(
                        palette,
                        worldKeyOf(QDir(request.folder).filePath(session.name()), session.project().folder()),
                        tmx::placeInWorld(level, *request.corner));
                }
            });
        };
        // Where no palette can be made, the art waits for the level's first save.
        const bool hasPlace =
            QFileInfo(request.folder).isWritable() || !findPaletteFile(request.folder).isEmpty();
        Session& session = workspace.add(std::make_unique<Session>(
            workspace.projects(), map.loaded.level, QFileInfo(request.path).completeBaseName(),
            hasPlace ? request.folder : QString(), map.index));
        session.file().markModified();
        const Palette former = session.palette();
        palettes_.track(session.project().path(), [&] {
            if (const Result<> added = addArt(session); !added) {
                showError(&shell_, "The map's art was not added to the palette.", added.error());
            }
        });
        if (hasPlace) {
            copyArtOnFirstSave(session, workspace.projects().of(request.folder));
        }
        QStringList notes = map.loaded.notes;
        if (const QString path = session.project().path();
            session.palette() != former && isPresent(path) && !palettes_.isUnedited(path)) {
            notes += "The map's art is now in the project's palette, and stays there even if you do not save "
                     "the map. Undo takes it out.";
        }
        if (!notes.isEmpty()) {
            session.addNotice({"notes", notes.join('\n')});
        }
        if (!map.roles.empty()) {
            offerRoles(session, map.roles);
        }
        if (request.plane.isEmpty() && tmx::hasSourceMap(session.level())) {
            offerViewFromAbove(session, request);
        }
        if (request.replaced && isAsImported(*request.replaced)) {
            workspace.close(*request.replaced);
        }
        emit shell_.files().opened();
    }

    static bool isAsImported(const Session& session) {
        return session.path().isEmpty() && session.committed() == session.history().steps().front().level;
    }

    /// A map does not say how it is seen, and the checker and the playtest depend on that.
    void offerViewFromAbove(Session& session, Request request) {
        request.plane = "XZ";
        request.replaced = &session;
        session.addNotice({"plane",
                           "This map is checked and played from the side, as a platformer.",
                           {{"It Is Seen from Above", [this, request] { enqueue(request); }}}});
    }

    Shell& shell_;
    std::deque<Request> waiting_;
    ProvisionalPalettes palettes_;
    QObject receiver_;
    Job job_{"Importing"};
};

void chooseAndImport(Shell& shell, MapImporter& importer) {
    const QFileInfo file(
        QFileDialog::getOpenFileName(&shell, "Import a Tiled Map", shell.files().startFolder(),
                                     "Tiled map or world (*." + tiledExtensions.join(" *.") + ')'));
    if (file.filePath().isEmpty()) {
        return;
    }
    const QStringList planes = {"XY", "XZ"};
    const int answer = ask(&shell, "How is " + file.fileName() + " seen?",
                           "From the side it lies on XY, as a platformer does, and from above on XZ. A map "
                           "that was exported from Levelweft keeps its own plane.",
                           {"From the Side", "From Above", "Cancel"});
    const Session* open = shell.workspace().current();
    const QFileInfo neighbor = open && !open->path().isEmpty() ? QFileInfo(open->path()) : file;
    if (answer < planes.size()) {
        importer.import(file.filePath(), neighbor.absolutePath(), planes[answer]);
    }
}

} // namespace

void installImportCommand(Shell& shell) {
    const auto importer = std::make_shared<MapImporter>(shell);
    shell.files().addOpener(tiledExtensions, [importer](const QString& path) {
        importer->import(path, QFileInfo(path).absolutePath());
    });
    shell.addCommand({.id = "file.import",
                      .text = "&Import a Tiled Map...",
                      .menu = "File",
                      .section = 30,
                      .icon = "import",
                      .keys = {"Ctrl+I"},
                      .needsLevel = false,
                      .run = [&shell, importer] { chooseAndImport(shell, *importer); }});
}

} // namespace levelweft
