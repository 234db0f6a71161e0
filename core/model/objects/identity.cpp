#include "core/model/objects/identity.h"

#include "core/model/objects/name_table.h"

namespace levelweft {
namespace {

/// Calls `visit(property, ids)` for each reference property that the object has a field for.
template <class Visit>
void forEachReferring(const Object& object, const Prefab& prefab, const Visit& visit) {
    for (const Property& property : prefab.properties) {
        if (const auto value =
                holdsReferences(property) ? object.fields.value(property.name) : std::nullopt) {
            QStringList ids = property.itemsIn(*value);
            ids.removeAll(QString());
            visit(property, ids);
        }
    }
}

} // namespace

QString idOf(const Object& object) {
    return object.fields.hasIdOrLink() ? object.fields.value("id").value_or(QString()) : QString();
}

QString channelOf(const Object& object, const Prefab& prefab) {
    const QString own =
        object.fields.hasIdOrLink() ? object.fields.value("link").value_or(QString()) : QString();
    return own.isEmpty() ? prefab.channel() : own;
}

bool isLinkable(Role role) {
    return role == Role::Key || role == Role::Door || role == Role::Switch || role == Role::Gate ||
           role == Role::Portal;
}

IdTable::IdTable(const ObjectStore& objects)
    : IdTable(objects, objects.idsWhere([](const Object& object) { return object.fields.hasIdOrLink(); })) {}

IdTable::IdTable(const ObjectStore& objects, const ObjectIds& among) {
    owners.reserve(std::ssize(among));
    for (const ObjectId slot : among) {
        if (const QString id = idOf(objects[slot]); owners.contains(id)) {
            doubled.push_back(slot);
        } else if (!id.isEmpty()) {
            owners.insert(id, slot);
        }
    }
}

std::optional<ObjectId> IdTable::find(const QString& id) const {
    const auto found = owners.constFind(id);
    return found == owners.constEnd() ? std::nullopt : std::optional(*found);
}

bool holdsReferences(const Property& property) {
    return property.valueType() == Property::Reference;
}

std::vector<Reference> referencesIn(const ObjectStore& objects, const Palette& palette) {
    const ObjectIds holders = objectsWithProperties(objects, palette, holdsReferences);
    std::vector<Reference> references;
    if (holders.empty()) {
        return references;
    }
    const IdTable table(objects);
    PrefabTable prefabs(palette);
    for (const ObjectId from : holders) {
        forEachReferring(objects[from], prefabs[objects[from].prefab],
                         [&](const Property& property, const QStringList& ids) {
                             for (const QString& id : ids) {
                                 references.push_back({from, property.name, id, table.find(id)});
                             }
                         });
    }
    return references;
}

QStringList targetsOf(const Object& object, const Prefab& prefab) {
    QStringList targets;
    forEachReferring(object, prefab, [&](const Property&, const QStringList& ids) { targets += ids; });
    return targets;
}

Object withTargets(Object object, const Prefab& prefab,
                   const std::function<QString(const QString&)>& change) {
    forEachReferring(Object(object), prefab, [&](const Property& property, const QStringList& ids) {
        QStringList changed;
        std::ranges::transform(ids, std::back_inserter(changed), change);
        changed.removeAll(QString());
        if (changed.isEmpty() && !ids.isEmpty()) {
            object.fields = object.fields.without(property.name);
        } else if (changed != ids) {
            object.fields = object.fields.with(
                property.name, property.type == Property::List ? listValue(changed) : changed[0]);
        }
    });
    return object;
}

ObjectIds objectsWithProperties(const ObjectStore& objects, const Palette& palette,
                                const std::function<bool(const Property&)>& isWanted) {
    NameTable<std::vector<std::string>> keys;
    bool isAnyWanted = false;
    for (const Prefab& prefab : palette.prefabs) {
        for (const Property& property : prefab.properties) {
            if (isWanted(property)) {
                keys[prefab.name].push_back(property.name.toStdString());
                isAnyWanted = true;
            }
        }
    }
    const auto mentionsOne = [&](const Object& object) {
        const std::vector<std::string>* wanted = object.fields.isEmpty() ? nullptr : keys.find(object.prefab);
        return wanted && std::ranges::any_of(*wanted, [&](const std::string& key) {
                   return object.fields.view().find(key) != std::string_view::npos;
               });
    };
    return isAnyWanted ? objects.idsWhere(mentionsOne) : ObjectIds();
}

} // namespace levelweft
