#include "core/edit/picking.h"

#include "core/edit/painting.h"
#include "core/model/outline.h"

namespace levelweft {

std::optional<ObjectId> objectAt(const Document& document, QPointF point, double pixelSize) {
    const Level& level = document.level();
    double least = 5 * pixelSize;
    ObjectIds near = document.index().candidates(Area::around(point, least));
    std::erase_if(near, [&](ObjectId id) { return !level.objects[id].fields.hasOutlineKey(); });
    std::ranges::sort(near);
    std::optional<ObjectId> nearest;
    for (const ObjectId id : document.editable(near)) {
        const Object& object = level.objects[id];
        const std::optional<Outline> outline =
            shownOutline(object, document.prefab(object.prefab), level.grid);
        if (const double distance = outline ? outline->distanceTo(point) : 2 * least + 1; distance <= least) {
            least = distance;
            nearest = id;
        }
    }
    return nearest ? nearest : topObjectAt(document, point);
}

} // namespace levelweft
