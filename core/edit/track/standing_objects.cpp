#include "core/edit/track/standing_objects.h"

#include "core/edit/arranging.h"

namespace levelweft {

Object objectStandingAt(const Prefab& prefab, const Grid& grid, const TrackCursor& spot) {
    const Object object{prefab.name, spot.position, prefab.rotation};
    const Object facing = turned(object, grid, {exactValue(object.position.x), exactValue(object.position.z)},
                                 spot.heading * 90);
    return moved(facing, grid, {}, prefab.height != 0 ? exactValue(prefab.height) : 1);
}

QStringList builtInPortalNames() {
    QStringList names;
    for (const Prefab& prefab : Palette::builtIn().prefabs) {
        if (prefab.role == Role::Portal) {
            names += prefab.name.text().chopped(1);
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace levelweft
