#include "core/edit/layer_edits.h"

#include "core/edit/dressing/rule_renaming.h"
#include "core/edit/painting.h"
#include "core/model/stage.h"

namespace levelweft {
namespace {

template <class Change>
void changeLayers(Level& level, const Palette& palette, const Change& change) {
    LayerList layers = layersOf(level, palette);
    change(layers);
    assignLayers(level, palette, layers);
}

/// A layer that is merged into another gives up its place and its look.
void renameInList(QStringList& names, QMap<QString, LayerLook>& looks, const QString& from,
                  const QString& to) {
    if (names.contains(from) && !names.contains(to)) {
        names[names.indexOf(from)] = to;
        if (looks.contains(from)) {
            looks[to] = looks.value(from);
        }
    }
    names.removeAll(from);
    looks.remove(from);
}

/// Changes the default layer of prefabs from `from` to `to`. Returns the level's prefabs that could not be
/// changed, because their names are not valid in a palette.
std::vector<Name> movePrefabs(Palette& palette, const Level& level, const QString& from, const QString& to) {
    std::vector<Name> unlistable;
    for (const auto& [name, count] : prefabCounts(level)) {
        if (const Prefab prefab = palette.describe(name);
            prefab.layer == from && !palette.find(name) && !prefab.tile) {
            Name::problemWith(name.text()).isEmpty() ? palette.put(prefab) : unlistable.push_back(name);
        }
    }
    bool hasMoved = false;
    for (Prefab& prefab : palette.prefabs) {
        if (prefab.layer == from) {
            prefab.layer = to;
            hasMoved = true;
        }
    }
    for (Tileset& tileset : palette.tilesets) {
        if (tileset.layer == from) {
            tileset.layer = to;
            hasMoved = true;
        }
    }
    renameInList(palette.layers, palette.layerLooks, from, to);
    if (hasMoved && !palette.layers.contains(to)) {
        palette.layers += to;
    }
    return unlistable;
}

} // namespace

Object LayerSetter::onLayer(Object object, Name layer) {
    const Prefab& prefab = prefabs_[object.prefab];
    const Name named =
        layer == ownLayers_.get(prefab.name, [&] { return Name(prefab.layer); }) ? Name() : layer;
    if (object.fields.layer() != named) {
        const std::pair key(object.fields.number(), named.number());
        const auto known = made_.constFind(key);
        object.fields = known != made_.constEnd()
                            ? *known
                            : *made_.insert(key, fieldsOnLayer(object.fields, prefab, layer.text()));
    }
    return object;
}

QString problemWithLayerName(const LayerList& layers, const QString& name) {
    if (name.trimmed().isEmpty()) {
        return "a layer needs a name";
    }
    return layers.names.contains(name) ? "there is a layer of this name already" : QString();
}

void addLayer(Level& level, const Palette& palette, const QString& name, const QString& below) {
    changeLayers(level, palette, [&](LayerList& layers) {
        QStringList& names = layers.names;
        if (!names.contains(name) && names.size() < mostLayers) {
            names.insert(names.contains(below) ? names.indexOf(below) + 1 : names.size(), name);
        }
    });
}

void moveLayer(Level& level, const Palette& palette, const QString& name, int steps) {
    changeLayers(level, palette, [&](LayerList& layers) {
        if (const qsizetype rank = layers.names.indexOf(name); rank >= 0) {
            layers.names.move(rank, std::clamp<qsizetype>(rank + steps, 0, layers.names.size() - 1));
        }
    });
}

void setLayerLook(Level& level, const Palette& palette, const QString& name, const LayerLook& look) {
    if (layersOf(level, palette).looks.value(name) != look) {
        changeLayers(level, palette, [&](LayerList& layers) { layers.looks[name] = look; });
    }
}

void shareLayers(Palette& palette, Level& level) {
    LayerList layers = layersOf(level, palette);
    layers.looks.removeIf([](QMap<QString, LayerLook>::iterator entry) { return *entry == LayerLook(); });
    palette.layers = layers.names;
    palette.layerLooks = layers.looks;
    assignLayers(level, palette, layers);
}

void renameLayer(Palette& palette, Level& level, const QString& from, const QString& to) {
    LayerList layers = layersOf(level, palette);
    if (from == to || !layers.names.contains(from)) {
        return;
    }
    const std::vector<Name> unlistable = movePrefabs(palette, level, from, to);
    const auto mayChange = [&, source = Name(from), target = Name(to)](const Object& object) {
        const Name own = object.fields.layer();
        return own.isEmpty() ? std::ranges::count(unlistable, object.prefab) > 0
                             : own == source || own == target;
    };
    moveToLayer(level, palette, level.objects.idsWhere(mayChange), to);
    renameLayerInDressing(palette, level, from, to, layers.names.contains(to));
    Stage stage = stageOf(level);
    const auto image = std::ranges::find(stage.images, from, &ImageLayer::layer);
    // A layer has at most one image. If both layers have one, `from` is kept so that its image is not lost.
    if (image == stage.images.end() || std::ranges::count(stage.images, to, &ImageLayer::layer) == 0) {
        if (image != stage.images.end()) {
            image->layer = to;
        }
        if (stage.hiddenLayers.removeAll(from) > 0 && !layers.names.contains(to)) {
            stage.hiddenLayers += to;
        }
        setStage(level, stage);
        renameInList(layers.names, layers.looks, from, to);
    }
    assignLayers(level, palette, layers);
}

QString fallbackLayerOf(const LayerList& layers, const QString& name) {
    const qsizetype rank = layers.names.indexOf(name);
    return layers.names.value(rank == 0 ? 1 : rank - 1);
}

QStringList prefabsOn(const Level& level, const Palette& palette, const QString& layer) {
    QStringList names;
    for (const Prefab& prefab : palette.prefabs) {
        if (prefab.layer == layer) {
            names += prefab.name.text();
        }
    }
    for (const Tileset& tileset : palette.tilesets) {
        if (tileset.layer == layer) {
            names += tileset.name;
        }
    }
    for (const auto& [name, count] : prefabCounts(level)) {
        if (!palette.find(name) && !palette.tileNamed(name) && palette.describe(name).layer == layer) {
            names += name.text();
        }
    }
    return names;
}

ObjectIds objectsAssignedTo(const Level& level, const Palette& palette, const QString& layer) {
    ObjectIds ids = level.objects.idsWhere(
        [name = Name(layer)](const Object& object) { return object.fields.layer() == name; });
    LayerSetter setter(palette);
    std::erase_if(ids,
                  [&](ObjectId id) { return setter.tidied(level.objects[id]).fields.layer().isEmpty(); });
    return ids;
}

void deleteLayer(Palette& palette, Level& level, const QString& name) {
    const LayerList layers = layersOf(level, palette);
    if (const QString fallback = fallbackLayerOf(layers, name); !fallback.isEmpty()) {
        // Store the list first, since a layer that only objects name would vanish when they are removed.
        assignLayers(level, palette, layers);
        removeObjects(level, objectsAssignedTo(level, palette, name));
        Stage stage = stageOf(level);
        std::erase_if(stage.images, [&](const ImageLayer& image) { return image.layer == name; });
        setStage(level, stage);
        renameLayer(palette, level, name, fallback);
    }
}

void moveToLayer(Level& level, const Palette& palette, const ObjectIds& ids, const QString& layer) {
    LayerSetter setter(palette);
    const Name name(layer);
    for (const ObjectId id : ids) {
        level.objects.set(id, setter.onLayer(level.objects[id], name));
    }
}

void dropRedundantLayerFields(Level& level, const Palette& palette, ObjectIds ids) {
    std::erase_if(ids, [&](ObjectId id) { return level.objects[id].fields.layer().isEmpty(); });
    LayerSetter setter(palette);
    for (const ObjectId id : ids) {
        if (const Object tidy = setter.tidied(level.objects[id]); tidy != level.objects[id]) {
            level.objects.set(id, tidy);
        }
    }
}

} // namespace levelweft
