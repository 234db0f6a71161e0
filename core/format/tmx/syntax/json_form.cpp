#include "core/format/tmx/syntax/json_form.h"

#include "core/format/tmx/properties/properties.h"
#include "core/format/tmx/syntax/element.h"

#include <QJsonArray>
#include <QJsonObject>

namespace levelweft::tmx {
namespace {

/// An element whose attributes are the plain members of `json`, but for those that are `leftOut`.
Element withMembers(const QString& name, const QJsonObject& json, const QStringList& leftOut = {}) {
    const auto isName = [](const QString& key) {
        return !key.isEmpty() &&
               std::ranges::all_of(key, [](QChar each) { return each >= 'a' && each <= 'z'; });
    };
    Element element{name};
    for (auto member = json.begin(); member != json.end(); ++member) {
        if (leftOut.contains(member.key()) || !isName(member.key())) {
            continue;
        }
        if (member->isString()) {
            element.set(member.key(), member->toString());
        } else if (member->isDouble() || member->isBool()) {
            element.set(member.key(), member->toDouble(member->toBool() ? 1 : 0));
        }
    }
    return element;
}

QString commaSeparated(const QJsonValue& numbers) {
    QString text;
    for (const auto number : numbers.toArray()) {
        text += number.isDouble() ? QString::number(number.toInteger(-1)) : "?";
        text += ',';
    }
    text.chop(1);
    return text;
}

/// Makes a property whose type is inferred from its value, since JSON stores the members of a class without
/// types.
QJsonObject typedByValue(const QString& name, const QJsonValue& value) {
    const char* number = value.toDouble() == value.toInt() ? "int" : "float";
    const char* other = value.isObject() ? "class" : (value.isArray() ? "list" : "string");
    return {{"name", name},
            {"value", value},
            {"type", value.isBool() ? "bool" : (value.isDouble() ? number : other)}};
}

Element propertyElement(const QString& name, const QJsonObject& json) {
    Element property = withMembers(name, json);
    const QJsonValue value = json["value"];
    if (value.isBool()) {
        property.set("value", value.toBool() ? "true" : "false");
    }
    for (const auto item : value.toArray()) {
        property.children.push_back(propertyElement("item", item.toObject()));
    }
    const QJsonObject members = value.toObject();
    for (auto member = members.begin(); member != members.end(); ++member) {
        property.ensureChild("properties")
            .children.push_back(propertyElement("property", typedByValue(member.key(), *member)));
    }
    return property;
}

Element withProperties(const QString& name, const QJsonObject& json, const QStringList& leftOut = {}) {
    Element element = withMembers(name, json, leftOut);
    QJsonArray listed = json["properties"].toArray();
    // Before Tiled 1.2, properties were a table by name, with their types in a second table.
    const QJsonObject table = json["properties"].toObject();
    for (auto member = table.begin(); member != table.end(); ++member) {
        QJsonObject entry = typedByValue(member.key(), *member);
        entry["type"] = json["propertytypes"][member.key()].toString(entry["type"].toString());
        listed += entry;
    }
    for (const auto entry : std::as_const(listed)) {
        element.ensureChild("properties").children.push_back(propertyElement("property", entry.toObject()));
    }
    return element;
}

const QStringList imageMembers = {"image", "imagewidth", "imageheight", "transparentcolor"};

void addImage(Element& owner, const QJsonObject& json) {
    if (!json["image"].toString().isEmpty()) {
        owner.children.push_back(withMembers(
            "image",
            {{"source", json["image"]}, {"width", json["imagewidth"]}, {"height", json["imageheight"]}}));
        if (json.contains("transparentcolor")) {
            owner.children.back().set("trans", json["transparentcolor"].toString().remove('#'));
        }
    }
}

Element dataElement(const QJsonObject& layer) {
    const auto textOf = [](const QJsonValue& data) { return data.toString(commaSeparated(data)); };
    Element data{.name = "data", .text = textOf(layer["data"])};
    data.set("encoding", layer["encoding"].toString("csv"));
    if (!layer["compression"].toString().isEmpty()) {
        data.set("compression", layer["compression"].toString());
    }
    for (const QJsonValue chunk : layer["chunks"].toArray()) {
        data.children.push_back(withMembers("chunk", chunk.toObject(), {"data"}));
        data.children.back().text = textOf(chunk["data"]);
    }
    return data;
}

Element layerElement(const QJsonObject& json) {
    const QString type = json["type"].toString();
    const bool isOther = type == "objectgroup" || type == "imagelayer" || type == "group";
    Element layer = withProperties(
        isOther ? type : "layer", json,
        imageMembers + QStringList{"type", "data", "encoding", "compression", "startx", "starty"});
    addImage(layer, json);
    if (!isOther) {
        layer.children.push_back(dataElement(json));
    }
    for (const auto object : json["objects"].toArray()) {
        layer.children.push_back(objectElement(object.toObject()));
    }
    for (const auto inner : json["layers"].toArray()) {
        layer.children.push_back(layerElement(inner.toObject()));
    }
    return layer;
}

Element tileElement(const QJsonObject& json) {
    Element tile = withProperties("tile", json, imageMembers);
    addImage(tile, json);
    if (json["terrain"].isArray()) {
        tile.set("terrain", commaSeparated(json["terrain"]).remove("-1"));
    }
    if (QJsonObject shapes = json["objectgroup"].toObject(); !shapes.isEmpty()) {
        shapes["type"] = "objectgroup";
        tile.children.push_back(layerElement(shapes));
    }
    for (const auto frame : json["animation"].toArray()) {
        tile.ensureChild("animation").children.push_back(withMembers("frame", frame.toObject()));
    }
    return tile;
}

Element wangSetElement(const QJsonObject& json) {
    Element set = withProperties("wangset", json);
    for (const auto color : json["colors"].toArray()) {
        set.children.push_back(withProperties("wangcolor", color.toObject()));
    }
    for (const QJsonValue tile : json["wangtiles"].toArray()) {
        set.children.push_back(
            withMembers("wangtile", tile.toObject()).set("wangid", commaSeparated(tile["wangid"])));
    }
    return set;
}

/// Before Tiled 1.2, tiles and their properties were tables by id.
QJsonArray tilesOf(const QJsonObject& tileset) {
    QJsonArray tiles = tileset["tiles"].toArray();
    QStringList ids = tileset["tiles"].toObject().keys() + tileset["tileproperties"].toObject().keys();
    ids.removeDuplicates();
    for (const QString& id : ids) {
        QJsonObject tile = tileset["tiles"][id].toObject();
        tile["id"] = id;
        tile["properties"] = tileset["tileproperties"][id];
        tile["propertytypes"] = tileset["tilepropertytypes"][id];
        tiles += tile;
    }
    return tiles;
}

Element tilesetElement(const QJsonObject& json) {
    Element tileset = withProperties("tileset", json, imageMembers + QStringList("type"));
    for (const char* part : {"tileoffset", "grid", "transformations"}) {
        if (json[part].isObject()) {
            tileset.children.push_back(withMembers(part, json[part].toObject()));
        }
    }
    addImage(tileset, json);
    for (const auto terrain : json["terrains"].toArray()) {
        tileset.ensureChild("terraintypes").children.push_back(withProperties("terrain", terrain.toObject()));
    }
    for (const auto tile : tilesOf(json)) {
        tileset.children.push_back(tileElement(tile.toObject()));
    }
    Element sets{"wangsets"};
    for (const auto set : json["wangsets"].toArray()) {
        sets.children.push_back(wangSetElement(set.toObject()));
    }
    if (!sets.children.empty()) {
        tileset.children.push_back(sets);
    }
    return tileset;
}

Element mapElement(const QJsonObject& json) {
    Element map = withProperties("map", json, {"type"});
    const QJsonObject settings = json["editorsettings"].toObject();
    for (const char* part : {"chunksize", "export"}) {
        if (settings[part].isObject()) {
            map.ensureChild("editorsettings")
                .children.push_back(withMembers(part, settings[part].toObject()));
        }
    }
    for (const auto tileset : json["tilesets"].toArray()) {
        map.children.push_back(tilesetElement(tileset.toObject()));
    }
    for (const auto layer : json["layers"].toArray()) {
        map.children.push_back(layerElement(layer.toObject()));
    }
    return map;
}

Element templateElement(const QJsonObject& json) {
    Element root{"template"};
    if (json["tileset"].isObject()) {
        root.children.push_back(tilesetElement(json["tileset"].toObject()));
    }
    root.children.push_back(objectElement(json["object"].toObject()));
    return root;
}

} // namespace

Element objectElement(const QJsonObject& json) {
    const QStringList shapes = {"ellipse", "capsule", "point"};
    Element object = withProperties("object", json, shapes);
    for (const QString& shape : shapes) {
        if (json[shape].toBool()) {
            object.children.push_back({shape});
        }
    }
    for (const char* outline : {"polygon", "polyline"}) {
        QStringList points;
        for (const auto point : json[outline].toArray()) {
            const Element pair = withMembers({}, point.toObject());
            points += pair["x"] + ',' + pair["y"];
        }
        if (!points.isEmpty()) {
            object.children.push_back(Element{outline}.set("points", points.join(' ')));
        }
    }
    if (json["text"].isObject()) {
        object.children.push_back(withMembers("text", json["text"].toObject(), {"text"}));
        object.children.back().text = storable(json["text"]["text"].toString());
    }
    return object;
}

Result<QJsonDocument> parseJson(const QByteArray& bytes) {
    QJsonParseError problem;
    QJsonDocument document = QJsonDocument::fromJson(bytes, &problem);
    if (problem.error != QJsonParseError::NoError) {
        return fail("this is not valid JSON: " + problem.errorString(), {},
                    bytes.left(problem.offset).count('\n') + 1);
    }
    return document;
}

Result<QByteArray> xmlFromJson(const QByteArray& json, const QString& root) {
    return parseJson(json).and_then([&](const QJsonDocument& document) -> Result<QByteArray> {
        const QJsonObject members = document.object();
        const QString requiredMember =
            root == "map" ? "layers" : (root == "tileset" ? "tilewidth" : "object");
        if (members["type"].toString(root) != root || !members.contains(requiredMember)) {
            return fail("this JSON file is no Tiled " + root);
        }
        QByteArray bytes;
        QXmlStreamWriter xml(&bytes);
        writeElement(xml, root == "map"
                              ? mapElement(members)
                              : (root == "tileset" ? tilesetElement(members) : templateElement(members)));
        return bytes;
    });
}

} // namespace levelweft::tmx
