#include "core/edit/track.h"
#include "ui/shell/panel_following.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/theme.h"

#include <QDockWidget>
#include <QFormLayout>
#include <QGridLayout>
#include <QPainter>
#include <QSettings>

namespace levelweft {
namespace {

constexpr const char* pieceSetting = "track/piece";

struct TrackButton {
    TrackMove move;
    const char* id;
    const char* text;
    const char* icon;
    const char* key;
    int row;
    int column;
};

constexpr std::array<TrackButton, 7> trackButtons = {{
    {TrackMove::Straight, "straight", "Straight", "straight", "I", 0, 1},
    {TrackMove::Left, "left", "Left", "left", "J", 1, 0},
    {TrackMove::Right, "right", "Right", "right", "L", 1, 2},
    {TrackMove::Up, "up", "Up", "up", "U", 0, 0},
    {TrackMove::Down, "down", "Down", "down", "O", 0, 2},
    {TrackMove::Gap, "gap", "Gap", "gap", "K", 1, 1},
    {TrackMove::PortalPair, "portal", "Portal Pair", "portal", "N", 2, 0},
}};

/// Buttons that lay a track tile by tile, and the arrow that shows where the next one goes.
class TrackPanel : public QWidget {
public:
    explicit TrackPanel(Shell& shell) : shell_(shell) {
        auto* buttons = new QGridLayout;
        for (const TrackButton& button : trackButtons) {
            addButton(*buttons, button.row, button.column * 2, button.row < 2 ? 2 : 3,
                      {.id = QString("track.") + button.id,
                       .text = button.text,
                       .icon = button.icon,
                       .keys = {button.key},
                       .run = [this, move = button.move] { lay(move); }});
        }
        addButton(
            *buttons, 2, 3, 3,
            {.id = "track.place", .text = "Place on Tile", .icon = "place", .keys = {"M"}, .run = [this] {
                 place();
             }});

        item_->setObjectName("track.item");
        item_->setAccessibleName("What to place on the tile");
        tile_->setAccessibleName("Track tile");
        step_->setObjectName("track.step");
        step_->setSingleStep(0.1);
        step_->setToolTip("The distance from tile to tile, which is the level's cell size");
        auto* form = new QFormLayout;
        form->addRow("Place", item_);
        form->addRow("Tile", tile_);
        form->addRow("Step", step_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 8, 8, 8);
        column->addLayout(buttons);
        column->addLayout(form);
        column->addWidget(hintLabel("The track grows from the arrow. Select any tile to go on from there."));
        column->addStretch();

        Workspace& workspace = shell.workspace();
        connect(step_, &QDoubleSpinBox::valueChanged, this, &TrackPanel::changeStep);
        connect(tile_, &QComboBox::textActivated, this, [this, &workspace](const QString& piece) {
            chosenPieces_[workspace.current()] = piece;
            QSettings().setValue(pieceSetting, piece);
        });
        connect(&workspace, &Workspace::sessionClosing, this,
                [this](const Session& closing) { chosenPieces_.remove(&closing); });
        connect(&workspace, &Workspace::paletteChanged, this, &TrackPanel::listChoices);
        connect(&workspace, &Workspace::historyChanged, this, &TrackPanel::showLevel);
        connect(&workspace, &Workspace::selectionChanged, this, &TrackPanel::showLevel);
        connect(&workspace, &Workspace::brushChanged, this,
                [this, &workspace, last = workspace.brush().prefab()]() mutable {
                    if (std::exchange(last, workspace.brush().prefab()) != workspace.brush().prefab()) {
                        item_->setCurrentText(last.text());
                    }
                });
        connect(&workspace, &Workspace::sessionAdded, this, [](Session& session) {
            session.addFinisher([&session](const Level& before, Level& after) {
                keepAsTrack(before, after, session.palette());
            });
        });
        listChoices();

        item_->setCurrentText("Coin");
        shell.canvasKit().addOverlay(
            {50, [this](QPainter& painter, const Canvas& canvas) { paintArrow(painter, canvas); }});
    }

private:
    void addButton(QGridLayout& grid, int row, int column, int span, ActionSpec spec) {
        spec.menu = "Track";
        QAction* action = shell_.addCommand(std::move(spec));
        const auto showKey = [action] {
            const QString key = action->shortcut().toString(QKeySequence::NativeText);
            action->setIconText(key.isEmpty() ? action->text() : action->text() + " (" + key + ')');
        };
        connect(action, &QAction::changed, this, showKey);
        showKey();
        QToolButton* button = actionButton(action, Qt::ToolButtonTextUnderIcon);
        button->setIconSize({26, 26});
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid.addWidget(button, row, column, 1, span);
        for (int at = column; at < column + span; ++at) {
            grid.setColumnStretch(at, 1);
        }
    }

    void lay(TrackMove move) {
        const Result<bool> ranIntoTile =
            layTrack(shell_.session(), move,
                     Name(tile_->currentText().isEmpty() ? "Path" : tile_->currentText()), step_->value());
        if (!ranIntoTile) {
            shell_.say(ranIntoTile.error().cause);
            return;
        }
        collided_ = *ranIntoTile;
        shell_.say(collided_ ? "There is a tile here already, so none was added. The arrow has moved onto it."
                             : "");
        shell_.canvas().reveal(shell_.session().level().grid.pointOf(trackCursor(shell_.session()).position));
    }

    void place() {
        const Result<> placed = item_->currentText().isEmpty()
                                    ? fail("The palette has nothing to place.")
                                    : placeOnTrack(shell_.session(), Name(item_->currentText()));
        shell_.say(placed ? QString() : placed.error().cause);
    }

    void changeStep(double step) {
        if (Session* session = shell_.workspace().current(); session && session->level().objects.isEmpty()) {
            stepForNewTracks_ = step;
        } else if (session) {
            session->edit("Change the track step", [&](Level& level) { level.grid.cellSize = step; });
            shell_.say("New tiles use the new step. Those already laid stay where they are.");
        }
    }

    void listChoices() {
        const Palette& palette = shell_.workspace().palette();
        listPrefabs(*tile_, palette, isTrackPiece);
        listPrefabs(*item_, palette, [](const Prefab& prefab) { return prefab.role != Role::Floor; });
        showPiece();
    }

    /// The piece chosen for this level, else the one that it was last laid with, else the last one chosen.
    void showPiece() {
        const Session* session = shell_.workspace().current();
        const Name laid = session && !chosenPieces_.contains(session) ? lastTrackPiece(*session) : Name();
        if (!laid.isEmpty() && tile_->findText(laid.text()) < 0) {
            tile_->addItem(prefabIcon(session->prefab(laid)), laid.text());
        }
        const QString forNewTracks = QSettings().value(pieceSetting).toString();
        for (const QString& piece :
             {chosenPieces_.value(session), laid.text(), forNewTracks, QString("Path")}) {
            if (const int row = tile_->findText(piece); row >= 0) {
                tile_->setCurrentIndex(row);
                return;
            }
        }
    }

    void showLevel() {
        collided_ = false;
        cursor_.reset();
        showPiece();
        if (const Session* session = shell_.workspace().current()) {
            const QSignalBlocker quiet(step_);
            step_->showValue(session->level().objects.isEmpty() ? stepForNewTracks_
                                                                : session->level().grid.cellSize);
        }
    }

    void paintArrow(QPainter& painter, const Canvas& canvas) {
        const Session& session = canvas.session();
        const Level& level = session.committed();
        // Other levels get the arrow only once a track is being laid in them.
        const bool isExpected = !visibleRegion().isEmpty() &&
                                (level.objects.isEmpty() || startsAsTrack(level, Name(tile_->currentText())));
        if (level.grid.plane != Plane::XZ || !(level.trackCursor || isExpected)) {
            return;
        }
        if (!cursor_) {
            cursor_ = trackCursor(session);
        }
        const QPointF center = canvas.view().toPixels(level.grid.pointOf(cursor_->position));
        const double size = std::clamp(level.grid.cellSize * canvas.view().pixelsPerUnit, 22.0, 120.0);
        const QPolygonF arrow({{0, -0.95},
                               {0.3, -0.58},
                               {0.11, -0.58},
                               {0.11, -0.36},
                               {-0.11, -0.36},
                               {-0.11, -0.58},
                               {-0.3, -0.58}});
        const QColor color(collided_ ? colors::warning : colors::accent);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(center);
        painter.rotate(cursor_->heading * 90);
        painter.setPen(QPen(color, 2.5));
        painter.drawRoundedRect(QRectF(-size / 2, -size / 2, size, size), 4, 4);
        painter.setPen(QPen(Qt::white, 1.2));
        painter.setBrush(color);
        painter.drawPolygon(QTransform::fromScale(size, size).map(arrow));
    }

    Shell& shell_;
    QComboBox* item_ = new QComboBox;
    QComboBox* tile_ = new QComboBox;
    NumberBox* step_ = new NumberBox("Track step", 0.01, 1000, 3);
    double stepForNewTracks_ = defaultTrackStep;
    std::optional<TrackCursor> cursor_;

    bool collided_ = false;
    QHash<const Session*, QString> chosenPieces_;
};

} // namespace

void installTrackPanel(Shell& shell) {
    QDockWidget* dock =
        shell.addPanel("track", "Track", DockPlace::Workflow, scrolling(new TrackPanel(shell)));
    QObject::connect(dock, &QDockWidget::visibilityChanged, &shell.canvasKit(), &CanvasKit::overlaysChanged);
    showWhenUsed(shell, *dock, [](const Session& session) {
        const Level& level = session.committed();
        return level.grid.plane == Plane::XZ && level.recipes.empty();
    });
    const auto newTrack = [&shell] {
        shell.workspace().addLevel({.grid = {Plane::XZ, defaultTrackStep}}, "Untitled track");
        shell.workspace().choosePrefabs({Name("Coin")});
        shell.showPanel("track");
        shell.say("Click Straight, or press I, to lay the first tile.");
    };
    shell.addCommand({.id = "track.new",
                      .text = "&New Track Level",
                      .menu = "Track",
                      .section = -1,
                      .needsLevel = false,
                      .run = newTrack});
    shell.addWelcomeTile({10, "Track",
                          "Lay a track tile by tile with buttons: turns, steps, gaps and portals.", "track",
                          newTrack});
}

} // namespace levelweft
