#pragma once

#include "core/generate/blocks/stored_objects.h"
#include "core/generate/cave/cave_settings.h"

namespace levelweft {

/// A saved group, as the tiles of a room.
class SavedRoom {
public:
    /// `Nothing` is outside the room, `Bare` is inside with no floor, and `Barred` is what neither the player
    /// nor a corridor can count on getting through, such as a door or a large wall.
    enum Square : std::uint8_t { Nothing, Bare, Floor, Wall, Barred };

    SavedRoom(StoredObjects stored, const Grid& grid);

    /// Whether the group is at least 3 x 3 cells, is made of floors or walls, and has space inside.
    bool isBuiltLikeRoom() const;
    QSize size() const { return bounds_.size(); }
    /// Marks the room's squares in `tiles`, with its bottom left square at `corner`.
    void stamp(Tiles& tiles, Cell corner) const;
    /// Returns the objects of the room at `corner`, without the walls that corridors have opened, and with
    /// floors added where it has none. Marks its tiles so that they are not drawn again. `print` is a number
    /// that makes the ids and links of this copy unique.
    Objects extractObjects(Tiles& tiles, Cell corner, const TileDrawing& drawing, std::uint64_t print) const;

private:
    std::size_t indexOf(Cell square) const {
        return static_cast<std::size_t>(square.v) * bounds_.width() + square.u;
    }
    Cell firstCell() const { return {bounds_.left(), bounds_.top()}; }
    bool standsOnFloor(const Object& object) const;
    void fillInside();
    template <class Visit>
    void forEach(const Visit& visit) const;

    StoredObjects stored_;
    Grid grid_;
    QRect bounds_;
    std::vector<Square> squares_;
    /// By square: whether it has an object other than a floor, or is near an enemy.
    std::vector<bool> isFurnished_;
};

/// Copies the project's saved rooms into `state.data`, if the cave is to have rooms.
Result<> noteSavedRooms(RecipeState& state, const Palette& palette);
std::vector<SavedRoom> savedRoomsOf(const RecipeState& state);

struct PlacedRoom {
    Cell corner;
    /// Null for a plain rectangular room.
    const SavedRoom* saved = nullptr;
};

/// Opens as many of the requested rooms as fit, apart from each other and from the pins. They are plain
/// rectangles if `saved` is empty.
std::vector<PlacedRoom> placeRooms(Tiles& tiles, const std::vector<SavedRoom>& saved,
                                   const CaveSettings& settings, Random& random);

} // namespace levelweft
