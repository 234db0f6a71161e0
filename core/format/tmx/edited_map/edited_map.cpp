#include "core/base/files.h"
#include "core/format/tmx/edited_map/edited_objects.h"
#include "core/format/tmx/edited_map/edited_tiles.h"
#include "core/format/tmx/edited_map/layer_cells.h"
#include "core/format/tmx/map_layers.h"
#include "core/format/tmx/tilesets/tileset_elements.h"
#include "core/format/tmx/tmx.h"
#include "core/model/layers.h"
#include "core/model/stage.h"

#include <QFileInfo>

namespace levelweft::tmx {
namespace {

/// Applies a level's edits to the map that the level was imported from.
class MapEditor {
public:
    MapEditor(const Level& level, SourceMap& map)
        : level_(level), map_(map), root_(map.root.element), folder_(sourceFolderOf(level)),
          stage_(stageOf(level)), order_(level, map.palette), geometry_(map.geometry), tiles_(map, folder_),
          isInfinite_(root_["infinite"] == "1"), nextLayerId_(root_["nextlayerid"].toInt()) {}

    Result<> run() {
        putStage();
        if (!isInfinite_ && std::int64_t{size_.width()} * size_.height() > cellLimit) {
            return fail("the level's size passes the limit of 256 million cells");
        }
        EditedObjects objects(map_, geometry_, level_, tiles_, notes_);
        matchLayers(map_.root);
        for (const ImageLayer& image : stage_.images) {
            targetOf(Name(image.layer));
        }
        level_.objects.forEach([&](ObjectId id, const Object& object) { place(id, object); });
        putTileEdits(map_, notes_);
        addLayers();
        fill(map_.root, objects);
        if (objects.nextId() > 0) {
            root_.set("nextobjectid", static_cast<double>(objects.nextId()));
        }
        QList<int> ranks;
        sortLayers(map_.root, ranks);
        if (!std::ranges::is_sorted(ranks)) {
            notes_.add("Layers stay in their groups, so their order differs in", "the map");
        }
        if (level_.rules != MovementRules()) {
            notes_.add("The map has no place for", "the level's movement settings");
        }
        return {};
    }

    void write(QIODevice& device, const QString& folder) {
        rebase(map_.root, folder);
        writeSourceMap(device, map_.root, [&](QXmlStreamWriter& xml, const SourceLayer& layer) {
            targetOf(Name(layer.context.name)).cells->write(xml, layer.element.child("data"));
        });
    }

    QStringList notes() const { return notes_.lines(); }

private:
    /// Where the objects of one of the level's layers go.
    struct LayerTarget {
        bool isInMap = false;
        bool takesTiles = true;
        bool hasTiles = false;
        QPointF offset;
        float height = 0;
        std::optional<LayerCells> cells;
        /// The objects that cannot be written as cells of a tile layer.
        ObjectIds objects;
    };

    void putStage() {
        size_ = {root_["width"].toInt(), root_["height"].toInt()};
        if (!isInfinite_ && !stage_.size.isEmpty()) {
            geometry_.topLeft = stage_.corner + Cell{0, stage_.size.height() - 1};
            isResized_ = std::exchange(size_, stage_.size) != stage_.size;
            root_.set("width", size_.width()).set("height", size_.height());
        }
        if (!stage_.background) {
            root_.unset("backgroundcolor");
        } else if (stage_.background != tiledColor(root_["backgroundcolor"])) {
            root_.set("backgroundcolor", tiledColorText(*stage_.background));
        }
    }

    LayerCells cellsOf(QSize size) const {
        const Element& chunk = root_.child("editorsettings").child("chunksize");
        const auto side = [&](const char* name) {
            return chunk.has(name) ? std::clamp(chunk[name].toInt(), 4, 1024) : 16;
        };
        return {isInfinite_ ? QSize(side("width"), side("height")) : size, isInfinite_};
    }

    LayerTarget& targetOf(Name layer) {
        return targets_.get(layer, [&] {
            newLayers_ += layer.text();
            return LayerTarget{.cells = cellsOf(size_)};
        });
    }

    /// The level's current name for a layer of the map; empty when the layer was deleted.
    QString currentNameOf(const LayerContext& layer) const {
        const LayerList& layers = order_.layers();
        const LayerList own = ownLayersOf(level_).value_or(LayerList());
        const QJsonValue number = layer.look.extraJson[sourceLayerMember];
        for (const QString& name : own.names) {
            if (own.looks.value(name).extraJson[sourceLayerMember] == number) {
                return name;
            }
        }
        const bool nameWasReused = own.looks.value(layer.name).extraJson.contains(sourceLayerMember);
        return (layers.names.contains(layer.name) && !nameWasReused) || number.toInt() > mostLayers
                   ? layer.name
                   : QString();
    }

    void matchLayers(SourceLayer& group) {
        for (SourceLayer& layer : group.layers) {
            Element& element = layer.element;
            nextLayerId_ =
                element.has("id") ? std::max(nextLayerId_, element["id"].toInt() + 1) : nextLayerId_;
            if (layer.holdsLayers()) {
                matchLayers(layer);
                continue;
            }
            QString name = currentNameOf(layer.context);
            name = targets_.find(Name(name)) ? QString() : name;
            if (std::exchange(layer.context.name, name) != name) {
                element.set("name", name);
            }
            if (name.isEmpty()) {
                continue;
            }
            LayerTarget& target = targets_[Name(name)] = {true, element.name == u"layer", false,
                                                          layer.context.offset, layer.context.height};
            if (target.takesTiles) {
                if (isResized_ || !element.has("width") || !element.has("height")) {
                    element.set("width", size_.width()).set("height", size_.height());
                }
                target.cells = cellsOf({element["width"].toInt(), element["height"].toInt()});
                element.ensureChild("data");
            }
            putLook(layer, group.context);
        }
        std::erase_if(group.layers, [](const SourceLayer& layer) {
            return !layer.holdsLayers() && layer.context.name.isEmpty();
        });
    }

    /// Writes the changes to a layer's look. The level stores that look multiplied by those of the enclosing
    /// groups, so the groups' share is divided out.
    void putLook(SourceLayer& layer, const LayerContext& group) {
        const QString& name = layer.context.name;
        Element& element = layer.element;
        const LayerLook& before = layer.context.look;
        const LayerLook look =
            order_.layers().looks.value(name, order_.layers().names.contains(name) ? LayerLook() : before);
        const auto put = [&](const char* key, double value, double former, double outer, double most) {
            if (value != former) {
                const double own = outer == 0 ? value : value / outer;
                element.setUnless(key, std::min(own, most), 1);
                if (outer == 0 || own > most) {
                    notes_.add("Their groups keep these layers from looking as they do in the level", name);
                }
            }
        };
        put("opacity", look.opacity, before.opacity, group.look.opacity, 1);
        put("parallaxx", look.parallax.x(), before.parallax.x(), group.look.parallax.x(), 1e100);
        put("parallaxy", look.parallax.y(), before.parallax.y(), group.look.parallax.y(), 1e100);
        if (look.tint != before.tint) {
            element.set("tintcolor", tiledColorText(look.tint));
        }
        const bool isHidden = stage_.hiddenLayers.contains(name);
        if (isHidden != layer.context.isHidden) {
            element.setUnless("visible", isHidden ? 0 : 1, 1);
        }
        if ((!isHidden && group.isHidden) ||
            (look.tint != before.tint && group.look.tint != LayerLook().tint)) {
            notes_.add("Their groups keep these layers from looking as they do in the level", name);
        }
        QPointF offset = layer.context.offset;
        if (element.name == u"imagelayer") {
            const ImageLayer* image = imageOn(name);
            setImageOfLayer(element, image, folder_);
            offset = image ? geometry_.pixelAt(image->corner) : offset;
        }
        offset += geometry_.pixelAt(look.offset) - geometry_.pixelAt({});
        if ((offset - layer.context.offset).manhattanLength() > 0.001) {
            element.set("offsetx", thousandths(offset.x() - group.offset.x()));
            element.set("offsety", thousandths(offset.y() - group.offset.y()));
        }
    }

    const ImageLayer* imageOn(const QString& layer) const {
        const auto found = std::ranges::find(stage_.images, layer, &ImageLayer::layer);
        return found == stage_.images.end() ? nullptr : &*found;
    }

    void place(ObjectId id, const Object& object) {
        const Name layer = order_.layerOf(object);
        LayerTarget& target = targetOf(layer);
        if (geometry_.grid.heightOf(object.position) != target.height) {
            notes_.add("The map has no place for", "the heights of objects");
        }
        if (const Gid gid = target.takesTiles ? tiles_.cellFor(object) : 0; gid != 0) {
            const QPointF pixel = geometry_.pixelAt(geometry_.grid.pointOf(object.position)) - target.offset;
            const QPointF at(pixel.x() / geometry_.tileSize.width() - 0.5,
                             pixel.y() / geometry_.tileSize.height() - 0.5);
            const Cell cell = Grid().cellAt(at);
            const double tolerance = 1e-3 + at.manhattanLength() * 2e-7;
            const bool isInCell = (at - QPointF(cell.u, cell.v)).manhattanLength() < tolerance;
            // Tiles painted in Levelweft lie on the level's grid, even when their layer is shifted by part of
            // a cell.
            if ((isInCell || geometry_.grid.isOnGrid(object.position)) &&
                target.cells->put({cell.u, cell.v}, gid)) {
                target.hasTiles = true;
                if (!isInCell) {
                    notes_.add("Tiles were moved into the nearest cells of these shifted layers",
                               layer.text());
                }
                return;
            }
        }
        target.objects.push_back(id);
    }

    SourceLayer newLayer(const char* kind, const QString& name, const QString& label) {
        SourceLayer layer{{kind}, {name}};
        if (nextLayerId_ > 0) {
            layer.element.set("id", nextLayerId_++);
            root_.set("nextlayerid", nextLayerId_);
        }
        layer.element.set("name", label);
        return layer;
    }

    /// The <data> element of the map's first tile layer. New layers copy its encoding, which the game is
    /// known to read.
    static std::optional<Element> firstDataIn(const SourceLayer& layer) {
        for (const SourceLayer& inner : layer.layers) {
            if (auto found =
                    inner.element.name == u"layer" ? inner.element.child("data") : firstDataIn(inner)) {
                return found;
            }
        }
        return std::nullopt;
    }

    void addLayers() {
        for (const QString& name : std::as_const(newLayers_)) {
            const auto add = [&](const char* kind) -> Element& {
                SourceLayer& layer = map_.root.layers.emplace_back(newLayer(kind, name, name));
                putLook(layer, map_.root.context);
                return layer.element;
            };
            const Element data = firstDataIn(map_.root).value_or(Element{"data"}.set("encoding", "csv"));
            if (imageOn(name)) {
                add("imagelayer");
            }
            if (targetOf(Name(name)).hasTiles) {
                add("layer")
                    .set("width", size_.width())
                    .set("height", size_.height())
                    .children.push_back(data);
            } else if (!imageOn(name)) {
                add("objectgroup");
            }
        }
    }

    /// Gives each layer its objects. What a tile or image layer cannot hold goes into a new layer above it.
    void fill(SourceLayer& group, EditedObjects& objects) {
        for (auto layer = group.layers.begin(); layer != group.layers.end(); ++layer) {
            if (layer->holdsLayers()) {
                fill(*layer, objects);
                continue;
            }
            const QString name = layer->context.name;
            LayerTarget& target = targetOf(Name(name));
            if (target.isInMap && layer->element.name != u"imagelayer" && imageOn(name)) {
                notes_.add("Only an image layer has a picture, so it was left out on", name);
            }
            if (layer->element.name != u"objectgroup" && !target.objects.empty()) {
                SourceLayer above = newLayer("objectgroup", name, name + " objects");
                for (const char* key :
                     {"offsetx", "offsety", "opacity", "visible", "tintcolor", "parallaxx", "parallaxy"}) {
                    if (layer->element.has(key)) {
                        above.element.set(key, layer->element[key]);
                    }
                }
                layer = group.layers.insert(layer + 1, above);
                notes_.add("What cannot be a cell of its layer is an object in", name + " objects");
            }
            for (const ObjectId id : std::exchange(target.objects, {})) {
                layer->objects.push_back({objects.elementFor(level_.objects[id], target.offset)});
            }
        }
    }

    /// Sorts the layers of each group into the level's order, and appends the ranks of all the layers to
    /// `ranks`, from the bottom up.
    void sortLayers(SourceLayer& group, QList<int>& ranks) const {
        std::vector<std::pair<QList<int>, SourceLayer>> ranked;
        ranked.reserve(group.layers.size());
        for (SourceLayer& layer : group.layers) {
            QList<int> own;
            if (layer.holdsLayers()) {
                sortLayers(layer, own);
            } else {
                own += order_.rankOf(layer.context.name);
            }
            // An empty group stays above the layer that it follows.
            if (own.isEmpty()) {
                own += ranked.empty() ? ranks.value(ranks.size() - 1, -1) : ranked.back().first.last();
            }
            ranked.emplace_back(own, std::move(layer));
        }
        std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first.first(); });
        group.layers.clear();
        for (auto& [own, layer] : ranked) {
            group.layers.push_back(std::move(layer));
            if (!group.layers.back().holdsLayers() || hasLayersWithin(group.layers.back())) {
                ranks += own;
            }
        }
    }

    static bool hasLayersWithin(const SourceLayer& group) {
        return std::ranges::any_of(group.layers, [](const SourceLayer& layer) {
            return !layer.holdsLayers() || hasLayersWithin(layer);
        });
    }

    void rebase(SourceLayer& layer, const QString& folder) const {
        rebasePaths(layer.element, folder_, folder);
        for (SourceObject& object : layer.objects) {
            rebasePaths(object.element, folder_, folder);
        }
        for (SourceLayer& inner : layer.layers) {
            rebase(inner, folder);
        }
    }

    const Level& level_;
    SourceMap& map_;
    Element& root_;
    QString folder_;
    Stage stage_;
    DrawOrder order_;
    MapGeometry geometry_;
    MapTiles tiles_;
    bool isInfinite_;
    /// 0 when the map's layers have no ids.
    int nextLayerId_;
    QSize size_;
    bool isResized_ = false;
    NameTable<LayerTarget> targets_;
    QStringList newLayers_;
    Notes notes_;
};

} // namespace

Result<QStringList> writeEditedMap(const Level& level, const QString& path, const FormatOptions& options) {
    Result<SourceMap> map = readSourceMap(level, options.palette);
    if (!map) {
        return fail(map.error());
    }
    MapEditor editor(level, *map);
    const auto write = [&](QIODevice& device) -> Result<> {
        editor.write(device, QFileInfo(path).absolutePath());
        return options.progress.cancelled() ? Result<>(cancellation()) : Result<>();
    };
    return editor.run().and_then([&] { return writeFile(path, write); }).map([&] {
        return notesOnAnyMap(level) + editor.notes();
    });
}

} // namespace levelweft::tmx
