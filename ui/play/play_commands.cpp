#include "core/render/level_picture.h"
#include "core/rules/checker.h"
#include "ui/canvas/trail_painting.h"
#include "ui/features/world/live_world.h"
#include "ui/play/play_page.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

namespace levelweft {
namespace {

/// Starts playtests, and afterwards shows on the canvas where the player went.
class Playtests : public QObject {
public:
    enum class Mode { FromSpawn, FromPointer, FirstPerson, WatchSolution };

    explicit Playtests(Shell& shell)
        : QObject(&shell), shell_(shell), world_(*shell.findChild<LiveWorld*>()) {
        connect(&shell.workspace(), &Workspace::historyChanged, this, [this] { trail_ = {}; });
        shell.canvasKit().addOverlay({30, [this](QPainter& painter, const Canvas& canvas) {
                                          paintTrail(painter, canvas, trail_.points, trail_.breaks,
                                                     QColor(0xff, 0x5f, 0xb0), 2.5);
                                      }});
    }

    void play(Mode mode) {
        const Session& session = shell_.session();
        if (const QString hold = session.holdReason(); mode == Mode::WatchSolution && !hold.isEmpty()) {
            showError(&shell_, "There is no solution to watch.", {"nothing is checked while " + hold});
            return;
        }
        const Level& level = session.level();
        PlayOptions options{.index = session.index()};
        const Canvas& canvas = shell_.canvas();
        const bool usesPointer = mode == Mode::FromPointer && canvas.pointer();
        // From as high as the view shows, so that on a track it is the top tile.
        const StoreyCut& storey = session.storey();
        const double height = std::max(std::min(storey.ceiling() - level.grid.cellSize, 1e6), storey.base());
        const Vec3 here = level.grid.positionOf(
            usesPointer ? canvas.pointer()->cell : level.grid.cellAt(canvas.visibleArea().center()), height);
        // A fresh terrain has no spawn, and is walked from the middle of the view.
        if (mode == Mode::FromPointer ||
            (!backdropArea(level).isEmpty() && RoleIndex(level, session.palette()).spawns.empty())) {
            options.start = here;
        }
        const auto begin = [level, palette = session.palette(), path = session.path(), options, mode,
                            worldContext = world_.study()->worldContextOf(session.path())](
                               const Progress& progress) mutable -> Result<std::shared_ptr<Game>> {
            if (mode != Mode::WatchSolution) {
                options.arrival = worldContext ? worldContext->firstArrival : Arrival();
                return Game::begin(level, palette, path, options);
            }
            const Report report = checkInWorld(
                level, palette, {.path = path, .index = options.index, .progress = progress}, worldContext);
            if (!report.route) {
                return progress.cancelled() ? cancellation()
                                            : fail(report.problems.empty() ? "no route was found"
                                                                           : report.problems.front().message);
            }
            options.arrival = worldContext ? worldContext->arrival : Arrival();
            return Game::begin(level, palette, path, options, report.route->trail.inputs);
        };
        starting_.start(begin, [this, mode](const Result<std::shared_ptr<Game>>& game) {
            if (game) {
                show({Journey((*game)->arrival()), *game}, mode == Mode::FirstPerson);
            } else {
                showError(&shell_,
                          mode == Mode::WatchSolution ? "There is no solution to watch."
                                                      : "The level cannot be played yet.",
                          game.error());
            }
        });
    }

    void watchWorld() {
        const auto begin = [path = shell_.session().path(), makeStudyTask = world_.makeStudyTask()](
                               const Progress& progress) -> Result<JourneyStage> {
            const std::shared_ptr<const WorldStudy> study = makeStudyTask(progress);
            const std::optional<WorldMember> member = study->memberAt(path);
            if (!member) {
                return progress.cancelled() ? cancellation() : fail("this level is linked to no other");
            }
            const World& world = member->proved->world;
            return inputsOfRoute(world, member->proved->report, progress).and_then([&](const auto& scripts) {
                Journey journey(world.levels(), scripts);
                return journey.enter(world[world.start()].path, {}, {}, progress)
                    .map([&](const std::shared_ptr<Game>& game) { return JourneyStage{journey, game}; });
            });
        };
        starting_.start(begin, [this](const Result<JourneyStage>& stage) {
            stage ? show(*stage, false)
                  : showError(&shell_, "The world has no solution to watch.", stage.error());
        });
    }

private:
    void show(const JourneyStage& stage, bool firstPerson) {
        auto* page = new PlayPage(shell_.workspace(), stage.journey, stage.game, firstPerson);
        connect(page, &PlayPage::left, this, [this, page] {
            const bool beganHere = shell_.workspace().current() && worldPathOf(page->firstGame().path()) ==
                                                                       worldPathOf(shell_.session().path());
            trail_ = beganHere ? page->firstGame().trail() : Trail();
            shell_.showPage(nullptr);
            shell_.say(beganHere ? "The pink line shows where you went." : "");
        });
        shell_.say({});
        shell_.showPage(page);
    }

    Shell& shell_;
    const LiveWorld& world_;
    Trail trail_;
    Job starting_{"Starting the playtest"};
};

} // namespace

void installPlayCommands(Shell& shell) {
    using Mode = Playtests::Mode;
    auto* playtests = new Playtests(shell);
    const auto add = [&](Mode mode, ActionSpec spec) {
        spec.menu = "Play";
        spec.run = [playtests, mode] { playtests->play(mode); };
        shell.addCommand(std::move(spec));
    };
    add(Mode::FromSpawn, {.id = "play.start", .text = "&Play", .icon = "play", .keys = {"F5"}, .toolbar = 7});
    add(Mode::FromPointer,
        {.id = "play.fromPointer", .text = "Play from the P&ointer", .keys = {"Shift+F5"}});
    add(Mode::FirstPerson, {.id = "play.firstPerson", .text = "Play in &First Person", .keys = {"F6"}});
    add(Mode::WatchSolution,
        {.id = "play.watch", .text = "&Watch Solution", .icon = "route", .keys = {"F7"}, .toolbar = 7});
    shell.addCommand({.id = "play.watchWorld",
                      .text = "Watch the World's &Solution",
                      .menu = "Play",
                      .keys = {"Shift+F7"},
                      .run = [playtests] { playtests->watchWorld(); }});
}

} // namespace levelweft
