#include "core/model/layers.h"

#include "core/model/palette_json.h"

namespace levelweft {
namespace {

const QString layersSection = QStringLiteral("layers");

/// The layers that hold objects, in the order of their names.
QStringList layersInUse(const Level& level, const Palette& palette) {
    struct Seen {
        NameTable<bool> layers;
        NameTable<bool> prefabs;
    };
    QStringList names;
    for (const Seen& part : level.objects.gather<Seen>([](Seen& seen, ObjectId, const Object& object) {
             const Name own = object.fields.layer();
             (own.isEmpty() ? seen.prefabs[object.prefab] : seen.layers[own]) = true;
         })) {
        part.layers.forEach([&](Name layer, bool) { names += layer.text(); });
        part.prefabs.forEach([&](Name prefab, bool) { names += palette.describe(prefab).layer; });
    }
    names.removeDuplicates();
    names.sort();
    return names;
}

} // namespace

QString layerNameOf(const Object& object, const Prefab& prefab) {
    return object.fields.layer().isEmpty() ? prefab.layer : object.fields.layer().text();
}

Fields fieldsOnLayer(Fields fields, const Prefab& prefab, const QString& layer) {
    if (layer != prefab.layer) {
        return fields.with("layer", layer);
    }
    return fields.layer().isEmpty() ? fields : fields.without("layer");
}

Result<LayerList> ownLayersOf(const Level& level) {
    return layersFromJson(level.sections[layersSection]);
}

void setLayers(Level& level, const Palette& palette, const LayerList& layers) {
    LayerList own{layers.names};
    for (const QString& name : layers.names) {
        if (layers.looks.value(name) != palette.layerLooks.value(name)) {
            own.looks[name] = layers.looks.value(name);
        }
    }
    if (own.names == palette.layers && own.looks.isEmpty()) {
        level.sections.remove(layersSection);
    } else {
        level.sections[layersSection] = layersToJson(own);
    }
}

LayerList layersOf(const Level& level, const Palette& palette) {
    const LayerList own = ownLayersOf(level).value_or(LayerList());
    Palette all{.layers = own.names, .layerLooks = palette.layerLooks};
    all.layerLooks.insert(own.looks);
    // A layer that the project has gained goes just above the one that it follows there.
    qsizetype below = -1;
    for (const QString& name : palette.layers) {
        if (!all.layers.contains(name)) {
            all.layers.insert(below + 1, name);
        }
        below = all.layers.indexOf(name);
    }
    const QStringList used = layersInUse(level, palette);
    for (const Role role : {Role::Floor, Role::Solid, Role::Decor, Role::Pickup, Role::Spawn}) {
        if (used.contains(usualLayerOf(role))) {
            all.listUsualLayer(role);
        }
    }
    all.layers += used;
    all.layers.removeDuplicates();
    return {all.layers.mid(0, mostLayers), all.layerLooks};
}

int DrawOrder::rankOf(const QString& layer) const {
    const qsizetype rank = layers_.names.indexOf(layer);
    return static_cast<int>(rank < 0 ? layers_.names.size() : rank);
}

DrawOrder::Place DrawOrder::placeOfPrefab(Name prefab) const {
    const QString layer = palette_.describe(prefab).layer;
    return {Name(layer), rankOf(layer)};
}

} // namespace levelweft
