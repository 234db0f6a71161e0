#pragma once

#include "core/format/tmx/project_types.h"
#include "core/model/level.h"

#include <QSet>

namespace levelweft::tmx {

/// A palette that is taking in a map's tilesets, classes and property types. Reading the same map with the
/// result gives the same names and adds nothing.
class MapArt {
public:
    explicit MapArt(const Palette& palette) : before_(palette), palette_(palette) {}

    const Palette& palette() const { return palette_; }

    /// The palette's own copy of a tileset, which is added under a free name if there is none.
    Tileset adopt(Tileset tileset);
    /// The prefab for a tile that Tiled gives the class `kind`. A class is drawn with the first tile that has
    /// it. Later ones are their own prefabs: the tile's, if that `hasRole`, and else one named after both.
    Name prefabFor(Name kind, Name tile, bool hasRole);
    /// Notes the types of an object's properties. Those that every object of the prefab agrees on are
    /// declared by `declareProperties`.
    void noteProperties(Name prefab, const QString& kind, const Properties& values,
                        const PropertyTypes& types);
    void declareProperties(const ProjectTypes& project);

    /// The prefabs that are drawn with a tile from now on.
    const QStringList& redrawn() const { return redrawn_; }
    /// The pictures of the tilesets that were adopted.
    QStringList pictures() const;
    /// Makes the same additions to another palette. Null when there are none.
    std::function<void(Palette&)> additions() const;

private:
    struct Use {
        QString kind;
        PropertyTypes types;
        QHash<QString, QSet<QString>> values;
    };

    Palette before_;
    Palette palette_;
    /// By the file that they came from. Those that lie in the map are listed under no file.
    QMultiHash<QString, QString> adopted_;
    QHash<std::pair<std::uint32_t, std::uint32_t>, Name> prefabs_;
    QMap<QString, Use> uses_;
    QStringList redrawn_;
};

/// Gives `to` the tiles of `from` that the level uses. Objects are renamed where `to` has other tiles under
/// their names.
void bringTiles(const Palette& from, Palette& to, Level& level);

} // namespace levelweft::tmx
