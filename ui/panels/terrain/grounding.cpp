#include "core/generate/terrain/ground.h"
#include "core/generate/terrain/terrain_line.h"
#include "ui/shell/shell.h"

namespace levelweft {
namespace {

void noteMissingMaps(Session& session) {
    const QString id = "terrain.maps";
    if (const std::optional<Error> problem = groundProblem(session.committed(), session.path())) {
        session.addNotice({id, "The ground cannot be shown: " + problem->text() + '.'});
    } else {
        session.removeNotice(id);
    }
}

void watch(Session& session) {
    session.addFinisher([&session](const Level& before, Level& after) {
        if (const auto ground = after.grid.plane == Plane::XZ ? groundOf(after, session.path()) : nullptr) {
            keepOnGround(*ground, before.objects, after.objects);
        }
    });
    // A level that is being opened gets its path just after its tab.
    QTimer::singleShot(0, &session, [&session] { noteMissingMaps(session); });
}

void dropToGround(Session& session) {
    const std::shared_ptr<const Ground> ground = groundOf(session.committed(), session.path());
    const ObjectIds ids = session.selection().ids();
    session.edit("Drop to the ground", [&](Level& level) {
        for (const ObjectId id : ids) {
            if (Object object = level.objects[id]; ground && !isTerrainLine(object)) {
                object.position.y = ground->standingHeight(object.position.x, object.position.z);
                level.objects.set(id, object);
            }
        }
    });
}

void install(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell, watch);
    shell.addCommand({.id = "terrain.drop",
                      .text = "Drop to the &Ground",
                      .menu = "Generate",
                      .section = 20,
                      .keys = {"V"},
                      .enabledWhen =
                          [&shell] {
                              const Session& session = shell.session();
                              return !session.selection().isEmpty() &&
                                     !terrainLinesOf(session.committed().objects).empty();
                          },
                      .run = [&shell] { dropToGround(shell.session()); }});
}

const Registration<Feature> registration([] { return Feature{55, install}; });

} // namespace
} // namespace levelweft
