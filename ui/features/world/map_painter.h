#pragma once

#include "ui/features/world/map_scene.h"

#include <QPainter>

namespace levelweft {

/// What stands out on the map.
struct MapMarks {
    /// The current level, the one that was last pressed, and the one that an arrow would be dropped on.
    std::optional<int> openTile;
    std::optional<int> chosenTile;
    std::optional<int> targetTile;
    std::optional<int> chosenExit;
    /// The arrow that is being dragged, in pixels, and what dropping it would do.
    std::optional<QLineF> draggedArrow;
    QString dropHint;
};

/// Draws the world map. It keeps the levels' pictures at the size at which they were last shown.
class MapPainter {
public:
    explicit MapPainter(LevelCards& cards) : cards_(cards) {}

    /// Draws what touches `region`, in pixels.
    void paint(QPainter& painter, const QRegion& region, const MapScene& scene, const Viewport& view,
               const MapMarks& marks);

private:
    struct Scaled {
        qint64 source = 0;
        QImage image;
    };

    void paintPicture(QPainter& painter, const MapScene::Tile& tile, const QRectF& box);
    void paintCaption(QPainter& painter, const MapScene::Tile& tile, const QRectF& box);

    LevelCards& cards_;
    /// The scaled picture of each level, by path.
    QHash<QString, Scaled> scaled_;
    /// The verdict icons, keyed by the verdict and whether there are errors.
    std::map<std::pair<std::optional<Verdict>, bool>, QPixmap> icons_;
};

} // namespace levelweft
