#include "core/model/ground/ground.h"
#include "ui/shell/shell.h"

namespace levelweft {
namespace {

/// Shows a notice while the level's terrain maps cannot be read. Once dismissed, it returns only if the cause
/// changes.
void watchMaps(Session& session) {
    const auto look = [&session, shown = std::make_shared<QString>()] {
        const QString id = "terrain.maps";
        const std::optional<Error> problem = groundProblem(session.committed(), session.path());
        const QString text = problem ? "The ground cannot be shown: " + problem->text() + '.' : QString();
        if (std::exchange(*shown, text) != text) {
            problem ? session.addNotice({id, text, {}, Notice::Kind::Condition}) : session.removeNotice(id);
        }
    };
    QObject::connect(&session, &Session::historyChanged, &session, look);
    QObject::connect(&session.file(), &FileBinding::saved, &session, look);
    // A level that is being opened gets its path just after its tab.
    QTimer::singleShot(0, &session, look);
}

void watch(Session& session) {
    session.addFinisher([&session](const Level& before, Level& after) {
        if (const auto ground = standingSurfaceOf(after, session.path())) {
            keepOnGround(*ground, before.objects, after.objects);
        }
    });
    watchMaps(session);
}

void dropToGround(Session& session) {
    const std::shared_ptr<const Ground> ground = standingSurfaceOf(session.committed(), session.path());
    const ObjectIds ids = session.selection().ids();
    session.edit("Drop to the ground", [&](Level& level) {
        for (const ObjectId id : ids) {
            if (Object object = level.objects[id]; ground && ground->supports(object)) {
                object.position.y = ground->standingHeight(object.position.x, object.position.z);
                level.objects.set(id, object);
            }
        }
    });
}

} // namespace

void installGrounding(Shell& shell) {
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
                                     standingSurfaceOf(session.committed(), session.path());
                          },
                      .run = [&shell] { dropToGround(shell.session()); }});
}

} // namespace levelweft
