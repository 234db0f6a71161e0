#pragma once

#include "core/model/object_store.h"
#include "core/model/palette.h"

#include <QHash>

#include <functional>

namespace levelweft {

/// The object's `id=`; empty when it has none.
QString idOf(const Object& object);

/// What pairs the object with its doors, gates or twin: its own `link=`, else its prefab's channel.
QString channelOf(const Object& object, const Prefab& prefab);
/// Whether objects of this role are paired by a channel.
bool isLinkable(Role role);

/// The objects that have an id.
struct IdTable {
    explicit IdTable(const ObjectStore& objects);

    std::optional<ObjectId> find(const QString& id) const;

    /// Of several with one id, the first.
    QHash<QString, ObjectId> owners;
    /// The others, ascending.
    ObjectIds doubled;
};

/// One object's mention of another, in a property that its prefab declares.
struct Reference {
    ObjectId from = 0;
    QString property;
    QString id;
    /// Empty when it dangles.
    std::optional<ObjectId> to;
};

bool holdsReferences(const Property& property);
/// In the order of the objects that hold them.
std::vector<Reference> referencesIn(const ObjectStore& objects, const Palette& palette);
/// The ids that an object refers to.
QStringList targetsOf(const Object& object, const Prefab& prefab);

/// `object` with each id that it refers to replaced by what `change` makes of it. An empty one is taken out.
Object withTargets(Object object, const Prefab& prefab, const std::function<QString(const QString&)>& change);

/// The objects that may have a field for one of their prefab's properties that `isWanted`, ascending.
ObjectIds objectsWithProperties(const ObjectStore& objects, const Palette& palette,
                                const std::function<bool(const Property&)>& isWanted);

} // namespace levelweft
