#include "core/render/storey_painting.h"

#include "core/render/clear_image.h"

#include <QPainter>

namespace levelweft {

void paintStorey(LevelPainter& painter, QImage& image, const Viewport& view, const Level& level,
                 ObjectIds ids, const Selection& selection, const StoreyCut& cut) {
    ObjectIds below;
    if (cut.isOn()) {
        std::erase_if(ids, [&](ObjectId id) {
            const StoreyCut::Side side = cut.sideOf(level.objects[id]);
            if (side == StoreyCut::Side::Below) {
                below.push_back(id);
            }
            return side != StoreyCut::Side::Within;
        });
    }
    if (!below.empty()) {
        QImage lower = clearImage(image.size());
        painter.paint(lower, view, level, below);
        QPainter dimming(&image);
        dimming.setOpacity(lowerStoreyOpacity);
        dimming.drawImage(0, 0, lower);
    }
    painter.paint(image, view, level, ids, selection);
}

} // namespace levelweft
