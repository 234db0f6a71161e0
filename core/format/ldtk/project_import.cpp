#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/edit/dressing/dress.h"
#include "core/format/ldtk/auto_layers.h"
#include "core/format/ldtk/ldtk.h"
#include "core/model/dressing/rule_set.h"
#include "core/model/layers.h"
#include "core/model/stage.h"

#include <QColor>

namespace levelweft::ldtk {
namespace {

const QString backgroundLayer = "Background picture";

QPointF pairIn(const QJsonValue& list) {
    return {list[0].toDouble(), list[1].toDouble()};
}

QJsonValue tilesetUidOf(const QJsonValue& layer, const QJsonValue& definition) {
    for (const QJsonValue& uid : {layer["overrideTilesetUid"], definition["tilesetDefUid"]}) {
        if (uid.isDouble()) {
            return uid;
        }
    }
    return definition["autoTilesetDefUid"];
}

/// What all levels of an import share.
struct SharedParts {
    const ProjectFile& project;
    Palette& palette;
    tmx::Notes& notes;
    ProjectArt& art;
    TypedFields& fields;
    const ProjectPrefabs& prefabs;
    AutoLayers& autoLayers;
};

/// Converts one level. `addLayers` makes its objects, and `finish` dresses it.
class LevelMaker {
public:
    LevelMaker(const SharedParts& shared, const ProjectFile::LevelEntry& entry)
        : shared_(shared), entry_(entry), cell_(shared.project.cellPixels),
          frame_{static_cast<double>(cell_), (entry.json["pxHei"].toInt() + cell_ - 1) / cell_} {
        level_.title = entry.name;
        level_.grid = {Plane::XY};
    }

    Result<> addLayers() {
        addBackground();
        const QJsonArray layers = entry_.json["layerInstances"].toArray();
        // LDtk lists the topmost first.
        for (qsizetype at = layers.size() - 1; at >= 0; --at) {
            if (Result<> added = addLayer(layers[at]); !added) {
                return added;
            }
        }
        if (!entry_.json["fieldInstances"].toArray().isEmpty() &&
            !shared_.prefabs.ofLevelFields().isEmpty()) {
            level_.objects.append({shared_.prefabs.ofLevelFields(),
                                   level_.grid.positionOf({0, frame_.rows}),
                                   {},
                                   shared_.fields.withValues({}, entry_.json, entry_.name, frame_, cell_)});
        }
        return level_.objects.count() > limits::objects ? Result<>(fail(limits::tooManyObjects)) : Result<>();
    }

    /// The level's layers, from the bottom up.
    const LayerList& layers() const { return layers_; }

    /// Call this only once the palette has the prefabs, layers and rules of the whole project.
    Result<ImportedLevel> finish() {
        const QSize pixels(entry_.json["pxWid"].toInt(), entry_.json["pxHei"].toInt());
        stage_.size = {(pixels.width() + cell_ - 1) / cell_, frame_.rows};
        stage_.cellPixels = {cell_, cell_};
        stage_.trim = stage_.size * cell_ - pixels;
        const QColor background = QColor::fromString(entry_.json["__bgColor"].toString());
        stage_.background = background.isValid() ? std::optional(background.rgb()) : std::nullopt;
        setStage(level_, stage_);

        LayerList all{shared_.palette.layers, shared_.palette.layerLooks};
        QStringList listed = all.names;
        listed.removeIf([&](const QString& name) { return !layers_.names.contains(name); });
        all.names = listed == layers_.names ? all.names : layers_.names + all.names;
        all.names.removeDuplicates();
        all.looks.insert(layers_.looks);
        assignLayers(level_, shared_.palette, all);

        const QPointF place =
            QPointF(entry_.corner.x(), -entry_.corner.y()) / cell_ - QPointF(0, frame_.rows - 1);
        return withArt().map([&](const Level& level) { return ImportedLevel{entry_.name, level, place}; });
    }

private:
    Result<Level> withArt() {
        if (dressing_.layers.isEmpty()) {
            return level_;
        }
        for (const QString& layer : dressingLayersOf(shared_.palette)) {
            dressing_.layers.insert(layer, dressing_.layers.value(layer, {.isOff = true}));
        }
        setDressing(level_, dressing_);
        return dressed(level_, shared_.palette);
    }

    Object objectAt(Name prefab, QPointF pixel, const QString& layer, const Fields& fields = {}) {
        const QPointF point = frame_.pointAt(pixel);
        const Prefab& described = prefabs_.get(prefab, [&] { return shared_.palette.describe(prefab); });
        return {prefab,
                {typedValue(point.x()), typedValue(point.y()), 0},
                {},
                fieldsOnLayer(fields, described, layer)};
    }

    Fields sizedTo(const Fields& fields, QPointF pixels) const {
        return pixels == QPointF(cell_, cell_)
                   ? fields
                   : fields.withScale({typedValue(pixels.x() / cell_), typedValue(pixels.y() / cell_), 1});
    }

    void listLayer(const QString& name, const LayerLook& look, bool isShown) {
        layers_.names.removeAll(name);
        layers_.names += name;
        layers_.looks[name] = look;
        if (!isShown) {
            stage_.hiddenLayers += name;
        }
    }

    void addBackground() {
        const QString file = shared_.project.resolved(entry_.json["bgRelPath"]);
        const QJsonValue place = entry_.json["__bgPos"];
        const QJsonValue crop = place["cropRect"];
        const QRectF part =
            QRectF(crop[0].toDouble(), crop[1].toDouble(), crop[2].toDouble(), crop[3].toDouble()) &
            QRectF(0, 0, 1 << 20, 1 << 20);
        if (const Name tile = file.isEmpty() ? Name() : shared_.art.partOfPicture(file, part.toRect());
            !tile.isEmpty()) {
            const QPointF size(part.width() * place["scale"][0].toDouble(1),
                               part.height() * place["scale"][1].toDouble(1));
            // A missing picture's layer starts hidden, since its placeholder would cover the whole level.
            listLayer(backgroundLayer, {}, QFileInfo::exists(file));
            level_.objects.append(
                objectAt(tile, pairIn(place["topLeftPx"]) + size / 2, backgroundLayer, sizedTo({}, size)));
        } else if (!file.isEmpty()) {
            shared_.notes.add("These pictures are missing", shared_.project.folder.relativeFilePath(file));
        }
    }

    Result<> addLayer(const QJsonValue& layer) {
        const QJsonValue definition = shared_.project.definition("layers", layer["layerDefUid"]);
        const auto shift = [&](const char* key) {
            return (layer[key].toDouble() + definition[key].toDouble()) / cell_;
        };
        const LayerLook look{.opacity = std::clamp(definition["displayOpacity"].toDouble(1), 0.0, 1.0),
                             .offset = {shift("pxOffsetX"), -shift("pxOffsetY") + 0.0},
                             .parallax = {1 - definition["parallaxFactorX"].toDouble(),
                                          1 - definition["parallaxFactorY"].toDouble()}};
        const bool isShown = layer["visible"].toBool(true);
        if (definition["type"] != "AutoLayer") {
            listLayer(layerNameFor(definition), look, isShown);
            addValues(layer, definition);
            addTiles(layer, definition);
            addEntities(layer, definition);
        }
        return shared_.autoLayers.ruleSetFor(definition, tilesetUidOf(layer, definition))
            .map([&](const QString& art) {
                if (!art.isEmpty()) {
                    listLayer(art, look, isShown);
                    dressing_.layers[art] = shared_.autoLayers.dressingFor(entry_.json, layer);
                } else if (!layer["autoLayerTiles"].toArray().isEmpty()) {
                    shared_.notes.add(noPicture, layerNameFor(definition));
                }
            });
    }

    void addValues(const QJsonValue& layer, const QJsonValue& definition) {
        const int grid = definition["gridSize"].toInt();
        const int columns = (entry_.json["pxWid"].toInt() + grid - 1) / grid;
        QHash<int, Object> prototypes;
        for (int at = 0; const QJsonValue entry :
                         definition["type"] == "IntGrid" ? layer["intGridCsv"].toArray() : QJsonArray()) {
            if (const int value = entry.toInt(); value != 0) {
                if (!prototypes.contains(value)) {
                    prototypes[value] = objectAt(shared_.prefabs.ofValue(definition, value), {},
                                                 layerNameFor(definition), sizedTo({}, QPointF(grid, grid)));
                }
                Object object = prototypes[value];
                const int row = at / columns;
                const QPointF point = frame_.pointAt(QPointF(at % columns + 0.5, row + 0.5) * grid);
                object.position = {typedValue(point.x()), typedValue(point.y()), 0};
                level_.objects.append(object);
            }
            ++at;
        }
    }

    void addTiles(const QJsonValue& layer, const QJsonValue& definition) {
        const QJsonArray tiles = layer["gridTiles"].toArray();
        const QString name = layerNameFor(definition);
        const Tileset* tileset =
            definition["type"] == "Tiles" ? shared_.art.tileset(tilesetUidOf(layer, definition)) : nullptr;
        if (!tileset) {
            if (!tiles.isEmpty()) {
                shared_.notes.add(noPicture, name);
            }
            return;
        }
        const QPointF anchor = tileAnchorOf(definition, *tileset, cell_);
        for (const QJsonValue tile : tiles) {
            const int flips = tile["f"].toInt();
            const Fields fields = withTileOpacity(
                Flip{false, (flips & 1) != 0, (flips & 2) != 0}.appliedTo({}), tile["a"].toDouble(1));
            level_.objects.append(
                objectAt(tileset->prefabName(tile["t"].toInt()), pairIn(tile["px"]) + anchor, name, fields));
        }
    }

    void addEntities(const QJsonValue& layer, const QJsonValue& definition) {
        for (const QJsonValue entity : layer["entityInstances"].toArray()) {
            const QPointF size(entity["width"].toDouble(cell_), entity["height"].toDouble(cell_));
            const QPointF pivot = pairIn(entity["__pivot"]);
            const QPointF middle =
                pairIn(entity["px"]) + QPointF(size.x() * (0.5 - pivot.x()), size.y() * (0.5 - pivot.y()));
            const QString id = entity["iid"].toString();
            const Fields fields =
                shared_.fields.withValues(sizedTo(id.isEmpty() ? Fields() : Fields().with("id", id), size),
                                          entity, entry_.name, frame_, definition["gridSize"].toInt());
            level_.objects.append(
                objectAt(shared_.prefabs.ofEntity(entity), middle, layerNameFor(definition), fields));
        }
    }

    static constexpr const char* noPicture =
        "The tiles of these layers were left out, since their tilesets have no picture file";

    const SharedParts& shared_;
    const ProjectFile::LevelEntry& entry_;
    int cell_;
    LevelFrame frame_;
    Level level_;
    Stage stage_;
    LayerList layers_;
    LevelDressing dressing_;
    NameTable<Prefab> prefabs_;
};

/// Adds the project's new layers to the palette, below the existing ones, in the project's order and with its
/// looks.
void listNewLayers(Palette& palette, const QStringList& before, const std::vector<LevelMaker>& makers) {
    QStringList added;
    for (const LevelMaker& maker : makers) {
        qsizetype place = 0;
        for (const QString& name : maker.layers().names) {
            if (!before.contains(name) && !added.contains(name)) {
                added.insert(place, name);
                if (const LayerLook look = maker.layers().looks[name]; look != LayerLook()) {
                    palette.layerLooks[name] = look;
                }
            }
            place = std::max(place, added.indexOf(name) + 1);
        }
    }
    palette.layers = added + palette.layers;
    palette.layers.removeDuplicates();
}

Result<ImportedProject> importFile(const ProjectFile& project, const Palette& palette,
                                   const QString& levelFolder, const Progress& progress) {
    ImportedProject imported{palette};
    tmx::Notes notes;
    ProjectArt art(project, imported.palette, notes);
    TypedFields fields(project, art, levelFolder);
    const ProjectPrefabs prefabs(project, imported.palette, art, fields, notes);
    AutoLayers autoLayers(project, imported.palette, art, prefabs);
    const SharedParts shared{project, imported.palette, notes, art, fields, prefabs, autoLayers};
    for (const QJsonValue tileset : project.definitions("tilesets")) {
        art.tileset(tileset["uid"]);
    }
    std::vector<LevelMaker> makers;
    makers.reserve(project.levels.size());
    for (const ProjectFile::LevelEntry& entry : project.levels) {
        if (const Result<> added =
                progress.cancelled() ? cancellation() : makers.emplace_back(shared, entry).addLayers();
            !added) {
            return fail(added.error());
        }
    }
    listNewLayers(imported.palette, palette.layers, makers);
    for (LevelMaker& maker : makers) {
        progress.report(static_cast<double>(imported.levels.size()) / static_cast<double>(makers.size()));
        Result<ImportedLevel> level = progress.cancelled() ? cancellation() : maker.finish();
        if (!level) {
            return fail(level.error());
        }
        imported.levels.push_back(std::move(*level));
    }
    imported.notes = notes.lines();
    return imported;
}

} // namespace

Result<ImportedProject> importProject(const QString& path, const Palette& palette, const QString& levelFolder,
                                      const Progress& progress) {
    return ProjectFile::read(path).and_then([&](const ProjectFile& project) {
        return importFile(project, palette, levelFolder, progress).map_error([&](const Error& error) {
            return error.in(path);
        });
    });
}

} // namespace levelweft::ldtk
