#pragma once

#include "core/format/tmx/map_tiles.h"
#include "core/format/tmx/notes.h"

namespace levelweft::tmx {

/// Writes a level's objects as the <object> elements that they came from, changed only where they were
/// edited.
class EditedObjects {
public:
    /// Takes the objects out of the map's layers. `sheet` is the map as it will be written.
    EditedObjects(SourceMap& map, const Sheet& sheet, const Level& level, MapTiles& tiles, Notes& notes);

    /// For an object of a layer with this offset. One that is new is modeled on another of its prefab.
    Element elementFor(const Object& object, QPointF offset);
    /// 0 when no id was written that the map did not have.
    qint64 nextId() const { return hasNewIds_ ? nextId_ : 0; }

private:
    void takeFrom(SourceLayer& layer);
    const SourceObject& sourceOf(const Object& object);
    void putId(Element& element, const Object& object, const SourceObject& source);
    void putPrefab(Element& element, MapObject& found, const Object& object);
    void putPlacement(Element& element, MapObject& found, const Object& object, const SourceObject& source,
                      QPointF offset);
    void putForm(Element& element, const Object& object, const SourceObject& source) const;
    void putFields(Element& element, const MapObject& found, const Object& object,
                   const SourceObject& source);

    const Sheet& sheet_;
    /// Whether the map's top left corner has moved, and so every object's pixels have.
    bool isShifted_;
    MapTiles& tiles_;
    Notes& notes_;
    std::vector<SourceObject> sources_;
    SourceObject blank_{{"object"}};
    /// Places in `sources_`.
    QHash<QString, std::size_t> byId_;
    QMultiHash<std::uint64_t, std::size_t> byHash_;
    QHash<std::pair<std::uint32_t, std::uint32_t>, std::size_t> byPrefabAndFields_;
    QHash<std::uint32_t, std::size_t> byPrefab_;
    /// Tiled's ids are numbers. These stand for the level's that are not.
    QHash<QString, QString> numbers_;
    /// How often each id may still be written. A map that came with an id twice keeps it twice.
    QHash<QString, int> usesLeft_;
    /// 0 when the map's objects have no ids.
    qint64 nextId_ = 0;
    bool hasNewIds_ = false;
};

} // namespace levelweft::tmx
