#include "core/model/layers.h"

#include "core/model/palette/palette_json.h"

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

void setOwnLayers(Level& level, const LayerList& own) {
    level.sections[layersSection] = layersToJson(own);
}

void assignLayers(Level& level, const Palette& palette, const LayerList& layers) {
    LayerList own{layers.names};
    for (const QString& name : layers.names) {
        if (layers.looks.value(name) != palette.layerLooks.value(name)) {
            own.looks[name] = layers.looks.value(name);
        }
    }
    if (own.names == palette.layers && own.looks.isEmpty()) {
        level.sections.remove(layersSection);
    } else {
        setOwnLayers(level, own);
    }
}

LayerList layersOf(const Level& level, const Palette& palette) {
    const LayerList own = ownLayersOf(level).value_or(LayerList());
    Palette all{.layers = own.names, .layerLooks = palette.layerLooks};
    all.layerLooks.insert(own.looks);
    // A palette layer that the level's list lacks is inserted just above its predecessor in the palette.
    qsizetype below = -1;
    for (const QString& name : palette.layers) {
        if (!all.layers.contains(name)) {
            all.layers.insert(below + 1, name);
        }
        below = all.layers.indexOf(name);
    }
    const QStringList used = layersInUse(level, palette);
    for (const Role role : {Role::Floor, Role::Solid, Role::Decor, Role::Pickup, Role::Spawn}) {
        if (used.contains(defaultLayerOf(role))) {
            all.addDefaultLayer(role);
        }
    }
    all.layers += used;
    all.layers.removeDuplicates();
    return {all.layers.mid(0, mostLayers), all.layerLooks};
}

Area drawnBounds(const Level& level, DrawOrder order) {
    if (!order.shiftsAny()) {
        return boundsOf(level);
    }
    Area bounds;
    level.objects.forEach([&](ObjectId, const Object& object) {
        bounds = bounds.united(shifted(level.grid.footprint(object), order.shifts()[order.rankOf(object)]));
    });
    return bounds;
}

int DrawOrder::rankOf(const QString& layer) const {
    const qsizetype rank = layers_.names.indexOf(layer);
    return static_cast<int>(rank < 0 ? layers_.names.size() : rank);
}

void DrawOrder::setCamera(QPointF camera) {
    shifts_.assign(layers_.names.size() + 1, {});
    distinctShifts_ = {QPointF()};
    for (int rank = 0; rank < layers_.names.size(); ++rank) {
        shifts_[rank] = shiftOf(layers_.looks.value(layers_.names[rank]), camera);
        if (std::ranges::count(distinctShifts_, shifts_[rank]) == 0) {
            distinctShifts_.push_back(shifts_[rank]);
        }
    }
}

ObjectIds DrawOrder::whereDrawn(const ObjectStore& objects, const std::function<ObjectIds(QPointF)>& find) {
    if (!shiftsAny()) {
        return find({});
    }
    ObjectIds found;
    for (const QPointF shift : distinctShifts_) {
        std::ranges::copy_if(find(shift), std::back_inserter(found), [&](ObjectId id) {
            return objects[id].exists() && shifts_[rankOf(objects[id])] == shift;
        });
    }
    std::ranges::sort(found);
    return found;
}

DrawOrder::Place DrawOrder::placeOfPrefab(Name prefab) const {
    const QString layer = palette_.describe(prefab).layer;
    return {Name(layer), rankOf(layer)};
}

} // namespace levelweft
