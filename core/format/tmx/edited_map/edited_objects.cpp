#include "core/format/tmx/edited_map/edited_objects.h"

#include "core/model/objects/identity.h"
#include "core/model/objects/outline.h"

#include <QTransform>

namespace levelweft::tmx {
namespace {

bool isTiledId(const QString& id) {
    return id.toInt() > 0 && QString::number(id.toInt()) == id;
}

/// The field that holds an object's name.
QString nameFieldOf(const MapObject& found) {
    return found.properties.contains("name") || (found.tile && found.tile->properties.contains("name"))
               ? "objectName"
               : "name";
}

bool isCustomProperty(const MapObject& found, const QString& key) {
    return found.properties.contains(key) || (found.tile && found.tile->properties.contains(key));
}

} // namespace

EditedObjects::EditedObjects(SourceMap& map, const MapGeometry& geometry, const Level& level, MapTiles& tiles,
                             Notes& notes)
    : geometry_(geometry), isShifted_(geometry.topLeft != map.geometry.topLeft), tiles_(tiles), notes_(notes),
      nextId_(map.root.element["nextobjectid"].toInt()) {
    takeFrom(map.root);
    for (std::size_t at = sources_.size(); at-- > 0;) {
        const Object& object = sources_[at].object;
        if (const QString id = sources_[at].element["id"]; !id.isEmpty()) {
            byId_[id] = at;
            ++usesLeft_[id];
            nextId_ = std::max(nextId_, qint64{id.toInt()} + 1);
        }
        byHash_.insert(object.hash(), at);
        byPrefabAndFields_[{object.prefab.number(), object.fields.number()}] = at;
        byPrefab_[object.prefab.number()] = at;
    }
    QStringList ids = IdTable(level.objects).owners.keys();
    ids.sort();
    for (const QString& id : ids) {
        nextId_ = std::max(nextId_, isTiledId(id) ? qint64{id.toInt()} + 1 : 1);
    }
    for (const QString& id : ids) {
        if (!isTiledId(id)) {
            renumberedIds_[id] = QString::number(nextId_++);
            notes_.add("Tiled's ids are numbers, so these were changed", id + " to " + renumberedIds_[id]);
        }
    }
}

void EditedObjects::takeFrom(SourceLayer& layer) {
    std::ranges::move(layer.objects, std::back_inserter(sources_));
    layer.objects.clear();
    for (SourceLayer& inner : layer.layers) {
        takeFrom(inner);
    }
}

const SourceObject& EditedObjects::sourceOf(const Object& object) {
    if (const auto same = byHash_.find(object.hash());
        same != byHash_.end() && sources_[*same].object == object) {
        const std::size_t at = *same;
        byHash_.erase(same);
        return sources_[at];
    }
    const std::size_t none = sources_.size();
    const std::size_t ofPrefab = byPrefab_.value(object.prefab.number(), none);
    const std::size_t at = byId_.value(
        idOf(object), byPrefabAndFields_.value({object.prefab.number(), object.fields.number()}, ofPrefab));
    return at == none ? blank_ : sources_[at];
}

Element EditedObjects::elementFor(const Object& object, QPointF offset) {
    const SourceObject& source = sourceOf(object);
    Element element = source.element;
    putId(element, object, source);
    if (object == source.object && offset == source.offset && !isShifted_) {
        return element;
    }
    MapObject found = source.found;
    if (object.prefab != source.object.prefab) {
        putPrefab(element, found, object);
    }
    putPlacement(element, found, object, source, offset);
    putShape(element, object, source);
    putFields(element, found, object, source);
    return element;
}

void EditedObjects::putId(Element& element, const Object& object, const SourceObject& source) {
    QString id = idOf(object);
    id = renumberedIds_.value(id, id);
    // Tiled numbers the objects of an old map itself.
    const bool needsId = nextId_ > 0 && (source.element.has("id") || object != source.object);
    if (id.isEmpty() ? needsId : usesLeft_.value(id, 1) == 0) {
        id = QString::number(nextId_++);
    }
    if (!id.isEmpty()) {
        usesLeft_[id] = usesLeft_.value(id, 1) - 1;
        hasNewIds_ = hasNewIds_ || !byId_.contains(id);
        element.set("id", id);
    }
}

void EditedObjects::putPrefab(Element& element, MapObject& found, const Object& object) {
    const auto& [prefab, gid, tile] = tiles_[object.prefab];
    const QString name = prefab.name.text();
    if (gid == 0 && found.tile && element.has("template")) {
        notes_.add("These objects keep their template's tile", name);
    } else if (gid == 0) {
        found.tile.reset();
        element.unset("gid");
    } else if (!found.tile || found.tile->label != tile.label) {
        found.tile = tile;
        element.removeChildren("point");
    }
    if (gid == 0 || (name != tile.kind && !name.endsWith(tile.label))) {
        element.set(element.has("class") ? "class" : "type", name);
    }
}

void EditedObjects::putPlacement(Element& element, MapObject& found, const Object& object,
                                 const SourceObject& source, QPointF offset) {
    const bool isNew = !source.object.exists();
    const QSizeF cell = geometry_.tileSize;
    const auto labelOf = [](const MapObject& each) { return each.tile ? each.tile->label : QString(); };
    const bool isRetiled = labelOf(found) != labelOf(source.found);
    const bool hasPoints = object.fields.value("polygon") || object.fields.value("polyline");
    const Placement before = geometry_.placementOf(source.object);
    Placement now = geometry_.placementOf(object);
    if ((isNew || isRetiled || now.size != before.size) && !hasPoints && !isCustomProperty(found, "scale")) {
        const QSizeF drawn = found.tile ? found.tile->drawn : cell;
        found.size = {thousandths(std::abs(now.size.width()) * drawn.width() / cell.width()),
                      thousandths(std::abs(now.size.height()) * drawn.height() / cell.height())};
        element.set("width", found.size.width()).set("height", found.size.height()).removeChildren("point");
    }
    bool isTurned = now.turn != before.turn;
    if (found.tile) {
        const Gid mirror = bitsOf({false, now.size.width() < 0, now.size.height() < 0});
        Gid flips = bitsOf(Flip::of(object.fields)) ^ mirror;
        // An object has no diagonal flip, but a square one can be turned to look the same.
        if (flipOf(flips).diagonal && found.tile->fillsCell && found.size.width() == found.size.height()) {
            flips = turnedFlips(flips, 3);
            now.turn += 90;
            isTurned = true;
        } else if (flipOf(flips).diagonal) {
            flips ^= flippedDiagonally;
            notes_.add("An object cannot be flipped diagonally in Tiled", object.prefab.text());
        }
        if (const Gid gid = isRetiled || flips != found.flips ? tiles_[object.prefab].gid : 0; gid != 0) {
            element.set("gid", gid | flips);
        }
        // A negative scale moves the part that overhangs the cell to the cell's other side.
        now.center += QTransform().rotate(now.turn).map(QPointF(
            now.size.width() < 0 ? now.size.width() * (found.tile->drawn.width() / cell.width() - 1) : 0,
            now.size.height() < 0 ? now.size.height() * (1 - found.tile->drawn.height() / cell.height())
                                  : 0));
    }
    if (isTurned) {
        found.turn = now.turn;
        element.set("rotation", now.turn);
    }
    const QPointF corner = now.center - offset - found.offsetToCenter(cell);
    // The level's floats are less precise than the map's numbers, so rounding errors must not count as moves.
    const auto put = [&](const char* key, double value, double former) {
        if (isNew || std::abs(value - former) > 0.002 + std::abs(former) * 2e-7) {
            element.set(key, thousandths(value));
        }
    };
    put("x", corner.x(), found.corner.x());
    put("y", corner.y(), found.corner.y());
}

void EditedObjects::putShape(Element& element, const Object& object, const SourceObject& source) const {
    const Fields& before = source.object.fields;
    const auto differs = [&](const char* key) { return object.fields.value(key) != before.value(key); };
    if (differs("shape") && !isCustomProperty(source.found, "shape")) {
        element.removeChildren("ellipse");
        element.removeChildren("capsule");
        if (const QString shape = object.fields.value("shape").value_or("");
            shape == "ellipse" || shape == "capsule") {
            element.removeChildren("point");
            element.children.push_back({shape});
        }
    }
    const std::optional<Outline> outline = Outline::of(object, geometry_.grid);
    for (const char* key : {"polygon", "polyline"}) {
        const bool isWanted = outline && !outline->isBox() && outline->pointsKey() == key;
        if (!differs(key) && (!isWanted || !differs("scale"))) {
            continue;
        }
        element.removeChildren(key);
        if (isWanted) {
            const QPointF scale = geometry_.grid.pointOf(object.fields.scale());
            QStringList pairs;
            for (const QPointF point : outline->points) {
                const QPointF pixel =
                    geometry_.pixelAt({point.x() * scale.x(), point.y() * scale.y()}) - geometry_.pixelAt({});
                pairs += QString("%1,%2")
                             .arg(thousandths(pixel.x()), 0, 'g', 12)
                             .arg(thousandths(pixel.y()), 0, 'g', 12);
            }
            element.removeChildren("point");
            element.children.push_back(Element{key}.set("points", pairs.join(' ')));
        }
    }
}

void EditedObjects::putFields(Element& element, const MapObject& found, const Object& object,
                              const SourceObject& source) {
    const Prefab& prefab = tiles_.prefab(object.prefab);
    Properties before = propertiesOf(source.object.fields);
    Properties now = propertiesOf(object.fields);
    if (isCustomProperty(found, "scale")) {
        before["scale"] = source.object.fields.value("scale").value_or("");
        now["scale"] = object.fields.value("scale").value_or("");
    }
    QStringList keys = before.keys() + now.keys();
    keys.removeDuplicates();
    static const QStringList putElsewhere = {"id", "layer", "polygon", "polyline"};
    static const QStringList shapes = {"", "rectangle", "ellipse", "capsule"};
    for (const QString& key : keys) {
        const QString value = now.value(key);
        const bool isProperty = isCustomProperty(found, key);
        const bool isInherited =
            found.tile && !found.properties.contains(key) && found.tile->properties.contains(key);
        if ((before.contains(key) == now.contains(key) && before.value(key) == value) ||
            putElsewhere.contains(key) || (key == "shape" && !isProperty && shapes.contains(value)) ||
            (key == "flip" && !isProperty && found.tile &&
             (value.isEmpty() || Flip::of(object.fields) != Flip())) ||
            (isInherited && (!now.contains(key) || found.tile->properties[key] == value))) {
            continue;
        }
        const auto declared = std::ranges::find(prefab.properties, key, &Property::name);
        const Property type =
            declared == prefab.properties.end() ? found.types.value(propertyNameOf(key)) : *declared;
        if (key == nameFieldOf(found)) {
            element.set("name", value);
        } else if (key == "visible") {
            element.set("visible", value == "false" ? "0" : "1");
        } else if (key == "text" &&
                   (found.shapeFields.contains(key) || (!isProperty && !found.tile && canBeMarkup(prefab) &&
                                                        declared == prefab.properties.end()))) {
            element.ensureChild("text").text = value;
        } else if (now.contains(key)) {
            QStringList items = type.itemsIn(value);
            for (QString& item : items) {
                item = type.valueType() == Property::Reference ? renumberedIds_.value(item, item) : item;
            }
            setProperty(element, propertyNameOf(key),
                        type.type == Property::List ? listValue(items) : items.value(0), type);
        } else {
            removeProperty(element, propertyNameOf(key));
            if (element.has("template")) {
                notes_.add("These properties were removed, but a template may still give them", key);
            }
        }
    }
}

} // namespace levelweft::tmx
