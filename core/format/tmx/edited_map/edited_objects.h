#pragma once

#include "core/format/tmx/edited_map/map_tiles.h"
#include "core/format/tmx/notes.h"

namespace levelweft::tmx {

/// Writes a level's objects as the <object> elements that they came from, changed only where they were
/// edited.
class EditedObjects {
public:
    /// Takes the objects out of the map's layers. `geometry` is the map as it will be written.
    EditedObjects(SourceMap& map, const MapGeometry& geometry, const Level& level, MapTiles& tiles,
                  Notes& notes);

    /// The element for an object on a layer with this offset. A new object is modeled on a source object of
    /// the same prefab, if there is one.
    Element elementFor(const Object& object, QPointF offset);
    /// The map's new nextobjectid, or 0 when no new id was written.
    qint64 nextId() const { return hasNewIds_ ? nextId_ : 0; }

private:
    void takeFrom(SourceLayer& layer);
    const SourceObject& sourceOf(const Object& object);
    void putId(Element& element, const Object& object, const SourceObject& source);
    void putPrefab(Element& element, MapObject& found, const Object& object);
    void putPlacement(Element& element, MapObject& found, const Object& object, const SourceObject& source,
                      QPointF offset);
    void putShape(Element& element, const Object& object, const SourceObject& source) const;
    void putFields(Element& element, const MapObject& found, const Object& object,
                   const SourceObject& source);

    const MapGeometry& geometry_;
    /// Whether the map's top left corner has moved, and so every object's pixels have.
    bool isShifted_;
    MapTiles& tiles_;
    Notes& notes_;
    std::vector<SourceObject> sources_;
    SourceObject blank_{{"object"}};
    /// These four tables hold indices into `sources_`.
    QHash<QString, std::size_t> byId_;
    QMultiHash<std::uint64_t, std::size_t> byHash_;
    QHash<std::pair<std::uint32_t, std::uint32_t>, std::size_t> byPrefabAndFields_;
    QHash<std::uint32_t, std::size_t> byPrefab_;
    /// Tiled's ids must be numbers. This maps each of the level's ids that is not a number to its
    /// replacement.
    QHash<QString, QString> renumberedIds_;
    /// How often each id may still be written. A map that came with an id twice keeps it twice.
    QHash<QString, int> usesLeft_;
    /// 0 when the map's objects have no ids.
    qint64 nextId_ = 0;
    bool hasNewIds_ = false;
};

} // namespace levelweft::tmx
