#include "core/format/tmx/properties/project_types.h"

#include "core/base/files.h"
#include "core/format/palette_file.h"
#include "core/format/tmx/syntax/json_form.h"
#include "core/format/tmx/syntax/xml_file.h"

#include <QDir>

namespace levelweft::tmx {

Result<ProjectTypes> ProjectTypes::above(const QString& folder) {
    ProjectTypes types;
    for (const QString& place : palettePlaces(folder)) {
        const QFileInfoList found =
            QFileInfo(place).dir().entryInfoList({"*.tiled-project"}, QDir::Files, QDir::Name);
        if (!found.isEmpty()) {
            const QString path = found.first().filePath();
            return types.readProject(path).map([&] { return types; }).map_error([&](const Error& error) {
                return error.in(path);
            });
        }
    }
    return types;
}

Result<> ProjectTypes::readProject(const QString& path) {
    return readFile(path).and_then(parseJson).and_then([&](const QJsonDocument& project) {
        for (const QJsonValue type : project["propertyTypes"].toArray()) {
            if (type["type"] == "class") {
                classes_[type["name"].toString()] = type["members"].toArray();
            } else if (!type["valuesAsFlags"].toBool()) {
                enums_[type["name"].toString()] = type["values"].toVariant().toStringList();
            }
        }
        const QString older = project["objectTypesFile"].toString();
        return older.isEmpty() ? Result<>() : readObjectTypes(QFileInfo(path).dir().filePath(older));
    });
}

Result<> ProjectTypes::readObjectTypes(const QString& path) {
    if (path.endsWith(".json", Qt::CaseInsensitive)) {
        return readFile(path)
            .and_then(parseJson)
            .map([&](const QJsonDocument& types) {
                for (const QJsonValue type : types.array()) {
                    classes_[type["name"].toString()] = type["properties"].toArray();
                }
            })
            .map_error([&](const Error& error) { return error.in(path); });
    }
    XmlFile xml(path, "objecttypes");
    const Element types = xml.readElement();
    for (const Element& type : types.children) {
        for (const Element& member : type.children) {
            classes_[type["name"]] += QJsonObject{{"name", member["name"]},
                                                  {"type", member["type"]},
                                                  {"propertyType", member["propertytype"]},
                                                  {"value", member["default"]}};
        }
    }
    return xml.outcome();
}

PropertyTypes ProjectTypes::membersOf(const QString& kind) const {
    PropertyTypes members;
    addMembers(members, kind, {}, {});
    return members;
}

void ProjectTypes::addMembers(PropertyTypes& members, const QString& kind, const QString& prefix,
                              QStringList within) const {
    constexpr qsizetype mostMembers = 1000;
    if (within.contains(kind) || within.size() > nestingLimit) {
        return;
    }
    within += kind;
    for (const QJsonValue member : classes_.value(kind)) {
        const QString name = prefix + member["name"].toString();
        const QString type = member["type"].toString();
        if (type != "class") {
            members[name] = propertyOfType(name, type, member["propertyType"].toString());
            members[name].initial = fieldValue(type, member["value"].toVariant().toString());
        } else if (members.size() < mostMembers) {
            addMembers(members, member["propertyType"].toString(), name + '.', within);
        }
    }
}

Property ProjectTypes::withChoices(Property property) const {
    const QStringList choices = enums_.value(property.extraJson.value(customTypeMember).toString());
    if (property.type == Property::Text && !choices.isEmpty()) {
        property.type = Property::Choice;
        property.choices = choices;
    }
    return property;
}

} // namespace levelweft::tmx
