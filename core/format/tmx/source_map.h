#pragma once

#include "core/format/tmx/object_reader.h"
#include "core/model/level.h"

#include <functional>

namespace levelweft::tmx {

/// An object of a map, and what it became in the level.
struct SourceObject {
    Element element;
    MapObject found;
    Object object;
    /// That of its layer.
    QPointF offset;
};

/// What a layer has from itself and from the groups around it.
struct LayerContext {
    /// The level's layer. In a map that was exported from a level, it is only the layer's own name.
    QString name;
    /// In pixels. It is part of its objects' positions.
    QPointF offset;
    float height = 0;
    LayerLook look;
    bool isHidden = false;
    int depth = 0;
};

/// The map, a group or a layer. Its element has every child but tiles, objects and layers.
struct SourceLayer {
    Element element;
    LayerContext context;
    std::vector<SourceLayer> layers;
    std::vector<SourceObject> objects;

    bool holdsLayers() const { return element.name == u"group" || element.name == u"map"; }
};

/// The map that a level was imported from, without the cells of its tile layers. The level keeps it, so that
/// an export has all that a level has no place for, and need only put in what the designer has changed.
struct SourceMap {
    SourceLayer root;
    Sheet sheet;
    Tilesets tilesets;
    /// The project's, with whatever it lacks of the map's art.
    Palette palette;
};

/// In a look's unknown members: which layer of the map it was, so that it is known again after a renaming.
constexpr QLatin1StringView sourceLayerMember("tiledLayer");

/// Writes the content of a tile layer's <data>, whose opening tag is open.
using CellWriter = std::function<void(QXmlStreamWriter&, const SourceLayer&)>;
void writeSourceMap(QIODevice& device, const SourceLayer& root, const CellWriter& writeCells = {});

/// `folder` is where the map's paths start.
void keepSourceMap(Level& level, const SourceLayer& root, const QString& folder);
bool hasSourceMap(const Level& level);
QString sourceFolderOf(const Level& level);
QByteArray sourceMapTextOf(const Level& level);

} // namespace levelweft::tmx
