#include "ui/session/session.h"

#include "core/base/words.h"
#include "core/format/level_file.h"
#include "core/format/palette_file.h"
#include "core/format/recipe_file.h"
#include "core/model/source_text.h"
#include "core/project/disk_stamp.h"

#include <QDir>

namespace levelweft {
namespace {

/// How long a burst of writes by another program gets to finish.
constexpr int settleMilliseconds = 150;

} // namespace

Session::Session(const Level& level, QString name, QString folder, SpatialIndex index)
    : Document(level, Palette::builtIn(), std::move(index)), name_(std::move(name)),
      folder_(std::move(folder)), saved_(level) {
    settleTimer_.setSingleShot(true);
    settleTimer_.setInterval(settleMilliseconds);
    connect(&settleTimer_, &QTimer::timeout, this, &Session::lookAtDisk);
    const auto lookSoon = [this] {
        if (!settleTimer_.isActive()) {
            settleTimer_.start();
        }
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &Session::folderChanged);
    connect(this, &Document::historyChanged, this, &Session::statusChanged);
    connect(this, &Document::prefabRenamed, this, &Session::renameInPalette);
    reloadPalette();
    noteBadLines();
}

QString Session::name() const {
    return path_.isEmpty() ? name_ : QFileInfo(path_).fileName();
}

void Session::attach(const QString& path, const Level& saved, const QString& stamp) {
    path_ = QFileInfo(path).absoluteFilePath();
    saved_ = saved;
    stamp_ = stamp;
    removeNotice("disk");
    adoptFolder(QFileInfo(path_).absolutePath());
    watch();
    settleTimer_.start();
    emit statusChanged();
}

void Session::fileRenamed(const QString& path) {
    const std::optional<Level> saved = saved_;
    attach(path, saved.value_or(Level()), diskStamp(path));
    saved_ = saved;
}

bool Session::isModified() const {
    if (!saved_) {
        return true;
    }
    Level now = committed();
    now.trackCursor = saved_->trackCursor;
    return now != *saved_;
}

void Session::markModified() {
    saved_.reset();
    emit statusChanged();
}

void Session::save(const QString& path, const std::function<void(const Result<QStringList>&)>& done) {
    const Level level = relinked(committed(), path_, path);
    const bool isRelinked = level.objects != committed().objects;
    reloading_.cancel();
    saving_.start(
        [level, path](const Progress& progress) {
            const Result<QStringList> result = saveLevel(level, path, progress);
            return std::pair(result, diskStamp(path));
        },
        [this, level, isRelinked, path, done](const std::pair<Result<QStringList>, QString>& outcome) {
            if (outcome.first) {
                const QString from = path_;
                attach(path, level, outcome.second);
                if (isRelinked) {
                    edit("Point at the maps from the new folder",
                         [&](Level& now) { now = relinked(now, from, path); });
                }
                emit saved();
            }
            done(outcome.first);
        });
}

bool Session::changedOnDisk() const {
    const QString now = path_.isEmpty() || isSaving() ? QString() : diskStamp(path_);
    return !now.isEmpty() && now != stamp_;
}

void Session::watch() {
    QStringList paths = {path_, recipePathOf(path_), folder_, findPaletteFile(folder_)};
    // A file that is replaced drops out of the watcher, so each look renews the list.
    paths.removeIf([watched = watcher_.files() + watcher_.directories()](const QString& path) {
        return watched.contains(path) || !QFileInfo::exists(path);
    });
    if (!paths.isEmpty()) {
        watcher_.addPaths(paths);
    }
}

void Session::lookAtDisk() {
    watch();
    reloadPalette();
    if (isSaving()) {
        settleTimer_.start();
    } else if (changedOnDisk()) {
        takeDiskVersion(false);
    } else if (!stamp_.isEmpty() && !QFileInfo::exists(path_)) {
        stamp_.clear();
        markModified();
        addNotice({"disk", name() + " is no longer on disk. Save to write it again."});
    }
}

void Session::reload() {
    takeDiskVersion(true);
}

void Session::takeDiskVersion(bool evenIfModified) {
    struct DiskVersion {
        QString stamp;
        Result<LoadedLevel> loaded;
        bool isAsSaved = false;
    };
    const auto read = [path = path_, folder = folder_, saved = saved_](const Progress& progress) {
        DiskVersion version{diskStamp(path), loadLevel(path, BadLines::Keep, progress)};
        version.isAsSaved =
            version.loaded && saved &&
            recipeJson(version.loaded->level, folder) == recipeJson(*saved, folder) &&
            levelText(version.loaded->level) == levelText(*saved, QFileInfo(path).completeBaseName());
        return version;
    };
    reloading_.start(read, [this, evenIfModified](const DiskVersion& version) {
        if (!version.loaded) {
            addNotice(
                {"disk", "The file changed on disk, but cannot be read. " + version.loaded.error().text()});
        } else if (version.isAsSaved && !evenIfModified) {
            attach(path_, saved_.value_or(version.loaded->level), version.stamp);
        } else if (evenIfModified || (!isModified() && level() == committed())) {
            replace("Reload from disk", version.loaded->level);
            attach(path_, committed(), version.stamp);
            noteBadLines();
            if (!version.loaded->notes.isEmpty()) {
                addNotice({"notes", version.loaded->notes.join('\n')});
            }
        } else {
            const auto keepMine = [this, version] { attach(path_, version.loaded->level, version.stamp); };
            addNotice({"disk",
                       name() + " changed on disk, and you have unsaved edits. If you load it, Undo brings "
                                "your version back.",
                       {{"Load Their Version", [this] { reload(); }}, {"Keep Mine", keepMine}}});
        }
    });
}

void Session::noteBadLines() {
    const SourceText* source = level().source.get();
    if (!source || source->badLineCount == 0) {
        removeNotice("lines");
        return;
    }
    addNotice(
        {"lines", counted(static_cast<qint64>(source->badLineCount), "line") +
                      " could not be read, and will be saved untouched. The Problems panel lists them."});
}

void Session::adoptFolder(const QString& folder) {
    const Palette edited = palette();
    const bool hadUnsavedEdits = std::exchange(paletteUnsaved_, false);
    folder_ = folder;
    reloadPalette();
    if (!hadUnsavedEdits) {
        return;
    }
    // A folder that has a palette already gains only what was changed here.
    Palette merged = findPaletteFile(folder_).isEmpty() ? edited : palette();
    for (const Prefab& prefab : edited.prefabs) {
        if (const Prefab* builtIn = Palette::builtIn().find(prefab.name); !builtIn || *builtIn != prefab) {
            merged.put(prefab);
        }
    }
    if (const Result<> written = savePalette(merged); !written) {
        setPalette(merged);
        paletteUnsaved_ = true;
        addNotice({"palette", "The palette's changes were not saved. " + written.error().text()});
    }
}

Result<> Session::savePalette(const Palette& palette) {
    if (folder_.isEmpty()) {
        paletteUnsaved_ = true;
        setPalette(palette);
        markModified();
        return {};
    }
    const QString existing = findPaletteFile(folder_);
    if (const Result<Palette> stored = loadPalette(existing); !stored) {
        return fail(stored.error().cause + "; mend or remove the file before changing the palette", existing,
                    stored.error().line);
    }
    return levelweft::savePalette(palette,
                                  existing.isEmpty() ? QDir(folder_).filePath("palette.json") : existing)
        .map([&] {
            paletteUnsaved_ = false;
            setPalette(palette);
            emit paletteSaved();
        });
}

void Session::renameInPalette(Name from, Name to) {
    Palette renamed = palette();
    const auto entry = std::ranges::find(renamed.prefabs, from, &Prefab::name);
    const auto other = std::ranges::find(renamed.prefabs, to, &Prefab::name);
    if (entry == renamed.prefabs.end() || other < entry) {
        return;
    }
    // Where other levels keep both names in use, the earlier entry is the one that a sketch's colors give.
    if (other == renamed.prefabs.end()) {
        entry->name = to;
    } else {
        std::iter_swap(entry, other);
    }
    if (const Result<> written = savePalette(renamed); !written) {
        addNotice({"palette", written.error().text()});
    }
}

void Session::reloadPalette() {
    if (folder_.isEmpty() || paletteUnsaved_) {
        return;
    }
    if (const Result<Palette> stored = loadPalette(findPaletteFile(folder_))) {
        setPalette(*stored);
        removeNotice("palette");
    } else {
        addNotice({"palette", "The palette cannot be read, and is left as it is. " + stored.error().text()});
    }
}

void Session::addNotice(Notice notice) {
    std::erase_if(notices_, [&](const Notice& shown) { return shown.id == notice.id; });
    notices_.push_back(std::move(notice));
    emit noticesChanged();
}

void Session::removeNotice(const QString& id) {
    if (std::erase_if(notices_, [&](const Notice& shown) { return shown.id == id; }) > 0) {
        emit noticesChanged();
    }
}

void Session::setRoute(std::vector<Vec3> route) {
    if (route != route_) {
        route_ = std::move(route);
        emit routeChanged();
    }
}

} // namespace levelweft
