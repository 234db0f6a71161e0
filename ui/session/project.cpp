#include "ui/session/project.h"

#include "core/base/files.h"
#include "core/edit/painting.h"
#include "core/format/palette_file.h"
#include "core/model/art/sprite.h"
#include "core/project/disk_stamp.h"
#include "core/project/level_folder.h"
#include "ui/session/project_models.h"
#include "ui/session/session.h"

#include <QDir>

namespace levelweft {

Project::Project(const QString& palettePath)
    : SharedPalette(Palette::builtIn(), palettePath),
      models_(std::make_unique<ProjectModels>([this] { adopt(palette()); })) {
    refresh();
}

Project::~Project() = default;

QString Project::folder() const {
    return path().isEmpty() ? QString() : QFileInfo(path()).absolutePath();
}

bool Project::hasUnsavedEdits() const {
    return path().isEmpty() && palette() != Palette::builtIn();
}

void Project::refresh() {
    if (const QString stamp = fileStamp(path()); path().isEmpty() || std::exchange(stamp_, stamp) == stamp) {
        adopt(palette());
        return;
    }
    const Result<Palette> stored = loadPalette(isPresent(path()) ? path() : QString());
    const QString before = problem_.value_or(Error()).text();
    problem_ = stored ? std::nullopt : std::optional(stored.error());
    adopt(stored.value_or(palette()));
    if (problem_.value_or(Error()).text() != before) {
        emit problemChanged();
    }
}

void Project::adopt(Palette palette) {
    QHash<QString, LoadedSprite> used;
    QStringList watched = path().isEmpty() ? QStringList() : QStringList(path());
    for (Prefab& prefab : palette.prefabs) {
        if (!prefab.sprite.isEmpty() && !used.contains(prefab.sprite)) {
            const QString stamp = fileStamp(prefab.sprite);
            const LoadedSprite known = sprites_.value(prefab.sprite);
            used[prefab.sprite] = known.sprite && known.stamp == stamp
                                      ? known
                                      : LoadedSprite{stamp, std::make_shared<const Sprite>(prefab.sprite)};
            watched += prefab.sprite;
        }
        prefab.picture = used.value(prefab.sprite).sprite;
    }
    sprites_ = used;
    QHash<QString, Pictures> sheets;
    for (Tileset& tileset : palette.tilesets) {
        QString version;
        for (const QString& file : tileset.pictureFiles()) {
            version += file + '\n' + fileStamp(file) + '\n';
            watched += file;
        }
        tileset.pictures = sheets[version] = sheets_.value(version, Pictures(version));
    }
    sheets_ = sheets;
    watch_.setPaths(watched + models_->attachTo(palette, folder()));
    take(palette);
}

Result<> Project::change(const std::function<void(Palette&)>& edit) {
    refresh();
    Palette edited = palette();
    edit(edited);
    if (edited == palette()) {
        return {};
    }
    if (problem_) {
        return fail(problem_->cause + "; mend or remove the file before changing the palette", path(),
                    problem_->line);
    }
    const bool makesFile = !path().isEmpty() && !isPresent(path());
    return (path().isEmpty() ? Result<>() : savePalette(edited, path())).map([&] {
        stamp_ = fileStamp(path());
        adopt(edited);
        if (makesFile) {
            emit fileMade();
        }
    });
}

QStringList Project::Users::names() const {
    QStringList all;
    for (const Session* tab : tabs) {
        all += tab->name();
    }
    return all + fileNames(files);
}

Project::Users Project::usersOf(Name name, const Document& except) const {
    Users users;
    if (isPresent(path())) {
        QStringList below = levelsIn(folder(), true);
        below.removeIf(
            [&](const QString& level) { return findPaletteFile(QFileInfo(level).path()) != path(); });
        users.files = levelsUsing(below, name);
    }
    for (Session* tab : tabs_) {
        const bool isInItsFile = users.files.removeIf([&](const QString& file) {
            return !tab->path().isEmpty() && realPath(file) == realPath(tab->path());
        }) > 0;
        if (tab != &except && (isInItsFile || !objectsNamed(tab->level(), name).empty())) {
            users.tabs += tab;
        }
    }
    return users;
}

bool Project::isUsedOutside(const Document& document, Name name) const {
    return !usersOf(name, document).names().isEmpty();
}

std::shared_ptr<Project> Projects::of(const QString& folder) {
    if (folder.isEmpty()) {
        return std::make_shared<Project>(QString());
    }
    const QString found = findPaletteFile(folder);
    const QString path = found.isEmpty() ? palettePlaces(folder).first() : found;
    std::weak_ptr<Project>& known = byPaletteFolder_[realPath(QFileInfo(path).path())];
    std::shared_ptr<Project> project = known.lock();
    if (project) {
        project->refresh();
    } else {
        known = project = std::make_shared<Project>(path);
        connect(project.get(), &Project::fileMade, this, &Projects::rearranged);
    }
    byRequestedFolder_[folder] = project;
    watchPaletteLocations();
    return project;
}

void Projects::watchPaletteLocations() {
    const auto isGone = [](QHash<QString, std::weak_ptr<Project>>::iterator entry) {
        return entry->expired();
    };
    byPaletteFolder_.removeIf(isGone);
    byRequestedFolder_.removeIf(isGone);
    QStringList places;
    for (auto folder = byRequestedFolder_.keyBegin(); folder != byRequestedFolder_.keyEnd(); ++folder) {
        const QStringList above = palettePlaces(*folder);
        const qsizetype found = above.indexOf(findPaletteFile(*folder));
        places += found < 0 ? above : above.first(found + 1);
    }
    places.sort();
    places.removeDuplicates();
    watch_.setPaths(places);
}

} // namespace levelweft
