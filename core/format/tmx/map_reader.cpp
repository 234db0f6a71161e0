#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/format/tmx/layer_data.h"
#include "core/format/tmx/object_reader.h"
#include "core/format/tmx/tmx.h"
#include "core/model/level_settings.h"
#include "core/model/palette_json.h"
#include "core/model/record.h"

#include <QJsonDocument>

#include <set>
#include <unordered_map>

using namespace Qt::StringLiterals;

namespace levelweft::tmx {
namespace {

/// What a layer's content takes from it and from the groups around it.
struct LayerContext {
    QString name;
    QPointF offset;
    float height = 0;
    int depth = 0;
    /// The level's layer, and the prefabs whose tiles name it.
    QString layer;
    QStringList guests;
};

/// Things that the designer should hear of, by the sentence that introduces them.
class Notes {
public:
    void add(const QString& lead, const QString& item) { items_[lead].insert(item); }

    QStringList lines() const {
        constexpr qsizetype mostListed = 12;
        QStringList result;
        for (const auto& [lead, items] : items_) {
            const QStringList all(items.begin(), items.end());
            result += lead + ": " + all.mid(0, mostListed).join(", ") +
                      (all.size() > mostListed ? QString(" and %1 more.").arg(all.size() - mostListed) : ".");
        }
        return result;
    }

private:
    std::map<QString, std::set<QString>> items_;
};

class MapReader {
public:
    MapReader(const QString& path, Plane plane, Progress progress)
        : xml_(path, "map"), progress_(std::move(progress)) {
        level_.grid.plane = plane;
    }

    Result<LoadedLevel> read() {
        if (const QString orientation = xml_.string("orientation"_L1);
            !orientation.isEmpty() && orientation != "orthogonal") {
            xml_.refuse(QString("this map is %1, and only orthogonal maps can be imported")
                            .arg(orientation.left(40)));
        }
        mapSize_ = sizeOfElement({0, 0});
        sheet_ = {level_.grid,
                  {0, mapSize_.height() - 1},
                  QSizeF(static_cast<double>(xml_.integer("tilewidth"_L1, 1, 1 << 20)),
                         static_cast<double>(xml_.integer("tileheight"_L1, 1, 1 << 20)))};
        readChildren({});
        if (progress_.cancelled()) {
            return cancellation();
        }
        return xml_.outcome().map([&] { return LoadedLevel{level_, notes_.lines()}; });
    }

private:
    QSize sizeOfElement(QSize fallback) {
        const auto side = [&](QLatin1String name, int otherwise) {
            return xml_.has(name) ? static_cast<int>(xml_.integer(name, 0, Grid::farthestCell)) : otherwise;
        };
        return {side("width"_L1, fallback.width()), side("height"_L1, fallback.height())};
    }

    /// Reads what is inside the map, a group or a layer.
    void readChildren(LayerContext context) {
        const QSize size = sizeOfElement(mapSize_);
        const std::int64_t allowedBefore = allowance_.objects;
        while (!progress_.cancelled() && xml_.readNextStartElement()) {
            const QStringView element = xml_.name();
            if (element == u"object") {
                addObject(objects_.read(xml_, tilesets_, sheet_), context);
            } else if (element == u"data") {
                readLayerData(xml_, size, allowance_,
                              [&](const TileBlock& block) { addTiles(block, context); });
            } else if (element == u"layer" || element == u"objectgroup" || element == u"group") {
                readLayer(context);
            } else if (element == u"tileset") {
                tilesets_.read(xml_);
            } else if (element == u"properties") {
                readOwnProperties(context, allowance_.objects != allowedBefore);
            } else {
                if (element == u"imagelayer") {
                    notes_.add("Image layers were left out", xml_.string("name"_L1));
                }
                xml_.skipCurrentElement();
            }
            progress_.report(xml_.fractionRead());
        }
    }

    void readLayer(const LayerContext& outer) {
        const LayerContext context{xml_.string("name"_L1),
                                   outer.offset +
                                       QPointF(xml_.number("offsetx"_L1), xml_.number("offsety"_L1)),
                                   outer.height, outer.depth + 1};
        if (context.depth > nestingLimit) {
            xml_.refuse("groups are nested deeper than the limit of 256 levels");
        }
        if (xml_.string("visible"_L1) == "0") {
            notes_.add("Hidden layers were imported too", context.name);
        }
        tileObjects_.clear();
        readChildren(context);
    }

    /// The properties of the map or of a layer.
    void readOwnProperties(LayerContext& context, bool afterContent) {
        Properties properties;
        xml_.readProperties(properties);
        for (const QString& name : properties.keys()) {
            if (!name.startsWith(ownPrefix)) {
                notes_.add("A level has no place for these properties of the map and its layers", name);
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
        context.layer = properties.value(layerProperty);
        context.guests = properties.value(guestsProperty).split(',', Qt::SkipEmptyParts);
        if (context.depth == 0) {
            applySettings(properties);
        }
    }

    void applySettings(const Properties& properties) {
        Values settings;
        for (const Parameter& setting : settingParameters()) {
            if (const auto text = properties.find(ownPrefix + setting.name); text != properties.end()) {
                if (const Result<> parsed = settings.parse(settingParameters(), setting.name, *text);
                    !parsed) {
                    xml_.refuse(ownPrefix + parsed.error().cause);
                }
            }
        }
        level_ = withSettings(level_, settings).value_or(level_);
        sheet_.grid = level_.grid;
        if (properties.contains(layersProperty)) {
            const QJsonDocument json = QJsonDocument::fromJson(properties[layersProperty].toUtf8());
            if (const Result<LayerList> layers =
                    json.isArray() ? layersFromJson(json.array()) : fail("it is not a JSON list")) {
                setOwnLayers(level_, *layers);
            } else {
                xml_.refuse(layersProperty + ": " + layers.error().cause);
            }
        }
        const QString title = properties.value(titleProperty).replace('\n', ' ').replace('\r', ' ').trimmed();
        if (const std::string line = title.toStdString(); !isBlankOrComment(line) && !resemblesRecord(line)) {
            level_.title = title;
        }
        if (properties.contains(topLeftProperty)) {
            const std::vector<double> corner = xml_.numbersIn(properties, topLeftProperty, 2);
            sheet_.topLeft = Grid().cellAt({corner[0], corner[1]});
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

    Name prefabOf(const Tile& tile) {
        if (tile.kind.isEmpty()) {
            notes_.add("Tiles that have no type or class in their tileset became these prefabs", tile.label);
        }
        return prefabNamed(tile.kind.isEmpty() ? tile.label : tile.kind);
    }

    /// The object that a cell of a tile layer stands for, but for its position.
    const Object& objectFor(Gid gid, const LayerContext& context) {
        const auto [entry, isNew] = tileObjects_.try_emplace(gid);
        if (isNew) {
            const Tile& tile = tilesets_.tile(xml_, gid);
            entry->second =
                sheet_.flipped({prefabOf(tile), {}, tile.rotation, fieldsOf(tile.properties)}, gid);
            if (Object& object = entry->second; context.guests.contains(object.prefab.text())) {
                object.fields = object.fields.with("layer", context.layer);
            }
        }
        return entry->second;
    }

    void addTiles(const TileBlock& block, const LayerContext& context) {
        const Grid& grid = sheet_.grid;
        const QSizeF tileSize = sheet_.tileSize;
        const QPointF first(sheet_.topLeft.u + (block.cells.x() + context.offset.x() / tileSize.width()),
                            sheet_.topLeft.v - (block.cells.y() + context.offset.y() / tileSize.height()));
        const auto width = static_cast<std::uint32_t>(block.cells.width());
        // Most tiles repeat one just seen, and a hash table would take longer than all the rest.
        std::array<std::pair<Gid, const Object*>, 256> recent{};
        std::vector<const Object*> kinds(block.entries.size());
        for (std::size_t at = 0; at < kinds.size(); ++at) {
            const Gid gid = block.entries[at].gid;
            auto& [known, kind] = recent[(gid + (gid >> 24)) % recent.size()];
            if (std::exchange(known, gid) != gid) {
                kind = &objectFor(gid, context);
                if (xml_.hasError()) {
                    return;
                }
            }
            kinds[at] = kind;
        }
        level_.objects.append(kinds.size(), [&](std::size_t at) {
            const std::uint32_t row = block.entries[at].index / width;
            const std::uint32_t column = block.entries[at].index % width;
            const Object& kind = *kinds[at];
            const float u = typedValue((first.x() + column) * grid.cellSize);
            const float v = typedValue((first.y() - row) * grid.cellSize);
            return Object{kind.prefab,
                          grid.plane == Plane::XY ? Vec3{u, v, context.height} : Vec3{u, context.height, v},
                          kind.rotation, kind.fields};
        });
    }

    /// The prefab is the first that there is of the object's kind, its tile's kind, its name, its tile's
    /// label and its layer's name.
    Name prefabOf(const MapObject& object, const LayerContext& context) {
        if (!object.kind.isEmpty()) {
            return prefabNamed(object.kind);
        }
        if (object.tile && (!object.tile->kind.isEmpty() || object.name.isEmpty())) {
            return prefabOf(*object.tile);
        }
        return prefabNamed(object.name.isEmpty() ? (context.name.isEmpty() ? "Object" : context.name)
                                                 : object.name);
    }

    void addObject(const MapObject& found, const LayerContext& context) {
        Object plain{prefabOf(found, context), {}, found.tile ? found.tile->rotation : Vec3()};
        plain.position[sheet_.grid.heightAxis()] = context.height;
        Properties properties = found.tile ? found.tile->properties : Properties();
        properties.insert(found.properties);
        if (!found.name.isEmpty() && found.name != plain.prefab.text()) {
            properties.insert(properties.contains("name") ? "objectName" : "name", found.name);
        }
        Placement placement = found.placement(sheet_.tileSize);
        placement.center += context.offset;
        const Result<Object> object = restoredObject(sheet_, plain, placement, properties);
        if (!object) {
            xml_.refuse(object.error());
        } else if (--allowance_.objects < 0) {
            xml_.refuse(limits::tooManyObjects);
        } else {
            level_.objects.append(*object);
        }
    }

    XmlFile xml_;
    Progress progress_;
    Level level_;
    Sheet sheet_;
    QSize mapSize_;
    Tilesets tilesets_;
    ObjectReader objects_;
    Allowance allowance_{.objects = limits::objects};
    Notes notes_;
    QHash<QString, Name> names_;
    /// For the layer that is being read.
    std::unordered_map<Gid, Object> tileObjects_;
};

} // namespace

Result<LoadedLevel> readMap(const QString& path, Plane plane, const Progress& progress) {
    return MapReader(path, plane, progress).read();
}

} // namespace levelweft::tmx
