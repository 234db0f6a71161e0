#include "core/edit/picking.h"

#include "core/edit/painting.h"
#include "core/model/objects/outline.h"

namespace levelweft {

std::optional<ObjectId> outlineAt(const Document& document, QPointF point, double pixelSize, Name layer) {
    const Level& level = document.level();
    double least = 5 * pixelSize;
    ObjectIds near = document.drawOrder().whereDrawn(level.objects, [&](QPointF shift) {
        ObjectIds found = document.index().candidates(Area::around(point - shift, least));
        std::erase_if(found, [&](ObjectId id) { return !level.objects[id].fields.hasOutlineKey(); });
        return found;
    });
    std::ranges::sort(near);
    std::optional<ObjectId> nearest;
    for (const ObjectId id : filterByLayer(document, document.editable(near), layer)) {
        const Object& object = level.objects[id];
        if (const auto outline = shownOutline(object, document.prefab(object.prefab), level.grid)) {
            const double distance = outline->distanceTo(point - drawnShiftOf(document, object));
            nearest = distance <= least ? id : nearest;
            least = std::min(least, distance);
        }
    }
    return nearest;
}

std::optional<ObjectId> objectAt(const Document& document, QPointF point, double pixelSize) {
    const std::optional<ObjectId> outlined = outlineAt(document, point, pixelSize);
    if (outlined && !document.level().objects[*outlined].fields.value("polyline")) {
        return outlined;
    }
    const std::optional<ObjectId> body = pickedObjectAt(document, point);
    const Role role = body ? document.prefab(document.level().objects[*body].prefab).role : Role::Decor;
    return !outlined || role == Role::Mover || role == Role::Enemy ? body : outlined;
}

QPointF drawnShiftOf(const Document& document, const Object& object) {
    return document.drawOrder().shifts()[document.drawOrder().rankOf(object)];
}

} // namespace levelweft
