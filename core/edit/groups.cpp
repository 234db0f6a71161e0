#include "core/edit/groups.h"

#include "core/base/words.h"
#include "core/edit/arranging.h"
#include "core/edit/references.h"
#include "core/model/ground/ground.h"
#include "core/model/space/storeys.h"

#include <QSet>

namespace levelweft {
namespace {

/// The floor of the storey that the lowest of the objects is on.
double floorUnder(const Document& document, const Objects& objects) {
    const Level& level = document.level();
    double lowest = std::numeric_limits<double>::infinity();
    for (const Object& object : objects) {
        lowest = std::min(lowest,
                          exactValue(object.position.y) - exactValue(document.prefab(object.prefab).height));
    }
    if (level.grid.plane != Plane::XZ || standingSurfaceOf(level, {})) {
        return level.grid.plane == Plane::XZ ? lowest : 0;
    }
    const std::vector<double> bases = storeysOf(level, document.index(), document.palette());
    const auto above = std::ranges::upper_bound(bases, lowest + storeyTolerance(level.grid));
    return above == bases.begin() ? lowest : *std::prev(above);
}

/// Replaces each `link=` that pairs objects within the group with a `newId`, which `StampIds` makes unique
/// for each placed copy.
void renewInternalLinks(Objects& objects, const Document& document) {
    struct Ends {
        int openers = 0;
        int locks = 0;
        int portals = 0;
        bool leavesTheLevel = false;
        QString fresh = newId();
    };
    const auto ownLink = [&](const Object& object) {
        return object.fields.hasIdOrLink() && isLinkable(document.prefab(object.prefab).role)
                   ? object.fields.value("link").value_or(QString())
                   : QString();
    };
    QHash<QString, Ends> links;
    for (const Object& object : objects) {
        // Small keys are spent on any small door, so that link pairs nothing.
        if (const QString link = ownLink(object); !link.isEmpty() && !Prefab{.link = link}.isSmall()) {
            const Role role = document.prefab(object.prefab).role;
            Ends& ends = links[link];
            ++(role == Role::Portal
                   ? ends.portals
                   : (role == Role::Key || role == Role::Switch ? ends.openers : ends.locks));
            ends.leavesTheLevel = ends.leavesTheLevel || object.fields.value("carry");
        }
    }
    for (Object& object : objects) {
        const auto ends = links.constFind(ownLink(object));
        if (ends != links.constEnd() && !ends->leavesTheLevel &&
            (ends->portals > 1 || (ends->openers > 0 && ends->locks > 0))) {
            object.fields = object.fields.with("link", ends->fresh);
        }
    }
}

} // namespace

Result<Objects> groupOfSelection(const Document& document) {
    const Level& level = document.level();
    ObjectIds ids = document.selection().ids();
    if (ids.size() > mostObjectsInAGroup) {
        return fail("a group holds at most " + counted(mostObjectsInAGroup, "object"));
    }
    std::erase_if(ids, [&](ObjectId id) { return isGroundLine(level.objects[id]); });
    if (ids.empty()) {
        return fail("select some objects first");
    }
    Objects objects = level.objects.at(ids);
    QSet<QString> within;
    for (const Object& object : objects) {
        within += idOf(object);
    }
    const QPointF anchor = level.grid.centerOf(level.grid.cellAt(clusterOf(level, ids).middle));
    const double floor = floorUnder(document, objects);
    for (Object& object : objects) {
        object = withTargets(moved(object, level.grid, -anchor, -floor), document.prefab(object.prefab),
                             [&](const QString& id) { return within.contains(id) ? id : QString(); });
    }
    renewInternalLinks(objects, document);
    return asStamp(std::move(objects), document.palette());
}

} // namespace levelweft
