#pragma once

#include "core/format/ldtk/project_file.h"
#include "core/format/tmx/notes.h"
#include "core/model/palette/palette.h"

#include <map>

namespace levelweft::ldtk {

/// Puts a project's pictures into a palette as they are asked for.
class ProjectArt {
public:
    ProjectArt(const ProjectFile& project, Palette& palette, tmx::Notes& notes)
        : project_(project), palette_(palette), notes_(notes) {}

    /// The palette's tileset for one of the project's. Null when the tileset has no usable picture, as with
    /// LDtk's built-in icons.
    const Tileset* tileset(const QJsonValue& uid);
    /// Whether every pixel of the tile is fully opaque.
    bool isOpaque(const QJsonValue& tilesetUid, int tile);
    /// A tile that shows a part of a picture, stretched over one cell.
    Name partOfPicture(const QString& file, QRect part);
    /// Like `partOfPicture`, for a "tileRect" of the project. Empty when its tileset has no picture.
    Name partOfTileset(const QJsonValue& rectangle);

private:
    std::optional<Tileset> readTileset(const QJsonValue& definition);
    void noteIfMissing(const QString& file);

    const ProjectFile& project_;
    Palette& palette_;
    tmx::Notes& notes_;
    std::map<int, std::optional<Tileset>> tilesets_;
};

} // namespace levelweft::ldtk
