#include "core/base/words.h"
#include "core/edit/regions.h"
#include "core/generate/edits/ownership.h"
#include "core/generate/stack_edits.h"
#include "ui/features/recipes/recipes_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

/// Shows which cells of a generated level are the designer's, and lets them be pinned or released.
class PinKeeper : public QObject {
public:
    explicit PinKeeper(Shell& shell) : QObject(&shell), shell_(shell) {
        connect(&shell.workspace(), &Workspace::currentChanged, this, [this] { pinned_.clear(); });
        connect(&shell.workspace(), &Workspace::historyChanged, this, &PinKeeper::findPins);
        connect(&shell.workspace(), &Workspace::holdChanged, this, &PinKeeper::findPins);
        connect(&runner_, &RecipeRunner::failed, this,
                [this](const Error& error) { showError(&shell_, "Nothing was changed.", error); });
        connect(&runner_, &RecipeRunner::shown, this,
                [this](const QStringList& notes) { shell_.say(notes.join(' ')); });
    }

    void pinSelection() {
        if (const std::optional<Cells> cells = selectedRegion()) {
            shell_.session().edit("Pin " + counted(std::ssize(*cells), "cell"), [&](Level& level) {
                level = withPinnedCells(level, *cells).value_or(level);
            });
        }
    }

    void releaseSelection() {
        if (const std::optional<Cells> cells = selectedRegion()) {
            runner_.run(
                shell_.session(), "Release pins",
                [region = *cells](const Level& level, const Palette& palette, const Progress& progress) {
                    return releaseCells(level, region, palette, progress);
                });
        }
    }

    void releaseAll() {
        RecipeRequest request = RecipeRequest::from(*RecipesPanel::of(shell_).chosen());
        request.releasesPins = true;
        runner_.run(shell_.session(), "Release all pins", request);
    }

    void paint(QPainter& painter, const Canvas& canvas) const {
        const Area visible = canvas.visibleArea();
        const Cell low = canvas.grid().cellAt({visible.left, visible.bottom});
        const Cell high = canvas.grid().cellAt({visible.right, visible.top});
        const bool isClose = canvas.grid().cellSize * canvas.view().pixelsPerUnit >= 12;
        QColor wash(colors::warning);
        wash.setAlpha(isClose ? 46 : 130);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(colors::warning));
        for (auto first = std::lower_bound(pinned_.begin(), pinned_.end(), low);
             first != pinned_.end() && first->v <= high.v;) {
            auto last = first;
            while (!isClose && last + 1 != pinned_.end() && last[1] == *last + Cell{1, 0}) {
                ++last;
            }
            if (last->u >= low.u && first->u <= high.u) {
                const QRectF box =
                    canvas.view().toPixels(canvas.grid().areaOf(*first).united(canvas.grid().areaOf(*last)));
                painter.fillRect(box & QRectF(canvas.rect()), wash);
                if (const double fold = box.height() * 0.35; isClose) {
                    painter.drawPolygon(QPolygonF({box.topRight(), box.topRight() - QPointF(fold, 0),
                                                   box.topRight() + QPointF(0, fold)}));
                }
            }
            first = last + 1;
        }
    }

private:
    void findPins() {
        const Session* session = shell_.workspace().current();
        // Finding the pins runs the recipes, which is not allowed while the level is on hold.
        if (!session || session->committed().recipes.empty() || !session->holdReason().isEmpty()) {
            finding_.cancel();
            pinned_.clear();
            return;
        }
        finding_.start([level = session->committed(), palette = session->palette()](
                           const Progress& progress) { return ownershipOf(level, palette, progress).pinned; },
                       [this](Cells cells) {
                           pinned_ = std::move(cells);
                           emit shell_.canvasKit().overlaysChanged();
                       });
    }

    /// Every cell of the rectangle round the selection, empty ones too.
    std::optional<Cells> selectedRegion() {
        const auto corners = selectionCorners(shell_.session());
        const Result<Cells> cells = corners
                                        ? shapeCells(Shape::Rectangle, corners->first, corners->second, true)
                                        : fail("select a region first (R, then drag)");
        if (!cells) {
            shell_.say(capitalized(cells.error().cause) + '.');
        }
        return cells ? std::optional(*cells) : std::nullopt;
    }

    Shell& shell_;
    RecipeRunner runner_;
    Cells pinned_;
    Job finding_;
};

} // namespace

void installPinCommands(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell, [](Session& session) {
        session.addFinisher([&session](const Level& before, Level& after) {
            finishPainting(before, after, session.palette());
        });
    });
    auto* keeper = new PinKeeper(shell);
    const auto hasRecipe = [&shell] { return !shell.session().committed().recipes.empty(); };
    shell.addCommand({.id = "recipe.pin",
                      .text = "&Pin Selected Region",
                      .menu = "Generate",
                      .section = 80,
                      .icon = "pin",
                      .enabledWhen = hasRecipe,
                      .run = [keeper] { keeper->pinSelection(); }});
    shell.addCommand({.id = "recipe.release",
                      .text = "Re&lease Selected Region",
                      .menu = "Generate",
                      .section = 80,
                      .icon = "unpin",
                      .enabledWhen = hasRecipe,
                      .run = [keeper] { keeper->releaseSelection(); }});
    shell.addCommand({.id = "recipe.releaseAll",
                      .text = "Release &All Pins of the Recipe",
                      .menu = "Generate",
                      .section = 80,
                      .enabledWhen = hasRecipe,
                      .run = [keeper] { keeper->releaseAll(); }});
    const QAction* shown =
        shell.addToggle({.id = "view.pins", .text = "Show Pi&nned Cells", .menu = "View", .section = 20},
                        true, [&shell](bool) { emit shell.canvasKit().overlaysChanged(); });
    shell.canvasKit().addOverlay({10, [keeper, shown](QPainter& painter, const Canvas& canvas) {
                                      if (shown->isChecked()) {
                                          keeper->paint(painter, canvas);
                                      }
                                  }});
}

} // namespace levelweft
