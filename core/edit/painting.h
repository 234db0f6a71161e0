#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// A new object of `prefab` at `point`, with the prefab's default rotation and height.
Object newObject(const Prefab& prefab, const Grid& grid, QPointF point, double workingHeight = 0);

/// What a painted object takes the place of in its cell.
enum class Replacing { SameLayer, AnyLayer, Nothing };

/// Adds `objects`, each replacing what is in its cell on its layer at its height, and returns their ids.
/// Hidden and locked layers are neither painted nor replaced. `level` must hold the objects that `document`
/// shows.
ObjectIds paint(Level& level, const Document& document, const Objects& objects,
                Replacing replacing = Replacing::SameLayer);

void removeObjects(Level& level, const ObjectIds& ids);
void setPrefab(Level& level, const ObjectIds& ids, Name prefab);

/// Gives each listed object the fields that `change` makes of its own. It is called on several threads.
void changeFields(Level& level, const ObjectIds& ids, const std::function<Fields(Fields)>& change);
ObjectIds objectsNamed(const Level& level, Name prefab);
/// Those of `ids` that are on `layer`; all of them if it is empty.
ObjectIds filterByLayer(const Document& document, ObjectIds ids, Name layer);

/// This and the three functions below find editable objects by where they are drawn, which includes their
/// layer's offset.
ObjectIds objectsWithin(const Document& document, const Area& area);
ObjectIds objectsInCellAt(const Document& document, QPointF point);
/// The topmost object at `point`. Unless `layer` is empty, only objects on that layer count.
std::optional<ObjectId> topObjectAt(const Document& document, QPointF point, Name layer = {});
/// The topmost object at `point` on the current layer or, if there is none, on any layer.
std::optional<ObjectId> pickedObjectAt(const Document& document, QPointF point);

} // namespace levelweft
