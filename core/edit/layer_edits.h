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
/// Makes the level's layers, with their order and looks, the usual ones of the project.
void shareLayers(Palette& palette, Level& level);

/// Gives a layer a new name or, if `to` is a layer already, merges it into that. Prefabs whose own layer it
/// was follow in the palette, so that their objects' lines stay as they are, and stay their recipe's.
void renameLayer(Palette& palette, Level& level, const QString& from, const QString& to);

/// The layer that takes in the prefabs of a deleted one: the one below, or for the lowest the one above.
QString heirOf(const LayerList& layers, const QString& name);
/// The prefabs, of the palette or in the level, whose own layer it is.
QStringList prefabsOn(const Level& level, const Palette& palette, const QString& layer);
/// The objects that are on a layer although it is not their prefab's own.
ObjectIds guestsOn(const Level& level, const Palette& palette, const QString& layer);
/// Removes a layer and its guests. Prefabs whose own layer it was move to its heir, with their objects. The
/// last layer stays.
void deleteLayer(Palette& palette, Level& level, const QString& name);

void moveToLayer(Level& level, const Palette& palette, const ObjectIds& ids, const QString& layer);
/// For objects whose prefab has changed: takes `layer=` off those whose prefab is on that layer anyway.
void dropNeedlessLayers(Level& level, const Palette& palette, ObjectIds ids);

/// Puts objects on a layer, working out each kind of object only once. Use one per thread.
class LayerSetter {
public:
    explicit LayerSetter(const Palette& palette) : prefabs_(palette) {}

    Object onLayer(Object object, Name layer);
    /// The same object, without a `layer=` that says nothing.
    Object tidied(const Object& object) {
        return object.fields.layer().isEmpty() ? object : onLayer(object, object.fields.layer());
    }

private:
    PrefabTable prefabs_;
    NameTable<Name> ownLayers_;
    /// By the old fields and the layer, which is empty for the prefab's own.
    QHash<std::pair<std::uint32_t, std::uint32_t>, Fields> made_;
};

} // namespace levelweft
