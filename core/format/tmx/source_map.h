#pragma once

#include "core/format/tmx/reading/object_reader.h"
#include "core/model/level.h"

#include <functional>

namespace levelweft::tmx {

/// An object of a map, and what it became in the level.
struct SourceObject {
    Element element;
    MapObject found;
    Object object;
    /// The offset of its layer, in pixels.
    QPointF offset;
};

/// A layer's settings, combined with those of the groups around it.
struct LayerContext {
    /// The name of the level's layer. In a map that was exported from Levelweft, this is just the Tiled
    /// layer's name.
    QString name;
    /// In pixels. The offset is added to the positions of the layer's objects.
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
/// an export preserves what a level cannot hold and changes only what the designer edited.
struct SourceMap {
    SourceLayer root;
    MapGeometry geometry;
    Tilesets tilesets;
    /// The project's palette, plus any of the map's art that it lacks.
    Palette palette;
};

/// The key, among a layer look's unknown members, of the layer's number in the map, which survives renaming.
constexpr QLatin1StringView sourceLayerMember("tiledLayer");

/// Writes the content of a tile layer's <data>, whose opening tag is open.
using CellWriter = std::function<void(QXmlStreamWriter&, const SourceLayer&)>;
void writeSourceMap(QIODevice& device, const SourceLayer& root, const CellWriter& writeCells = {});

/// Stores the map's XML in the level's sections. The map's paths are relative to `folder`.
void keepSourceMap(Level& level, const SourceLayer& root, const QString& folder);
bool hasSourceMap(const Level& level);
QString sourceFolderOf(const Level& level);
QByteArray sourceMapTextOf(const Level& level);

} // namespace levelweft::tmx
