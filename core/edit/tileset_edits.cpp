#include "core/edit/tileset_edits.h"

#include "core/model/art/tile_changes.h"

#include <QCollator>
#include <QDirIterator>

namespace levelweft {
namespace {

Result<Tileset> collectionAt(const QFileInfo& folder) {
    QStringList paths;
    for (QDirIterator files(folder.absoluteFilePath(), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        if (const QString path = files.next(); isSheetFile(path)) {
            paths += QDir::cleanPath(path);
        }
    }
    QCollator natural{QLocale(QLocale::English)};
    natural.setNumericMode(true);
    std::ranges::sort(paths, natural);
    Tileset set{.name = QDir(folder.absoluteFilePath()).dirName(), .tileSize = {1, 1}};
    for (const QString& path : std::as_const(paths)) {
        const Result<QImage> picture = readPicture(path);
        if (!picture) {
            return fail(picture.error());
        }
        set.tileSize = set.tileSize.expandedTo(picture->size());
        set.tiles.insert(set.count(), {.name = QFileInfo(path).completeBaseName(), .image = path});
    }
    if (set.tiles.isEmpty()) {
        return fail("there are no pictures in this folder", folder.filePath());
    }
    return set;
}

} // namespace

const QStringList& sheetExtensions() {
    static const QStringList endings = {"png", "bmp", "gif", "jpg", "jpeg", "aseprite", "ase"};
    return endings;
}

bool isSheetFile(const QString& path) {
    return sheetExtensions().contains(QFileInfo(path).suffix().toLower());
}

Result<Tileset> tilesetAt(const QString& path) {
    const QFileInfo file(path);
    if (file.isDir()) {
        return collectionAt(file);
    }
    return readPicture(path).map([&](const QImage& picture) {
        return Tileset{.name = file.completeBaseName(),
                       .image = QDir::cleanPath(file.absoluteFilePath()),
                       .imageSize = picture.size()};
    });
}

Result<Tileset> cut(Tileset tileset, QSize size, int margin, int spacing) {
    if (tileset.isCollection()) {
        tileset.cellPixels = size;
    } else {
        tileset.tileSize = size;
        tileset.margin = margin;
        tileset.spacing = spacing;
    }
    tileset.name = Palette().freeTilesetName(tileset.name);
    if (const QString problem = tileset.problem(); !problem.isEmpty()) {
        return fail(problem);
    }
    if (tileset.count() == 0) {
        return fail(QString("no tile of %1 x %2 pixels fits on a sheet of %3 x %4")
                        .arg(size.width())
                        .arg(size.height())
                        .arg(tileset.imageSize.width())
                        .arg(tileset.imageSize.height()));
    }
    return tileset;
}

QString addTileset(Palette& palette, Tileset tileset) {
    const auto cutOf = [](const Tileset& set) {
        return std::tuple(set.pictureFiles(), set.tileSize, set.cellPixels, set.margin, set.spacing,
                          set.columns(), set.transparent);
    };
    const auto same = std::ranges::find(palette.tilesets, cutOf(tileset), cutOf);
    if (same != palette.tilesets.end()) {
        // The sheet may have gained rows, which does not change the number of any tile.
        same->imageSize = same->imageSize.expandedTo(tileset.imageSize);
        return same->name;
    }
    tileset.name = palette.freeTilesetName(tileset.name);
    palette.putTileset(tileset);
    return tileset.name;
}

void changeTiles(Palette& palette, const QString& tileset, const QList<int>& ids,
                 const std::function<void(TileTraits&)>& change) {
    const auto set = std::ranges::find(palette.tilesets, tileset, &Tileset::name);
    for (const int id : ids) {
        if (set == palette.tilesets.end() || !set->has(id)) {
            continue;
        }
        const TileTraits before = set->tiles.value(id);
        TileTraits& tile = set->tiles[id];
        change(tile);
        markLocalChanges(*set, tile, before);
        if (const auto entry = std::ranges::find(palette.prefabs, set->prefabName(id), &Prefab::name);
            entry != palette.prefabs.end()) {
            entry->role = tile.role == before.role ? entry->role : tile.role;
            entry->properties = tile.properties == before.properties ? entry->properties : tile.properties;
        }
        if (!set->isCollection() && tile == TileTraits()) {
            set->tiles.remove(id);
        }
    }
}

void relink(Tileset& tileset, const QString& lost, const QString& found) {
    const auto follow = [&](QString& path) {
        if (path == lost) {
            path = found;
        } else if (!path.isEmpty() && !QFileInfo::exists(path)) {
            const QString moved = QDir::cleanPath(
                QFileInfo(found).dir().filePath(QFileInfo(lost).dir().relativeFilePath(path)));
            path = QFileInfo::exists(moved) ? moved : path;
        }
    };
    follow(tileset.image);
    for (TileTraits& tile : tileset.tiles) {
        follow(tile.image);
    }
}

} // namespace levelweft
