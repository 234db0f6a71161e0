#pragma once

#include "core/model/layers.h"
#include "core/render/viewport.h"
#include "ui/features/world/level_cards.h"

#include <QLineF>

namespace levelweft {

/// Where everything on the world map lies, in cells.
class MapScene {
public:
    /// In pixels. A press counts as on a handle or an arrow a little farther out than it is drawn.
    static constexpr double handleRadius = 6;
    static constexpr double reach = 9;

    struct Tile {
        QString path;
        QString name;
        /// Null until it is made.
        std::shared_ptr<const LevelCard> card;
        bool isCardCurrent = false;
        bool isStart = false;
        /// Of the level's origin, and what its picture covers about that.
        QPointF place;
        Area ownArea;

        Area area() const { return shifted(ownArea, place); }
    };

    struct Exit {
        enum class Kind { Last, Linked, LeadsOffTheMap };

        int tile = 0;
        Vec3 position;
        /// From the origin of its level.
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
    /// The levels of each world come in the order of play. Asks for every card.
    MapScene(const LiveWorld& world, LevelCards& cards);

    const std::vector<Tile>& tiles() const { return tiles_; }
    const std::vector<Exit>& exits() const { return exits_; }
    std::optional<int> find(const QString& path) const;
    Area bounds() const;
    void move(int tile, QPointF place) { tiles_[tile].place = place; }
    /// By path: the places that the tiles have, or would have if all were laid out afresh.
    QHash<QString, QPointF> places(bool afresh = false) const;

    QPointF pointOf(const Exit& exit) const { return tiles_[exit.tile].place + exit.point; }
    /// In pixels. A level is never too small to be seen and pressed.
    QRectF boxOf(const Tile& tile, const Viewport& view) const;
    /// In pixels. That of an exit which leads to no tile is a stub that points out of its level.
    QLineF arrowOf(const Exit& exit, const Viewport& view) const;
    /// Far out, handles would hide their levels, and are left out.
    bool hasHandle(const Exit& exit, const Viewport& view) const;

    std::optional<int> tileAt(QPointF pixel, const Viewport& view) const;
    std::optional<int> handleAt(QPointF pixel, const Viewport& view) const;
    std::optional<int> arrowAt(QPointF pixel, const Viewport& view) const;

private:
    void addExits(const WorldStudy& study, int tile);

    std::vector<Tile> tiles_;
    std::vector<Exit> exits_;
    QHash<QString, int> numbers_;
};

} // namespace levelweft
