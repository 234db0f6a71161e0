#pragma once

#include "core/model/layers.h"

#include <QHash>

namespace levelweft {

/// Why a new or renamed layer cannot be called `name`; empty when it can.
QString problemWithLayerName(const LayerList& layers, const QString& name);

/// Adds a layer of the level's own just above `below`, or on top if that is no layer.
void addLayer(Level& level, const Palette& palette, const QString& name, const QString& below);
/// Moves a layer up by `steps`, or down, in this level.
void moveLayer(Level& level, const Palette& palette, const QString& name, int steps);
void setLayerLook(Level& level, const Palette& palette, const QString& name, const LayerLook& look);
/// Makes the level's layers, with their order and looks, the project's defaults.
void shareLayers(Palette& palette, Level& level);

/// Renames a layer or, if `to` is a layer already, merges it into that. Prefabs that had it as their default
/// layer are changed in the palette, so that their objects' lines stay the same and still belong to their
/// recipe.
void renameLayer(Palette& palette, Level& level, const QString& from, const QString& to);

/// The layer that receives the prefabs of `name` when that is deleted: the one below it or, for the lowest,
/// the one above.
QString fallbackLayerOf(const LayerList& layers, const QString& name);
/// The prefabs and tilesets, in the palette or used by the level, whose default layer is `layer`.
QStringList prefabsOn(const Level& level, const Palette& palette, const QString& layer);
/// The objects that a `layer=` field puts on `layer`, where that is not their prefab's default layer.
ObjectIds objectsAssignedTo(const Level& level, const Palette& palette, const QString& layer);
/// Removes a layer and the objects that `objectsAssignedTo` lists. Prefabs that had it as their default layer
/// move to `fallbackLayerOf`, with their objects. The only remaining layer cannot be deleted.
void deleteLayer(Palette& palette, Level& level, const QString& name);

void moveToLayer(Level& level, const Palette& palette, const ObjectIds& ids, const QString& layer);
/// Removes each `layer=` field that names the prefab's default layer. Call it after changing the prefab of
/// objects.
void dropRedundantLayerFields(Level& level, const Palette& palette, ObjectIds ids);

/// Sets the layer of many objects, computing the new fields only once for each distinct text. Use one per
/// thread.
class LayerSetter {
public:
    explicit LayerSetter(const Palette& palette) : prefabs_(palette) {}

    Object onLayer(Object object, Name layer);
    /// `object` without its `layer=` field, if that names the prefab's default layer.
    Object tidied(const Object& object) {
        return object.fields.layer().isEmpty() ? object : onLayer(object, object.fields.layer());
    }

private:
    PrefabTable prefabs_;
    NameTable<Name> ownLayers_;
    /// A cache of results, by the numbers of the old fields and of the layer. The prefab's default layer has
    /// the number 0.
    QHash<std::pair<std::uint32_t, std::uint32_t>, Fields> made_;
};

} // namespace levelweft
