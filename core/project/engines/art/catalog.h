#pragma once

#include "core/model/level.h"
#include "core/model/palette/palette.h"
#include "core/project/engines/art/art_folder.h"

namespace levelweft {

/// Builds the JSON that tells the loaders about a project, so that neither loader has to repeat Levelweft's
/// rules for palettes, layers, grids and dressing. Each picture or mesh that it names is also put into the
/// `ArtFolder`.
class Catalog {
public:
    /// Starts with the palette's prefabs and tiles, and the built-in prefabs.
    Catalog(const Palette& palette, ArtFolder& folder);

    /// Adds the level's grid, layers and image layers under `key`, and whatever other prefabs it uses.
    void addLevel(const QString& key, const Level& level);
    QJsonObject json() const;

private:
    void addPrefab(Name name);
    void addTileset(const Tileset& set);
    QJsonObject entryOf(const Prefab& prefab);
    QJsonObject pictureOf(const Prefab& prefab);
    void putStandIns(QJsonObject& entry, const Prefab& prefab);
    QJsonArray layersJson(const Level& level) const;
    /// A level that does not set its pixels a cell gets those that most levels have, so that one player fits
    /// them all. It keeps its own if its tiles have other proportions.
    QJsonObject levelsJson() const;

    const Palette& palette_;
    ArtFolder& folder_;
    QJsonObject prefabs_;
    QJsonObject sheets_;
    QJsonObject levels_;
    /// One entry for each level that has art.
    QList<QJsonValue> cellPixelsInUse_;
    QStringList levelsWithoutArt_;
};

} // namespace levelweft
