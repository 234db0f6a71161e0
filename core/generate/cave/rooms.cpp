#include "core/generate/cave/rooms.h"

#include "core/edit/references.h"
#include "core/edit/saved_stamps.h"
#include "core/generate/blocks/tile_pins.h"

#include <QJsonArray>

#include <numeric>

namespace levelweft {
namespace {

constexpr const char* savedRoomsKey = "savedRooms";
constexpr int longestRoom = 512;

/// Whether a room can lie there, with space round it for a corridor between two walls.
bool hasSpaceFor(const Tiles& tiles, const QRect& room) {
    const QRect around = room.adjusted(-3, -3, 3, 3) & QRect(0, 0, tiles.columns(), tiles.rows());
    for (int v = around.top(); v <= around.bottom(); ++v) {
        for (int u = around.left(); u <= around.right(); ++u) {
            if (tiles.has(tiles.at({u, v}), Tiles::InRoom | (room.contains(u, v) ? Tiles::Pinned : 0))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

template <class Visit>
void SavedRoom::forEach(const Visit& visit) const {
    for (Cell square; square.v < bounds_.height(); ++square.v) {
        for (square.u = 0; square.u < bounds_.width(); ++square.u) {
            visit(square, squares_[indexOf(square)]);
        }
    }
}

SavedRoom::SavedRoom(StoredObjects stored, const Grid& grid) : stored_(std::move(stored)), grid_(grid) {
    const QRect limit(-longestRoom / 2, -longestRoom / 2, longestRoom, longestRoom);
    const Cell first = stored_.objects.empty() ? Cell() : grid.cellOf(stored_.objects.front().position);
    std::vector<std::pair<Cell, const Object*>> taken;
    for (const Object& object : stored_.objects) {
        for (const Cell cell : cellsTakenBy(object, grid, limit.translated(first.u, first.v))) {
            bounds_ |= QRect(cell.u, cell.v, 1, 1);
            taken.emplace_back(cell, &object);
        }
    }
    squares_.resize(static_cast<std::size_t>(bounds_.width()) * bounds_.height());
    isFurnished_.resize(squares_.size());
    for (const auto& [cell, object] : taken) {
        const Role role = stored_.roleOf(*object);
        if (!standsOnFloor(*object) || role == Role::Spawn || role == Role::Exit) {
            continue;
        }
        const bool bars = closesTile(role) || role == Role::Door || role == Role::Gate ||
                          role == Role::OneWay || role == Role::Portal || role == Role::Spring;
        const bool isWall = (role == Role::Solid || role == Role::Barrier) && !grid.isScaled(*object);
        const std::size_t index = indexOf(cell - firstCell());
        squares_[index] =
            std::max(squares_[index], isWall ? Wall : (bars ? Barred : (role == Role::Floor ? Floor : Bare)));
        const int reach = role == Role::Enemy ? 2 : 0;
        const QRect near = QRect(cell.u, cell.v, 1, 1).adjusted(-reach, -reach, reach, reach) & bounds_;
        forCellsIn(role == Role::Floor ? QRect() : near,
                   [&](Cell each) { isFurnished_[indexOf(each - firstCell())] = true; });
    }
    fillInside();
}

bool SavedRoom::standsOnFloor(const Object& object) const {
    return grid_.plane == Plane::XY || std::abs(object.position.y) < grid_.cellSize * 0.99;
}

/// An empty square is inside if the room goes on both left and right of it, or both above and below.
void SavedRoom::fillInside() {
    std::vector<QRect> rows(bounds_.height());
    std::vector<QRect> columns(bounds_.width());
    forEach([&](Cell square, Square kind) {
        const QRect own = kind == Nothing ? QRect() : QRect(square.u, square.v, 1, 1);
        rows[square.v] |= own;
        columns[square.u] |= own;
    });
    forEach([&](Cell square, Square kind) {
        if (kind == Nothing &&
            (rows[square.v].contains(square.u, square.v) || columns[square.u].contains(square.u, square.v))) {
            squares_[indexOf(square)] = Bare;
        }
    });
}

bool SavedRoom::isBuiltLikeRoom() const {
    const auto count = [&](Square kind) { return std::ranges::count(squares_, kind); };
    return std::min(bounds_.width(), bounds_.height()) >= 3 && count(Floor) + count(Bare) >= 4 &&
           count(Floor) + count(Wall) + count(Barred) >= bounds_.width() + bounds_.height();
}

void SavedRoom::stamp(Tiles& tiles, Cell corner) const {
    Tiles inside({.size = size() + QSize(2, 2)});
    const auto own = [&](Cell square) { return inside.at(square + Cell{1, 1}); };
    forEach([&](Cell square, Square kind) {
        inside.set(own(square), kind == Bare || kind == Floor ? Tiles::Open : 0);
    });
    // Only the room's largest open space is connected to the cave. A vault or a cage stays shut, as it was
    // designed.
    const OpenParts spaces(inside);
    const int largest = spaces.members.empty() ? -1 : spaces.largest();
    forEach([&](Cell square, Square kind) {
        const Tiles::Index index = tiles.at(corner + square);
        if (const int space = spaces.partOf[own(square)]; space >= 0 && space == largest) {
            tiles.set(index,
                      Tiles::InRoom | Tiles::Open | (isFurnished_[indexOf(square)] ? Tiles::Taken : 0));
        } else if (kind != Nothing) {
            tiles.set(index, Tiles::InRoom | (kind == Wall ? 0 : Tiles::Pinned));
        }
    });
}

Objects SavedRoom::extractObjects(Tiles& tiles, Cell corner, const TileDrawing& drawing,
                                  std::uint64_t print) const {
    const QPointF shift = drawing.grid().centerOf(corner) - grid_.centerOf(firstCell());
    const StampIds ids(stored_.objects);
    Objects made;
    std::vector<bool> hasFloor(squares_.size());
    for (Object object : stored_.objects) {
        const Role role = stored_.roleOf(object);
        const Cell cell = grid_.cellOf(object.position);
        const bool isOnFloor = standsOnFloor(object) && bounds_.contains(cell.u, cell.v);
        const bool isDug =
            isOnFloor && closesTile(role) && tiles.isOpen(tiles.at(corner + cell - firstCell()));
        if (isDug || role == Role::Spawn || role == Role::Exit) {
            continue;
        }
        for (const Cell under :
             role == Role::Floor && isOnFloor ? cellsTakenBy(object, grid_, bounds_) : Cells()) {
            hasFloor[indexOf(under - firstCell())] = true;
        }
        const QPointF point(exactValue(object.position.x), exactValue(object.position[grid_.vAxis()]));
        object.position = grid_.positionAt(point + shift, exactValue(grid_.heightOf(object.position)));
        made.push_back(ids.forPlacement(object, print));
    }
    forEach([&](Cell square, Square kind) {
        const Tiles::Index index = tiles.at(corner + square);
        if (const std::optional<Object> floor = drawing.floorAt(corner + square);
            floor && (kind == Bare || tiles.isOpen(index)) && kind != Nothing && !hasFloor[indexOf(square)]) {
            made.push_back(*floor);
        }
        if (kind != Nothing) {
            tiles.clear(index, Tiles::Open);
            tiles.set(index, Tiles::Outside);
        }
    });
    return made;
}

Result<> noteSavedRooms(RecipeState& state, const Palette& palette) {
    state.data.remove(savedRoomsKey);
    if (state.values.integer("rooms") == 0) {
        return {};
    }
    QStringList named = state.values.text("room-names").split(',');
    for (QString& name : named) {
        name = name.trimmed();
    }
    named.removeAll(QString());
    PrefabTable prefabs(palette);
    QJsonArray rooms;
    for (const QString& name : named.isEmpty() ? stampNames(palette) : named) {
        if (!stampNames(palette).contains(name)) {
            return fail(QString("the project has no saved group called \"%1\"").arg(name));
        }
        const Result<Objects> group = savedStamp(palette, name, state.grid);
        const QJsonObject json = StoredObjects::json(group.value_or(Objects()), prefabs);
        if (SavedRoom(StoredObjects(json), state.grid).isBuiltLikeRoom()) {
            rooms += json;
        } else if (!named.isEmpty()) {
            return fail(QString("the group \"%1\" is no room: %2")
                            .arg(name, group ? "it needs floors or walls, 3 x 3 cells, and space inside"
                                             : group.error().cause));
        }
    }
    if (!rooms.isEmpty()) {
        state.data[savedRoomsKey] = rooms;
    }
    return {};
}

std::vector<SavedRoom> savedRoomsOf(const RecipeState& state) {
    std::vector<SavedRoom> rooms;
    for (const QJsonValue json : state.data[savedRoomsKey].toArray()) {
        rooms.emplace_back(StoredObjects(json), state.grid);
    }
    std::erase_if(rooms, [](const SavedRoom& room) { return !room.isBuiltLikeRoom(); });
    return rooms;
}

std::vector<PlacedRoom> placeRooms(Tiles& tiles, const std::vector<SavedRoom>& saved,
                                   const CaveSettings& settings, Random& random) {
    std::vector<std::size_t> order(saved.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    // A saved room may have an opening on any side, and a corridor must get round to it.
    const int border = saved.empty() ? 1 : 2;
    const QSize space = settings.size - QSize(2, 2) * border;
    const int attempts = 400 + settings.rooms * 60;
    std::vector<PlacedRoom> placed;
    for (int attempt = 0; attempt < attempts && std::ssize(placed) < settings.rooms; ++attempt) {
        // Saved rooms are used in turn. After a third of the attempts, any saved room is tried and plain
        // rooms get smaller.
        const bool isCrowded = attempt * 3 > attempts;
        const SavedRoom* room =
            saved.empty() ? nullptr
                          : &saved[order[(isCrowded ? static_cast<std::size_t>(attempt) : placed.size()) %
                                         order.size()]];
        const auto side = [&] {
            return random.between(isCrowded ? 3 : 4, isCrowded ? 4 : settings.cavernSize * 3 / 4);
        };
        const int width = room ? room->size().width() : side();
        const int height = room ? room->size().height() : side();
        if (width > space.width() || height > space.height()) {
            continue;
        }
        const int left = border + random.between(0, space.width() - width);
        const Cell corner{left, border + random.between(0, space.height() - height)};
        if (!hasSpaceFor(tiles, {corner.u, corner.v, width, height})) {
            continue;
        }
        placed.push_back({corner, room});
        if (room) {
            room->stamp(tiles, corner);
        }
        for (int square = 0; !room && square < width * height; ++square) {
            tiles.set(tiles.at(corner + Cell{square % width, square / width}), Tiles::Open | Tiles::InRoom);
        }
    }
    return placed;
}

} // namespace levelweft
