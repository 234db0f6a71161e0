#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/format/tmx/map_layers.h"
#include "core/format/tmx/notes.h"
#include "core/format/tmx/properties/level_properties.h"
#include "core/format/tmx/reading/layer_data.h"
#include "core/format/tmx/tilesets/tileset_elements.h"
#include "core/format/tmx/tmx.h"
#include "core/model/objects/outline.h"

#include <QDir>

#include <unordered_map>

namespace levelweft::tmx {
namespace {

class MapReader {
public:
    /// Given `content`, it reads that in place of the file.
    MapReader(const QString& path, const QByteArray& content, const Grid& grid, const Palette& palette,
              Progress progress)
        : xml_(path, "map", content), progress_(std::move(progress)), art_(palette), root_{xml_.start()} {
        level_.grid = grid;
    }

    Result<> read() {
        const Element& map = root_.element;
        if (const QString orientation = map["orientation"];
            !orientation.isEmpty() && orientation != "orthogonal") {
            xml_.refuse(QString("this map is %1, and only orthogonal maps can be imported")
                            .arg(orientation.left(40)));
        }
        mapSize_ = sizeOf(map, {0, 0});
        geometry_ = {level_.grid,
                     {0, mapSize_.height() - 1},
                     QSizeF(static_cast<double>(xml_.integer(map, "tilewidth", 1, 1 << 20)),
                            static_cast<double>(xml_.integer(map, "tileheight", 1, 1 << 20)))};
        readChildren(root_);
        return progress_.cancelled() ? cancellation() : xml_.outcome();
    }

    LoadedLevel loaded() {
        if (!isOwnExport_) {
            keepLayersAndSource();
        }
        stage_.background = tiledColor(root_.element["backgroundcolor"]);
        setStage(level_, stage_);
        for (const ImageLayer& image : stage_.images) {
            notePicture(image.file);
        }
        for (const QString& name : art_.redrawn()) {
            notes_.add("These prefabs are drawn with the map's tiles", name);
        }
        return {level_, notes_.lines(), {}, art_.additions()};
    }

    SourceMap source() { return {std::move(root_), geometry_, tilesets_, art_.palette()}; }

private:
    QSize sizeOf(const Element& element, QSize fallback) {
        const auto side = [&](const char* name, int otherwise) {
            return element.has(name) ? static_cast<int>(xml_.integer(element, name, 0, Grid::farthestCell))
                                     : otherwise;
        };
        return {side("width", fallback.width()), side("height", fallback.height())};
    }

    /// Reads what is inside the map, a group or a layer.
    void readChildren(SourceLayer& layer) {
        const std::int64_t allowedBefore = budget_.objects;
        while (!progress_.cancelled() && xml_.readNextStartElement()) {
            const QStringView name = xml_.name();
            if (name == u"object") {
                addObject(xml_.readElement(), layer);
            } else if (name == u"data") {
                layer.element.children.push_back(xml_.start());
                readCells(layer);
            } else if (name == u"layer" || name == u"objectgroup" || name == u"group" ||
                       name == u"imagelayer") {
                layer.layers.push_back(readLayer(layer.context));
            } else if (const Element& child = layer.element.children.emplace_back(xml_.readElement());
                       child.name == u"tileset") {
                const bool isDrawnPalette =
                    isOwnExport_ && child["objectalignment"] == "center" && child["name"] == "Palette";
                tilesets_.read(xml_, child, geometry_.tileSize, isDrawnPalette ? nullptr : &art_);
            } else if (child.name == u"properties") {
                readOwnProperties(layer, budget_.objects != allowedBefore);
            }
            progress_.report(xml_.fractionRead());
        }
    }

    SourceLayer readLayer(const LayerContext& outer) {
        SourceLayer layer{xml_.start()};
        layer.context = contextOfLayer(xml_, layer.element, outer);
        LayerContext& context = layer.context;
        if (!isOwnExport_ && !layer.holdsLayers()) {
            listLayer(layers_, context, outer.name);
        }
        tileObjects_.clear();
        levelLayer_.clear();
        prefabsFromOtherLayers_.clear();
        const bool isBottom = level_.objects.isEmpty() && stage_.images.empty();
        readChildren(layer);
        if (layer.holdsLayers()) {
            return layer;
        }
        const bool isImage = layer.element.name == u"imagelayer";
        if (isOwnExport_ && isImage && levelLayer_.isEmpty()) {
            listAddedImageLayer(context, isBottom);
        } else if (isOwnExport_ && !levelLayer_.isEmpty()) {
            context.name = levelLayer_;
        } else if (isOwnExport_ && context.isHidden) {
            notes_.add("Hidden layers were imported too", context.name);
            return layer;
        }
        if (context.isHidden && !stage_.hiddenLayers.contains(context.name)) {
            stage_.hiddenLayers += context.name;
        }
        if (const std::optional<ImageLayer> image = imageOfLayer(xml_, layer, geometry_)) {
            stage_.images.push_back(*image);
        } else if (!layer.element.child("image").children.empty()) {
            notes_.add("Pictures that lie inside the map are not shown", context.name);
        }
        return layer;
    }

    /// Lists an image layer that the designer added in Tiled to a map exported from Levelweft.
    void listAddedImageLayer(LayerContext& context, bool isBottom) {
        LayerList layers = layersOf(level_, art_.palette());
        for (const QString& name : std::as_const(layers.names)) {
            layers.looks[name] = layers.looks.value(name);
        }
        listLayer(layers, context, {});
        layers.looks[context.name].extraJson = {};
        layers.names.move(layers.names.size() - 1, isBottom ? 0 : layers.names.size() - 1);
        assignLayers(level_, art_.palette(), layers);
    }

    void keepLayersAndSource() {
        for (const QString& name : layers_.names.mid(mostLayers)) {
            notes_.add("A level has 250 layers, so these are drawn plainly above all others", name);
        }
        // The project's layers lie above the map's, so that what is painted on them can be seen.
        QStringList names = layers_.names + art_.palette().layers;
        names.removeDuplicates();
        setOwnLayers(level_, {names.mid(0, mostLayers), layers_.looks});
        const QRect cells = root_.element["infinite"] == "1" ? chunksInUse_ : QRect({}, mapSize_);
        stage_.size = cells.size();
        stage_.corner = {geometry_.topLeft.u + cells.left(), geometry_.topLeft.v - cells.bottom()};
        stage_.cellPixels = geometry_.tileSize.toSize();
        keepSourceMap(level_, root_, xml_.folder());
        const Result<ProjectTypes> types = ProjectTypes::above(xml_.folder());
        if (!types) {
            notes_.add("The project's types were left out", types.error().text());
        }
        art_.declareProperties(types.value_or(ProjectTypes()));
        for (const QString& picture : art_.pictures()) {
            notePicture(picture);
        }
    }

    void notePicture(const QString& path) {
        if (!QFileInfo::exists(path)) {
            notes_.add("These pictures are missing", QDir(xml_.folder()).relativeFilePath(path));
        }
    }

    /// Reads the properties of the map or of a layer.
    void readOwnProperties(SourceLayer& layer, bool afterContent) {
        LayerContext& context = layer.context;
        Properties properties;
        readProperties(layer.element, properties);
        isOwnExport_ = isOwnExport_ || (context.depth == 0 && properties.contains(topLeftProperty));
        for (const QString& name : properties.keys()) {
            if (!name.startsWith(ownPrefix)) {
                notes_.add(isOwnExport_
                               ? "A level has no place for these properties of the map and its layers"
                               : "These properties of the map and its layers are not shown, but go back into "
                                 "an export",
                           name);
            } else if (afterContent) {
                xml_.refuse(name + " must come before the tiles and objects that it applies to");
            }
        }
        if (properties.contains(heightProperty)) {
            context.height = static_cast<float>(xml_.numbersIn(properties, heightProperty, 1)[0]);
        }
        if (properties.contains(offsetProperty)) {
            const std::vector<double> look = xml_.numbersIn(properties, offsetProperty, 2);
            context.offset -= QPointF(look[0], look[1]);
        }
        levelLayer_ = properties.value(layerProperty);
        prefabsFromOtherLayers_ = properties.value(guestsProperty).split(',', Qt::SkipEmptyParts);
        if (context.depth == 0) {
            applyLevelProperties(xml_, properties, mapSize_, level_, geometry_, stage_);
        }
    }

    Name prefabNamed(const QString& text) {
        Name& name = names_[text];
        if (name.isEmpty()) {
            name = Name(usableName(text));
            if (name.text() != text) {
                notes_.add("Names that a level cannot hold were changed",
                           '"' + text + "\" to " + name.text());
            }
        }
        return name;
    }

    /// The prefab for a tile, or for a tile object that has a `kind` of its own.
    Name prefabOf(const Tile& tile, const QString& kind = {}) {
        const QString& wanted = kind.isEmpty() ? tile.kind : kind;
        if (!tile.hasArt && wanted.isEmpty()) {
            notes_.add("These tiles have no picture", tile.label);
        }
        if (wanted.isEmpty()) {
            return prefabNamed(tile.label);
        }
        return tile.hasArt ? art_.prefabFor(prefabNamed(wanted), prefabNamed(tile.label), wanted == tile.kind)
                           : prefabNamed(wanted);
    }

    const Prefab& described(Name name) {
        return prefabs_.get(name, [&] { return art_.palette().describe(name); });
    }

    /// The properties that an object inherits from its tile. In a map exported from Levelweft, a tile with
    /// art has only the palette's defaults, which objects need not repeat.
    Properties inheritedFrom(const Tile& tile) const {
        return isOwnExport_ && tile.hasArt ? Properties() : tile.properties;
    }

    /// The object that a cell of a tile layer stands for, but for its position.
    const Object& objectFor(Gid gid, const LayerContext& context) {
        const auto [entry, isNew] = tileObjects_.try_emplace(gid);
        if (Object& object = entry->second; isNew) {
            const Tile& tile = tilesets_.tile(xml_, gid);
            object = {prefabOf(tile), {}, tile.rotation, fieldsOf(inheritedFrom(tile))};
            if (tile.isTurnedByFlips()) {
                object = geometry_.flipped(object, gid);
            } else if (flipOf(gid) != Flip()) {
                object.fields = flipOf(gid).appliedTo(object.fields);
            }
            if (!isOwnExport_) {
                object.fields = fieldsOnLayer(object.fields, described(object.prefab), context.name);
            } else if (prefabsFromOtherLayers_.contains(object.prefab.text())) {
                object.fields = object.fields.with("layer", levelLayer_);
            }
            overhangs_ = overhangs_ || !tile.fillsCell;
        }
        return entry->second;
    }

    void readCells(const SourceLayer& layer) {
        const bool isInfinite = root_.element["infinite"] == "1";
        const ObjectId first = level_.objects.slotCount();
        overhangs_ = false;
        readLayerData(xml_, sizeOf(layer.element, mapSize_), budget_, [&](const TileBlock& block) {
            chunksInUse_ |= block.entries.empty() ? QRect() : block.cells;
            addTiles(block, layer.context);
        });
        const QString order = root_.element["renderorder"];
        if (overhangs_ && (isInfinite || order.startsWith("left") || order.endsWith("up"))) {
            sortAsDrawn(first, order.startsWith("left") ? -1 : 1, order.endsWith("up") ? 1 : -1);
        }
    }

    /// Sorts a layer's tiles into Tiled's render order, since a level draws overlapping tiles in the order of
    /// their lines.
    void sortAsDrawn(ObjectId first, float across, float up) {
        Objects tiles;
        tiles.reserve(level_.objects.slotCount() - first);
        for (ObjectId id = first; id < level_.objects.slotCount(); ++id) {
            tiles.push_back(level_.objects[id]);
        }
        std::ranges::sort(tiles, {}, [&, axis = geometry_.grid.vAxis()](const Object& tile) {
            return std::pair(up * tile.position[axis], across * tile.position.x);
        });
        for (const Object& tile : tiles) {
            level_.objects.set(first++, tile);
        }
    }

    void addTiles(const TileBlock& block, const LayerContext& context) {
        const Grid& grid = geometry_.grid;
        const QSizeF tileSize = geometry_.tileSize;
        const QPointF first(geometry_.topLeft.u + (block.cells.x() + context.offset.x() / tileSize.width()),
                            geometry_.topLeft.v - (block.cells.y() + context.offset.y() / tileSize.height()));
        const auto width = static_cast<std::uint32_t>(block.cells.width());
        // Most tiles repeat a recent one, so a small cache avoids hash lookups, which would dominate the
        // time.
        std::array<std::pair<Gid, const Object*>, 256> recent{};
        std::vector<const Object*> prototypes(block.entries.size());
        for (std::size_t at = 0; at < prototypes.size(); ++at) {
            const Gid gid = block.entries[at].gid;
            auto& [known, kind] = recent[(gid + (gid >> 24)) % recent.size()];
            if (std::exchange(known, gid) != gid) {
                kind = &objectFor(gid, context);
                if (xml_.hasError()) {
                    return;
                }
            }
            prototypes[at] = kind;
        }
        level_.objects.append(prototypes.size(), [&](std::size_t at) {
            const std::uint32_t row = block.entries[at].index / width;
            const std::uint32_t column = block.entries[at].index % width;
            const Object& kind = *prototypes[at];
            const float u = typedValue((first.x() + column) * grid.cellSize);
            const float v = typedValue((first.y() - row) * grid.cellSize);
            return Object{kind.prefab,
                          grid.plane == Plane::XY ? Vec3{u, v, context.height} : Vec3{u, context.height, v},
                          kind.rotation, kind.fields};
        });
    }

    /// Names the prefab after the first of these that exists: the object's class, its tile's prefab, its
    /// name, its layer's name.
    Name prefabOf(const MapObject& object, const QString& layerName) {
        if (const auto& tile = object.tile;
            tile && (tile->hasArt || !tile->kind.isEmpty() || object.name.isEmpty())) {
            return prefabOf(*tile, object.kind);
        }
        if (!object.kind.isEmpty()) {
            return prefabNamed(object.kind);
        }
        return prefabNamed(object.name.isEmpty() ? (layerName.isEmpty() ? "Object" : layerName)
                                                 : object.name);
    }

    Properties fieldsFor(const MapObject& found, Name prefab) const {
        Properties fields = found.tile ? inheritedFrom(*found.tile) : Properties();
        fields.insert(isOwnExport_ ? found.properties : asFields(found.properties));
        for (const auto [key, value] : found.shapeFields.asKeyValueRange()) {
            // A shape never takes the place of the designer's own property.
            fields.insert(key, key == "shape" ? fields.value(key, value) : value);
        }
        if (!found.name.isEmpty() && found.name != prefab.text()) {
            fields.insert(fields.contains("name") ? "objectName" : "name", found.name);
        }
        if (!found.isVisible) {
            fields.insert("visible", "false");
        }
        return fields;
    }

    void addObject(Element element, SourceLayer& layer) {
        const LayerContext& context = layer.context;
        const MapObject found = objects_.read(xml_, element, tilesets_, geometry_, art_);
        Object plain{prefabOf(found, layer.element["name"]), {}, found.tile ? found.tile->rotation : Vec3()};
        plain.position[geometry_.grid.heightAxis()] = context.height;
        Properties fields = fieldsFor(found, plain.prefab);
        if (!isOwnExport_ && element.has("id")) {
            fields.insert("id", element["id"]);
        }
        if (!isOwnExport_ && !found.tile && found.shapeFields.isEmpty() && !found.size.isEmpty() &&
            !fields.contains("shape") && canBeMarkup(described(plain.prefab))) {
            fields.insert("shape", "rectangle");
        }
        const bool isFlipped = !isOwnExport_ && found.tile && !found.tile->isTurnedByFlips();
        // In a map exported from Levelweft, a gid's flips combine the object's flip= field, which is also
        // among its properties, with any negative scale.
        const Gid ownFlips = isOwnExport_ && found.tile && found.tile->hasArt && fields.contains("flip")
                                 ? bitsOf(Flip::of(fieldsOf(fields)))
                                 : 0;
        Placement placement = found.placement(geometry_.tileSize, isFlipped ? 0 : found.flips ^ ownFlips);
        placement.center += context.offset;
        Result<Object> object = restoredObject(geometry_, plain, placement, fields);
        if (!object || --budget_.objects < 0) {
            xml_.refuse(object ? Error{limits::tooManyObjects} : object.error());
            return;
        }
        if (isFlipped && flipOf(found.flips) != Flip()) {
            object->fields = flipOf(found.flips).appliedTo(object->fields);
        }
        if (!isOwnExport_) {
            object->fields = fieldsOnLayer(object->fields, described(object->prefab), context.name);
            art_.noteProperties(object->prefab,
                                found.kind.isEmpty() && found.tile ? found.tile->kind : found.kind,
                                found.properties, found.types);
            layer.objects.push_back({std::move(element), found, *object, context.offset});
        }
        level_.objects.append(*object);
    }

    XmlFile xml_;
    Progress progress_;
    MapArt art_;
    SourceLayer root_;
    /// Whether the map was exported from a level made in Levelweft. Such a map is read back as that level,
    /// and is not kept as a source map.
    bool isOwnExport_ = false;
    Level level_;
    LayerList layers_;
    Stage stage_;
    MapGeometry geometry_;
    QSize mapSize_;
    QRect chunksInUse_;
    Tilesets tilesets_;
    ObjectReader objects_;
    ReadBudget budget_{.objects = limits::objects};
    Notes notes_;
    QHash<QString, Name> names_;
    NameTable<Prefab> prefabs_;
    /// The rest describes the layer that is being read. This caches the object for each gid.
    std::unordered_map<Gid, Object> tileObjects_;
    /// Whether any tile reaches past its cell.
    bool overhangs_ = false;
    /// In a map exported from Levelweft: the level's layer, and the prefabs whose objects must name it in a
    /// field.
    QString levelLayer_;
    QStringList prefabsFromOtherLayers_;
};

} // namespace

Result<LoadedLevel> readMap(const QString& path, Plane plane, const Palette& palette,
                            const Progress& progress) {
    MapReader reader(path, {}, {plane}, palette, progress);
    return reader.read().map([&] { return reader.loaded(); });
}

Result<SourceMap> readSourceMap(const Level& level, const Palette& palette) {
    MapReader reader(QDir(sourceFolderOf(level)).filePath("map"), sourceMapTextOf(level), level.grid, palette,
                     {});
    return reader.read().map([&] { return reader.source(); }).map_error([](const Error& error) {
        return Error{"the map that this level came from cannot be written again: " + error.cause};
    });
}

} // namespace levelweft::tmx
