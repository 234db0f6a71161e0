#include "core/format/tmx/properties/typed_properties.h"

namespace levelweft::tmx {
namespace {

const QMap<QString, Property::Type> tiledTypes = {
    {"int", Property::Integer}, {"float", Property::Number},     {"bool", Property::Flag},
    {"color", Property::Color}, {"object", Property::Reference}, {"list", Property::List}};
const QString escapePrefix = QStringLiteral("property.");
const QStringList reservedFieldNames = {"id", "layer", "visible"};

/// The value of a property or of an item in a list.
QString valueOf(const Element& property) {
    const QString type = property["type"];
    if (type != "list" && type != "class") {
        // A value of several lines is the element's text.
        const QString value = property["value"];
        return fieldValue(type, value.isEmpty() ? storable(property.text) : value);
    }
    QStringList items;
    for (const Element& item : type == "list" ? property.children : property.child("properties").children) {
        items += type == "list" ? valueOf(item) : item["name"] + '=' + valueOf(item);
    }
    return listValue(items);
}

void putValue(Element& property, const QString& value, const Property& declared) {
    if (value == valueOf(property) && property.has("value")) {
        return;
    }
    property.text.clear();
    const QString type = property["type"];
    if (type == "list") {
        std::vector<Element> former = std::exchange(property.children, {});
        for (const QString& text : listItems(value)) {
            const auto same = std::ranges::find(former, text, valueOf);
            Element& item = property.children.emplace_back(same == former.end() ? Element{"item"} : *same);
            if (same == former.end()) {
                if (const QString itemType = tiledTypes.key(declared.itemType); !itemType.isEmpty()) {
                    item.set("type", itemType);
                }
                putValue(item, text, {});
            }
        }
    } else if (value.isEmpty() && (type == "object" || type == "color")) {
        property.set("value", type == "object" ? "0" : "");
    } else if (const Property typed = propertyOfType({}, type == "object" ? "int" : type);
               type == "class" || !typed.problemWith(value).isEmpty()) {
        property.children.clear();
        property.unset("type");
        property.unset("propertytype");
        property.set("value", value);
    } else {
        const bool hasAlpha = type == "color" && value.size() == 9;
        property.set("value", hasAlpha ? '#' + value.right(2) + value.mid(1, 6) : value);
    }
}

/// The class property among `properties` that `key` names a member of.
Element* classHolding(Element& properties, const QString& key) {
    const auto found = std::ranges::find_if(properties.children, [&](const Element& property) {
        return property["type"] == "class" && key.startsWith(property["name"] + '.');
    });
    return found == properties.children.end() ? nullptr : &*found;
}

} // namespace

Property propertyOfType(const QString& name, const QString& type, const QString& customType) {
    Property property{.name = name, .type = tiledTypes.value(type, Property::Text)};
    if (!customType.isEmpty()) {
        property.extraJson[customTypeMember] = customType;
    }
    return property;
}

QString fieldValue(const QString& type, const QString& value) {
    if (type == "color" && value.size() == 9) {
        return '#' + value.mid(3) + value.mid(1, 2);
    }
    return type == "object" && value == "0" ? QString("") : value;
}

void readProperties(const Element& owner, Properties& values, PropertyTypes* types, const QString& prefix) {
    for (const Element& property : owner.child("properties").children) {
        const QString key = prefix + property["name"];
        const QString type = property["type"];
        if (type == "class") {
            readProperties(property, values, types, key + '.');
            continue;
        }
        values.insert(key, valueOf(property));
        if (types && (tiledTypes.contains(type) || property.has("propertytype"))) {
            Property& declared = (*types)[key] = propertyOfType(key, type, property["propertytype"]);
            const QString itemType = property.child("item")["type"];
            if (itemType != "list" && std::ranges::all_of(property.children, [&](const Element& item) {
                    return item["type"] == itemType;
                })) {
                declared.itemType = tiledTypes.value(itemType, Property::Text);
            }
        }
    }
}

void setProperty(Element& owner, const QString& key, const QString& value, const Property& declared) {
    Element& properties = owner.ensureChild("properties");
    if (Element* holder = classHolding(properties, key)) {
        setProperty(*holder, key.mid((*holder)["name"].size() + 1), value, declared);
        return;
    }
    auto found =
        std::ranges::find(properties.children, key, [](const Element& each) { return each["name"]; });
    if (found == properties.children.end()) {
        found = properties.children.insert(found, Element{"property"}.set("name", key));
        if (const QString type = declared.type == Property::File ? "file" : tiledTypes.key(declared.type);
            !type.isEmpty()) {
            found->set("type", type);
        }
        if (declared.extraJson.contains(customTypeMember)) {
            found->set("propertytype", declared.extraJson[customTypeMember].toString());
        }
    }
    putValue(*found, value, declared);
}

void removeProperty(Element& owner, const QString& key) {
    Element& properties = owner.ensureChild("properties");
    if (Element* holder = classHolding(properties, key)) {
        removeProperty(*holder, key.mid((*holder)["name"].size() + 1));
    }
    std::erase_if(properties.children, [&](const Element& property) { return property["name"] == key; });
    if (properties.children.empty()) {
        owner.removeChildren("properties");
    }
}

QString fieldNameOf(const QString& property) {
    return reservedFieldNames.contains(property) ? escapePrefix + property : property;
}

Properties asFields(const Properties& properties) {
    Properties fields;
    for (const auto [key, value] : properties.asKeyValueRange()) {
        fields.insert(fieldNameOf(key), value);
    }
    return fields;
}

QString propertyNameOf(const QString& field) {
    const QString rest = field.mid(escapePrefix.size());
    return field.startsWith(escapePrefix) && reservedFieldNames.contains(rest) ? rest : field;
}

} // namespace levelweft::tmx
