#pragma once

#include "core/model/layers.h"
#include "core/project/world/map_layout.h"
#include "core/render/viewport.h"
#include "ui/features/world/level_cards.h"

#include <QLineF>

namespace levelweft {

/// Where everything on the world map lies, in cells.
class MapScene {
public:
    /// In pixels: a handle's drawn radius, and the distance within which a press picks a handle or an arrow.
    static constexpr double handleRadius = 6;
    static constexpr double reach = 9;

    /// One level on the map.
    struct Tile {
        QString path;
        QString name;
        /// Null until the level's card has been made.
        std::shared_ptr<const LevelCard> card;
        bool isCardCurrent = false;
        bool isStart = false;
        /// Where the level's origin lies on the map, and the area that its picture covers relative to that.
        QPointF place;
        Area ownArea;

        Area area() const { return shifted(ownArea, place); }
    };

    struct Exit {
        enum class Kind { Last, Linked, LeadsOffTheMap };

        int tile = 0;
        Vec3 position;
        /// The exit's position relative to the origin of its level.
        QPointF point;
        Kind kind = Kind::Last;
        /// For `Linked`: the tile that it leads to and, unless it leads to the spawn, the point in that
        /// level.
        int target = 0;
        std::optional<QPointF> entrance;
        /// Whether the proof of the world fails here.
        bool isBlocked = false;
    };

    MapScene() = default;
    /// Lays out the levels of each world in the order of play, and requests the card of every level.
    MapScene(const LiveWorld& world, LevelCards& cards);

    const std::vector<Tile>& tiles() const { return tiles_; }
    const std::vector<Exit>& exits() const { return exits_; }
    std::optional<int> find(const QString& path) const;
    Area bounds() const;
    void move(int tile, QPointF place) { tiles_[tile].place = place; }
    /// By path: the places that the tiles have, or would have if all were laid out afresh.
    QHash<QString, QPointF> places(bool afresh = false) const;

    QPointF pointOf(const Exit& exit) const { return tiles_[exit.tile].place + exit.point; }
    /// A level's rectangle in pixels, enlarged if it would be too small to see and press.
    QRectF boxOf(const Tile& tile, const Viewport& view) const;
    /// An exit's arrow in pixels. An exit that leads to no level on the map gets a short stub that points
    /// outward.
    QLineF arrowOf(const Exit& exit, const Viewport& view) const;
    /// False when zoomed far out, where handles would hide their levels.
    bool hasHandle(const Exit& exit, const Viewport& view) const;

    std::optional<int> tileAt(QPointF pixel, const Viewport& view) const;
    std::optional<int> handleAt(QPointF pixel, const Viewport& view) const;
    std::optional<int> arrowAt(QPointF pixel, const Viewport& view) const;

private:
    void addExits(const WorldStudy& study, int tile);
    std::vector<MapDoorway> doorways() const;

    std::vector<Tile> tiles_;
    std::vector<Exit> exits_;
    QHash<QString, int> numbers_;
};

} // namespace levelweft
