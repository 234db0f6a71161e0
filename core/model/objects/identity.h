#pragma once

#include "core/model/objects/object_store.h"
#include "core/model/palette/palette.h"

#include <QHash>

#include <functional>

namespace levelweft {

/// The object's `id=`; empty when it has none.
QString idOf(const Object& object);

/// What pairs the object with its doors, gates or twin: its own `link=`, else its prefab's channel.
QString channelOf(const Object& object, const Prefab& prefab);
/// Whether objects of this role are paired by a channel.
bool isLinkable(Role role);

/// Finds objects by their `id=` field.
struct IdTable {
    explicit IdTable(const ObjectStore& objects);
    /// Of only these objects, which ascend.
    IdTable(const ObjectStore& objects, const ObjectIds& among);

    std::optional<ObjectId> find(const QString& id) const;

    /// The slot of each id. If several objects share an id, this is the first of them.
    QHash<QString, ObjectId> owners;
    /// The objects whose id an earlier object already has, ascending.
    ObjectIds doubled;
};

/// A reference from one object to another, held in a property that its prefab declares.
struct Reference {
    ObjectId from = 0;
    QString property;
    QString id;
    /// The target. Empty when no object has `id`.
    std::optional<ObjectId> to;
};

bool holdsReferences(const Property& property);
/// All references, in the order of the objects that hold them.
std::vector<Reference> referencesIn(const ObjectStore& objects, const Palette& palette);
/// The ids that an object refers to.
QStringList targetsOf(const Object& object, const Prefab& prefab);

/// `object` with each id that it refers to replaced by `change(id)`. An empty result removes that reference.
Object withTargets(Object object, const Prefab& prefab, const std::function<QString(const QString&)>& change);

/// The objects that have a field for a declared property that `isWanted` accepts, ascending. It only searches
/// the text of the fields, so the result may include a few others.
ObjectIds objectsWithProperties(const ObjectStore& objects, const Palette& palette,
                                const std::function<bool(const Property&)>& isWanted);

} // namespace levelweft
