#include "core/base/parameter.h"
#include "core/model/palette/property.h"

#include <QJsonArray>

namespace levelweft {
namespace {

QStringList textsIn(const QJsonArray& values) {
    QStringList texts;
    texts.reserve(values.size());
    for (const QJsonValue value : values) {
        texts += valueText(value);
    }
    return texts;
}

/// Writes a default as a JSON number or flag where that reads back as the same text, and otherwise as a
/// string.
QJsonValue itemJson(Property::Type type, const QString& item) {
    if (type == Property::Integer || type == Property::Number) {
        return valueText(item.toDouble()) == item ? QJsonValue(item.toDouble()) : item;
    }
    return type == Property::Flag ? QJsonValue(item == "true") : item;
}

QJsonValue defaultJson(const Property& property) {
    QJsonArray items;
    for (const QString& item : property.itemsIn(property.initial)) {
        items += itemJson(property.valueType(), item);
    }
    return property.type == Property::List ? items : items.at(0);
}

Result<Property> propertyFrom(QJsonObject rest) {
    Property property{.name = rest.take("name").toString()};
    const auto refuse = [&](const QString& cause) {
        return fail(QString("property \"%1\": %2").arg(property.name, cause));
    };
    for (const auto& [key, type] : {std::pair("type", &property.type), {"of", &property.itemType}}) {
        const qsizetype number = propertyTypeNames().indexOf(rest.take(key).toString("text").toLower());
        if (number < 0) {
            return refuse(QString("\"%1\" must be one of %2").arg(key, propertyTypeNames().join(", ")));
        }
        *type = static_cast<Property::Type>(number);
    }
    for (const auto& [key, limit] : {std::pair("min", &property.minimum), {"max", &property.maximum}}) {
        if (const QJsonValue value = rest.take(key); value.isDouble()) {
            *limit = value.toDouble();
        } else if (!value.isUndefined() && !value.isNull()) {
            return refuse(QString("\"%1\" must be a number").arg(key));
        }
    }
    property.choices = textsIn(rest.take("choices").toArray());
    const QJsonValue initial = rest.take("default");
    property.initial = property.type == Property::List && initial.isArray()
                           ? listValue(textsIn(initial.toArray()))
                           : valueText(initial);
    property.help = rest.take("help").toString();
    property.extraJson = rest;
    return property;
}

} // namespace

Result<DeclaredProperties> propertiesFromJson(const QJsonValue& json) {
    if (!json.isArray() && !json.isUndefined()) {
        return fail("\"properties\" must be a list");
    }
    DeclaredProperties properties;
    for (const auto entry : json.toArray()) {
        const Result<Property> property = propertyFrom(entry.toObject());
        if (!property) {
            return fail(property.error());
        }
        properties.push_back(*property);
    }
    return checkDeclarations(properties).map([&] { return properties; });
}

QJsonArray propertiesToJson(const DeclaredProperties& properties) {
    QJsonArray entries;
    for (const Property& property : properties) {
        QJsonObject json = property.extraJson;
        json["name"] = property.name;
        json["type"] = propertyTypeNames()[property.type];
        // An undefined value writes no member.
        const auto putIf = [&](bool isSet, const char* key, const QJsonValue& value) {
            json.insert(key, isSet ? value : QJsonValue(QJsonValue::Undefined));
        };
        putIf(property.type == Property::List, "of", propertyTypeNames()[property.itemType]);
        putIf(property.minimum.has_value(), "min", property.minimum.value_or(0));
        putIf(property.maximum.has_value(), "max", property.maximum.value_or(0));
        putIf(!property.choices.isEmpty(), "choices", QJsonArray::fromStringList(property.choices));
        putIf(!property.initial.isEmpty(), "default", defaultJson(property));
        putIf(!property.help.isEmpty(), "help", property.help);
        entries += json;
    }
    return entries;
}

} // namespace levelweft
