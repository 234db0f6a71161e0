#pragma once

#include "core/format/tmx/properties/project_types.h"
#include "core/model/level.h"

#include <QSet>

namespace levelweft::tmx {

/// Adds a map's tilesets, classes and property types to a copy of a palette. Reading the same map again with
/// the resulting palette gives the same names and adds nothing.
class MapArt {
public:
    explicit MapArt(const Palette& palette) : before_(palette), palette_(palette) {}

    const Palette& palette() const { return palette_; }

    /// Returns the palette's matching tileset, brought up to date. If there is none, `tileset` is added under
    /// a free name.
    Tileset adopt(Tileset tileset);
    /// The prefab for a tile that has the class `kind` in Tiled. A class without a picture takes that of the
    /// first tile that has the class. Any other tile gets a prefab of its own: the tile's prefab if that
    /// already has the class's role (`hasRole`) and needs no link, and otherwise a new one named after both.
    Name prefabFor(Name kind, Name tile, bool hasRole);
    /// Records the types and values of one object's properties, for `declareProperties`.
    void noteProperties(Name prefab, const QString& kind, const Properties& values,
                        const PropertyTypes& types);
    /// Declares on each prefab the recorded properties whose type suits the values of all its objects.
    void declareProperties(const ProjectTypes& project);

    /// The prefabs that had no picture and were given one of the map's tiles.
    const QStringList& redrawn() const { return redrawn_; }
    /// The pictures of the tilesets that were adopted.
    QStringList pictures() const;
    /// A function that makes the same additions to another palette. Null when there are none.
    std::function<void(Palette&)> additions() const;

private:
    struct PropertyUse {
        QString kind;
        PropertyTypes types;
        QHash<QString, QSet<QString>> values;
    };

    Palette before_;
    Palette palette_;
    /// The names of the adopted tilesets, by source file. Tilesets embedded in the map have an empty key.
    QMultiHash<QString, QString> adopted_;
    QHash<std::pair<std::uint32_t, std::uint32_t>, Name> prefabs_;
    QMap<QString, PropertyUse> uses_;
    QStringList redrawn_;
};

/// Copies the tiles that the level uses from the palette `from` to `to`. Objects are renamed where `to`
/// already has other tiles under their names.
void copyUsedTiles(const Palette& from, Palette& to, Level& level);

} // namespace levelweft::tmx
