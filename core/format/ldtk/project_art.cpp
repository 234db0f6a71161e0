#include "core/format/ldtk/project_art.h"

#include "core/edit/tileset_edits.h"

#include <span>

namespace levelweft::ldtk {
namespace {

constexpr QLatin1StringView partsMember("ldtkParts");

/// Custom data becomes the property "data", and enum tags the list "tags".
void addTileProperties(Tileset& tileset, const QJsonValue& definition) {
    std::map<int, QStringList> tags;
    for (const QJsonValue tag : definition["enumTags"].toArray()) {
        for (const QJsonValue id : tag["tileIds"].toArray()) {
            tags[id.toInt()] += tag["enumValueId"].toString();
        }
    }
    const auto declare = [&](int id, const Property& property) {
        if (tileset.has(id) &&
            std::ranges::count(tileset.tiles[id].properties, property.name, &Property::name) == 0) {
            tileset.tiles[id].properties.push_back(property);
        }
    };
    for (const QJsonValue custom : definition["customData"].toArray()) {
        declare(custom["tileId"].toInt(), {.name = "data", .initial = custom["data"].toString()});
    }
    for (const auto& [id, values] : tags) {
        declare(id, {.name = "tags", .type = Property::List, .initial = listValue(values)});
    }
}

} // namespace

const Tileset* ProjectArt::tileset(const QJsonValue& uid) {
    const auto [entry, isNew] = tilesets_.try_emplace(uid.toInt(-1));
    std::optional<Tileset>& tileset = entry->second;
    if (isNew) {
        tileset = readTileset(project_.definition("tilesets", uid));
    }
    return tileset ? &*tileset : nullptr;
}

std::optional<Tileset> ProjectArt::readTileset(const QJsonValue& definition) {
    const int side = definition["tileGridSize"].toInt();
    Tileset tileset{.name = palette_.freeTilesetName(definition["identifier"].toString()),
                    .image = project_.resolved(definition["relPath"]),
                    .imageSize = {definition["pxWid"].toInt(), definition["pxHei"].toInt()},
                    .tileSize = {side, side},
                    .margin = definition["padding"].toInt(),
                    .spacing = definition["spacing"].toInt()};
    if (tileset.image.isEmpty()) {
        return std::nullopt;
    }
    if (const QString problem = tileset.problem(); !problem.isEmpty()) {
        notes_.add("These tilesets cannot be used", tileset.name + " (" + problem + ')');
        return std::nullopt;
    }
    // LDtk also numbers the tiles that a sheet's edge cuts through.
    const auto wholeTiles = [&](int pixels) {
        const int step = side + tileset.spacing;
        return tileset.margin + (pixels - 2 * tileset.margin + step - 1) / step * step - tileset.spacing;
    };
    tileset.imageSize = {wholeTiles(tileset.imageSize.width()), wholeTiles(tileset.imageSize.height())};
    tileset.cellPixels =
        side == project_.cellPixels ? QSize() : QSize(project_.cellPixels, project_.cellPixels);
    addTileProperties(tileset, definition);
    noteIfMissing(tileset.image);
    return *palette_.findTileset(addTileset(palette_, tileset));
}

void ProjectArt::noteIfMissing(const QString& file) {
    if (!QFileInfo::exists(file)) {
        notes_.add("These pictures are missing", project_.folder.relativeFilePath(file));
    }
}

bool ProjectArt::isOpaque(const QJsonValue& tilesetUid, int tile) {
    const QJsonValue definition = project_.definition("tilesets", tilesetUid);
    if (const QString flags = definition["cachedPixelData"]["opaqueTiles"].toString(); !flags.isEmpty()) {
        return tile >= 0 && tile < flags.size() && flags[tile] == '1';
    }
    const Tileset* sheet = tileset(tilesetUid);
    const QImage image = sheet ? sheet->imageOf(tile) : QImage();
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                           image.sizeInBytes() / sizeof(QRgb));
    return !pixels.empty() && std::ranges::all_of(pixels, [](QRgb pixel) { return qAlpha(pixel) == 255; });
}

Name ProjectArt::partOfPicture(const QString& file, QRect part) {
    const auto known = std::ranges::find_if(
        palette_.tilesets, [](const Tileset& set) { return set.extraJson.contains(partsMember); });
    Tileset parts = known != palette_.tilesets.end() ? *known
                                                     : Tileset{.name = palette_.freeTilesetName("Pictures"),
                                                               .fit = Tileset::Stretched,
                                                               .extraJson = {{partsMember, true}}};
    for (const auto [id, tile] : std::as_const(parts.tiles).asKeyValueRange()) {
        if (tile.image == file && tile.rect == part) {
            return parts.prefabName(id);
        }
    }
    const int id = parts.tiles.isEmpty() ? 0 : parts.tiles.lastKey() + 1;
    parts.tiles[id] = {.name = QFileInfo(file).completeBaseName(), .image = file, .rect = part};
    parts.tileSize = parts.tileSize.expandedTo(part.size());
    parts.cellPixels = {project_.cellPixels, project_.cellPixels};
    if (part.isEmpty() || !parts.problem().isEmpty()) {
        return {};
    }
    noteIfMissing(file);
    palette_.putTileset(parts);
    return parts.prefabName(id);
}

Name ProjectArt::partOfTileset(const QJsonValue& rectangle) {
    const QString file =
        project_.resolved(project_.definition("tilesets", rectangle["tilesetUid"])["relPath"]);
    const auto pixels = [&](const char* key) { return std::clamp(rectangle[key].toInt(), 0, 1 << 20); };
    return file.isEmpty() ? Name()
                          : partOfPicture(file, {pixels("x"), pixels("y"), pixels("w"), pixels("h")});
}

} // namespace levelweft::ldtk
