#include "core/format/ldtk/project_prefabs.h"

#include "core/format/tmx/properties/properties.h"
#include "core/format/tmx/role_suggestions.h"

#include <QColor>

namespace levelweft::ldtk {
namespace {

/// The key, among a prefab's unknown members, that records which project and definition it came from.
constexpr QLatin1StringView originMember("ldtk");

Prefab swatchOf(const QJsonValue& definition, const QString& layer, const QString& group) {
    const QColor color = QColor::fromString(definition["color"].toString());
    return {.colors = color.isValid() ? std::vector{color.rgb()} : std::vector<QRgb>(),
            .art = "swatch",
            .layer = layer,
            .group = group};
}

} // namespace

QString layerNameFor(const QJsonValue& layerDefinition) {
    const QString name = layerDefinition["identifier"].toString().simplified();
    return name.isEmpty() ? "Layer " + QString::number(layerDefinition["uid"].toInt()) : name;
}

ProjectPrefabs::ProjectPrefabs(const ProjectFile& project, Palette& palette, ProjectArt& art,
                               const TypedFields& fields, tmx::Notes& notes)
    : project_(project), palette_(palette), art_(art), fields_(fields), notes_(notes) {
    for (const QJsonValue entity : project.definitions("entities")) {
        addEntity(entity);
    }
    for (const QJsonValue layer : project.definitions("layers")) {
        addValues(layer);
    }
    if (const QJsonArray definitions = project.definitions("levelFields"); !definitions.isEmpty()) {
        levelFields_ = add({.properties = fields.declarations(definitions)}, {"LevelFields"}, "level");
    }
}

void ProjectPrefabs::addValues(const QJsonValue& layer) {
    const QString layerName = layerNameFor(layer);
    for (const QJsonValue value : layer["intGridValues"].toArray()) {
        const QString number = QString::number(value["value"].toInt());
        const QString own = value["identifier"].toString();
        Prefab prefab = swatchOf(value, layerName, layerName);
        prefab.role = tmx::roleCalled(own);
        // A value takes its role from its layer's name, such as "Collisions", unless it is water, which is
        // not solid.
        if (prefab.role == Role::Decor && !own.contains("water", Qt::CaseInsensitive)) {
            prefab.role = tmx::roleCalled(layerName);
        }
        const QStringList names =
            own.isEmpty() ? QStringList(layerName + '_' + number) : QStringList{own, layerName + '_' + own};
        values_[{layer["uid"].toInt(), value["value"].toInt()}] =
            add(prefab, names, QString::number(layer["uid"].toInt()) + ' ' + number);
    }
}

void ProjectPrefabs::addEntity(const QJsonValue& definition) {
    const QJsonArray layers = project_.definitions("layers");
    const auto home = std::find_if(layers.begin(), layers.end(),
                                   [](const QJsonValue& layer) { return layer["type"] == "Entities"; });
    const QString name = definition["identifier"].toString();
    Prefab prefab =
        swatchOf(definition, home == layers.end() ? Prefab().layer : layerNameFor(*home), "Entities");
    prefab.role = fields_.isDoorway(definition["uid"]) ? Role::Exit : tmx::roleCalled(name);
    prefab.properties = fields_.declarations(definition["fieldDefs"].toArray());
    prefab.tileName = art_.partOfTileset(definition["tileRect"]);
    entities_[definition["uid"].toInt()] = add(prefab, {name}, QString::number(definition["uid"].toInt()));
}

Name ProjectPrefabs::add(Prefab prefab, const QStringList& names, const QString& key) {
    const QString origin = project_.identity + ' ' + key;
    const auto earlier = std::ranges::find_if(
        palette_.prefabs, [&](const Prefab& each) { return each.extraJson[originMember] == origin; });
    if (earlier != palette_.prefabs.end()) {
        std::erase_if(earlier->properties, [&](const Property& own) {
            return std::ranges::count(prefab.properties, own.name, &Property::name) > 0;
        });
        earlier->properties.insert(earlier->properties.begin(), prefab.properties.begin(),
                                   prefab.properties.end());
        return earlier->name;
    }
    // A starter prefab of that name, such as Player, is taken over with its role and art.
    const auto isTaken = [&](Name name) {
        const Prefab* entry = palette_.find(name);
        const Prefab* starter = Palette::builtIn().find(name);
        return palette_.tileNamed(name) || (entry && !(starter && *entry == *starter));
    };
    for (int attempt = 0; prefab.name.isEmpty() || isTaken(prefab.name); ++attempt) {
        const QString number = QString::number(attempt - names.size() + 2);
        prefab.name = Name(tmx::usableName(attempt < names.size() ? names[attempt] : names.last() + number));
    }
    if (const Prefab* starter = Palette::builtIn().find(prefab.name)) {
        prefab.art = starter->art;
        prefab.colors = starter->colors;
        prefab.layer = starter->layer;
        prefab.role = prefab.role == Role::Decor ? starter->role : prefab.role;
    } else if (prefab.role != Role::Decor) {
        notes_.add("By their names, these were given roles",
                   prefab.name.text() + " as " + roleNames()[static_cast<int>(prefab.role)]);
    }
    prefab.extraJson[originMember] = origin;
    palette_.put(prefab);
    return prefab.name;
}

Name ProjectPrefabs::ofValue(const QJsonValue& layerDefinition, int value) const {
    const auto found = values_.find({layerDefinition["uid"].toInt(), value});
    return found != values_.end()
               ? found->second
               : Name(tmx::usableName(layerNameFor(layerDefinition) + "_value" + QString::number(value)));
}

Name ProjectPrefabs::ofEntity(const QJsonValue& entity) const {
    const Name known = entities_.value(entity["defUid"].toInt());
    return known.isEmpty() ? Name(tmx::usableName(entity["__identifier"].toString())) : known;
}

} // namespace levelweft::ldtk
