#pragma once

#include "core/edit/document.h"

namespace levelweft {

/// A new object of `prefab` at `point`, with the prefab's default rotation and height.
Object newObject(const Prefab& prefab, const Grid& grid, QPointF point, double workingHeight = 0);

/// What a painted object takes the place of in its cell.
enum class Replacing { SameLayer, AnyLayer, Nothing };

/// Adds `objects`, each replacing what is in its cell at its height, and returns their ids. Hidden and locked
/// layers are neither painted nor replaced. `level` must hold the objects that `document` shows.
ObjectIds paint(Level& level, const Document& document, const Objects& objects,
                Replacing replacing = Replacing::SameLayer);

void removeObjects(Level& level, const ObjectIds& ids);
void setPrefab(Level& level, const ObjectIds& ids, Name prefab);

/// Gives each listed object the fields that `change` makes of its own. It is called on several threads.
void changeFields(Level& level, const ObjectIds& ids, const std::function<Fields(Fields)>& change);
ObjectIds objectsNamed(const Level& level, Name prefab);
/// The editable object drawn on top at `point`.
std::optional<ObjectId> topObjectAt(const Document& document, QPointF point);

} // namespace levelweft
