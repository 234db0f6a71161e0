#pragma once

#include "core/generate/blocks/stored_objects.h"
#include "core/generate/cave/cave_settings.h"

namespace levelweft {

/// A saved group, as the tiles of a room.
class SavedRoom {
public:
    /// `Nothing` is outside it, `Bare` is inside with no floor, and `Barred` is what neither the player nor a
    /// corridor can count on getting through, such as a door or a large wall.
    enum Square : std::uint8_t { Nothing, Bare, Floor, Wall, Barred };

    SavedRoom(StoredObjects stored, const Grid& grid);

    /// Whether it is at least 3 x 3 cells, made of floors or walls, and has space inside.
    bool isBuiltLikeRoom() const;
    QSize size() const { return bounds_.size(); }
    /// Makes it part of the tiles, with its first square at `corner`.
    void stamp(Tiles& tiles, Cell corner) const;
    /// Its objects there, without the walls that corridors have opened, and floors where it has none. Its
    /// tiles are left undrawn. `print` makes its ids and links its own.
    Objects takeOut(Tiles& tiles, Cell corner, const TileDrawing& drawing, std::uint64_t print) const;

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
    /// Whether something other than its floor is there, or an enemy is near.
    std::vector<bool> isFurnished_;
};

/// Copies the project's rooms into the state's data, if it asks for rooms.
Result<> noteSavedRooms(RecipeState& state, const Palette& palette);
std::vector<SavedRoom> savedRoomsOf(const RecipeState& state);

struct PlacedRoom {
    Cell corner;
    /// Null for a plain one.
    const SavedRoom* saved = nullptr;
};

/// Opens as many of the rooms as fit, apart from each other and from the pins. They are plain where there are
/// no `saved` ones.
std::vector<PlacedRoom> placeRooms(Tiles& tiles, const std::vector<SavedRoom>& saved,
                                   const CaveSettings& settings, Random& random);

} // namespace levelweft
