#include "core/render/level_picture.h"
#include "core/rules/checker.h"
#include "ui/canvas/trail_painting.h"
#include "ui/play/play_page.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

namespace levelweft {
namespace {

/// Starts playtests, and afterwards shows on the canvas where the player went.
class Playtests : public QObject {
public:
    enum class Mode { FromSpawn, FromPointer, FirstPerson, WatchSolution };

    explicit Playtests(Shell& shell) : QObject(&shell), shell_(shell) {
        connect(&shell.workspace(), &Workspace::historyChanged, this, [this] { trail_ = {}; });
        shell.canvasKit().addOverlay({30, [this](QPainter& painter, const Canvas& canvas) {
                                          paintTrail(painter, canvas, trail_.points, trail_.breaks,
                                                     QColor(0xff, 0x5f, 0xb0), 2.5);
                                      }});
    }

    void play(Mode mode) {
        const Session& session = shell_.session();
        if (const QString hold = session.hold(); mode == Mode::WatchSolution && !hold.isEmpty()) {
            showError(&shell_, "There is no solution to watch.", {"nothing is checked while " + hold});
            return;
        }
        const Level& level = session.level();
        PlayOptions options{.index = session.index()};
        const Canvas& canvas = shell_.canvas();
        const bool usesPointer = mode == Mode::FromPointer && canvas.pointer();
        // From high above, so that on a track it is the top tile.
        const Vec3 here = level.grid.positionOf(
            usesPointer ? canvas.pointer()->cell : level.grid.cellAt(canvas.visibleArea().center()), 1e6);
        // A fresh terrain has no spawn, and is walked from the middle of the view.
        if (mode == Mode::FromPointer ||
            (!backdropArea(level).isEmpty() && RoleIndex(level, session.palette()).spawns.empty())) {
            options.start = here;
        }
        const auto begin = [level, palette = session.palette(), path = session.path(), options,
                            mode](const Progress& progress) -> Result<std::shared_ptr<Game>> {
            if (mode != Mode::WatchSolution) {
                return Game::begin(level, palette, path, options);
            }
            const Report report =
                check(level, palette, {.path = path, .index = options.index, .progress = progress});
            if (!report.route) {
                return progress.cancelled() ? cancellation()
                                            : fail(report.problems.empty() ? "no route was found"
                                                                           : report.problems.front().message);
            }
            return Game::begin(level, palette, path, options, report.route->trail.inputs);
        };
        starting_.start(begin, [this, mode](const Result<std::shared_ptr<Game>>& game) {
            if (game) {
                show(*game, mode == Mode::FirstPerson);
            } else {
                showError(&shell_,
                          mode == Mode::WatchSolution ? "There is no solution to watch."
                                                      : "The level cannot be played yet.",
                          game.error());
            }
        });
    }

private:
    void show(const std::shared_ptr<Game>& game, bool firstPerson) {
        auto* page = new PlayPage(shell_.workspace(), game, firstPerson);
        connect(page, &PlayPage::left, this, [this, page] {
            trail_ = page->firstGame().trail();
            shell_.showPage(nullptr);
            shell_.say("The pink line shows where you went.");
        });
        shell_.say({});
        shell_.showPage(page);
    }

    Shell& shell_;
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
}

} // namespace levelweft
