#include "core/format/ldtk/typed_fields.h"

#include "core/base/decimal.h"

#include <QColor>

namespace levelweft::ldtk {
namespace {

QString fieldNameFor(const QString& identifier) {
    static const QStringList reservedNames = {"id",    "layer",   "scale",    "visible",    "flip",
                                              "shape", "polygon", "polyline", "link",       "next",
                                              "entry", "carry",   "override", "tileOpacity"};
    return reservedNames.contains(identifier) ? "property." + identifier : identifier;
}

/// "Int" for both "Int" and "Array<Int>".
QString itemTypeOf(const QJsonValue& field) {
    const QString type = field["__type"].toString();
    return type.startsWith("Array<") ? type.mid(6).chopped(type.endsWith('>') ? 1 : 0) : type;
}

QJsonArray itemsOf(const QJsonValue& value) {
    return value.isArray() ? value.toArray() : QJsonArray() << value;
}

QString plainText(const QJsonValue& value) {
    return value.isDouble() ? QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest)
                            : value.toVariant().toString();
}

template <class Visit>
void forEachEntity(const ProjectFile& project, const Visit& visit) {
    for (const ProjectFile::LevelEntry& level : project.levels) {
        for (const QJsonValue layer : level.json["layerInstances"].toArray()) {
            for (const QJsonValue entity : layer["entityInstances"].toArray()) {
                visit(entity, level.name);
            }
        }
    }
}

} // namespace

TypedFields::TypedFields(const ProjectFile& project, ProjectArt& art, const QString& levelFolder)
    : project_(project), art_(art), levelFolder_(levelFolder) {
    forEachEntity(project, [&](const QJsonValue& entity, const QString& levelName) {
        entities_[entity["iid"].toString()] = {levelName, entity["defUid"].toInt()};
    });
    forEachEntity(project, [&](const QJsonValue& entity, const QString& levelName) {
        findReferencesAcrossLevels(entity, levelName);
    });
}

void TypedFields::findReferencesAcrossLevels(const QJsonValue& entity, const QString& levelName) {
    for (const QJsonValue field : entity["fieldInstances"].toArray()) {
        for (const QJsonValue item :
             itemTypeOf(field) == "EntityRef" ? itemsOf(field["__value"]) : QJsonArray()) {
            const auto target = entities_.constFind(item["entityIid"].toString());
            if (target == entities_.cend() || target->levelName == levelName) {
                continue;
            }
            crossLevelFields_.insert(field["defUid"].toInt());
            if (field["__value"].isObject() && target->definition == entity["defUid"].toInt()) {
                doorways_.insert(target->definition);
            }
        }
    }
}

Property TypedFields::declaration(const QJsonValue& definition) const {
    static const QHash<QString, Property::Type> types = {
        {"Int", Property::Integer},        {"Float", Property::Number}, {"Bool", Property::Flag},
        {"Color", Property::Color},        {"Point", Property::Point},  {"FilePath", Property::File},
        {"EntityRef", Property::Reference}};
    const QString type = itemTypeOf(definition);
    Property property{.name = fieldNameFor(definition["identifier"].toString()),
                      .type = crossLevelFields_.contains(definition["uid"].toInt())
                                  ? Property::Text
                                  : types.value(type, Property::Text),
                      .help = definition["doc"].toString()};
    for (const QJsonValue list :
         project_.definitions(type.startsWith("ExternEnum.") ? "externalEnums" : "enums")) {
        for (const QJsonValue choice :
             list["identifier"] == type.section("Enum.", 1) ? list["values"].toArray() : QJsonArray()) {
            property.type = Property::Choice;
            property.choices += choice["id"].toString();
        }
    }
    if (property.type == Property::Integer || property.type == Property::Number) {
        property.minimum =
            definition["min"].isDouble() ? std::optional(definition["min"].toDouble()) : std::nullopt;
        property.maximum =
            definition["max"].isDouble() ? std::optional(definition["max"].toDouble()) : std::nullopt;
    }
    if (definition["isArray"].toBool()) {
        property.itemType = std::exchange(property.type, Property::List);
        return property;
    }
    const QJsonValue initial = definition["defaultOverride"]["params"][0];
    const QString text = property.type == Property::Color && initial.isDouble()
                             ? QColor(static_cast<QRgb>(initial.toInt())).name()
                             : plainText(initial);
    property.initial =
        property.type != Property::Reference && property.problemWith(text).isEmpty() ? text : QString();
    return property;
}

DeclaredProperties TypedFields::declarations(const QJsonArray& fieldDefinitions) const {
    DeclaredProperties properties;
    for (const QJsonValue definition : fieldDefinitions) {
        if (const Property property = declaration(definition);
            property.problem().isEmpty() &&
            std::ranges::count(properties, property.name, &Property::name) == 0) {
            properties.push_back(property);
        }
    }
    return properties;
}

QString TypedFields::textOf(const QJsonValue& value, const QString& type, const QString& levelName,
                            const LevelFrame& frame, int grid) {
    if (type == "Point") {
        const QPointF point =
            frame.pointAt(QPointF(value["cx"].toInt() + 0.5, value["cy"].toInt() + 0.5) * grid);
        return decimal(typedValue(point.x())) + ' ' + decimal(typedValue(point.y()));
    }
    if (type == "EntityRef") {
        const QString id = value["entityIid"].toString();
        const QString targetLevel = entities_.value(id, {levelName}).levelName;
        return targetLevel == levelName ? id : targetLevel + '#' + id;
    }
    if (type == "FilePath" && !value.toString().isEmpty()) {
        return levelFolder_.relativeFilePath(project_.resolved(value));
    }
    if (type == "Tile") {
        const Name tile = art_.partOfTileset(value);
        return tile.isEmpty() ? QString("%1 %2 %3 %4")
                                    .arg(value["x"].toInt())
                                    .arg(value["y"].toInt())
                                    .arg(value["w"].toInt())
                                    .arg(value["h"].toInt())
                              : tile.text();
    }
    return type == "Color" ? value.toString().toLower() : plainText(value);
}

Fields TypedFields::withValues(Fields fields, const QJsonValue& owner, const QString& levelName,
                               const LevelFrame& frame, int grid) {
    for (const QJsonValue field : owner["fieldInstances"].toArray()) {
        const QJsonValue value = field["__value"];
        const QString type = itemTypeOf(field);
        const QString name = fieldNameFor(field["__identifier"].toString());
        QStringList items;
        for (const QJsonValue item : itemsOf(value)) {
            if (!item.isNull() && !item.isUndefined()) {
                items += textOf(item, type, levelName, frame, grid);
            }
        }
        if (items.isEmpty() || name.isEmpty()) {
            continue;
        }
        fields = fields.with(name, value.isArray() ? listValue(items) : items.first());
        if (const Entity target = entities_.value(value["entityIid"].toString(), {levelName});
            target.levelName != levelName && target.definition == owner["defUid"].toInt()) {
            fields = fields.with("next", target.levelName).with("entry", value["entityIid"].toString());
        }
    }
    return fields;
}

} // namespace levelweft::ldtk
