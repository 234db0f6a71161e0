#include "core/base/words.h"
#include "core/edit/track/gap_edits.h"
#include "core/edit/track/joining.h"
#include "core/edit/track/kit.h"
#include "core/edit/track/track_buttons.h"
#include "core/generate/track/track_plan.h"
#include "ui/features/track/piece_buttons.h"
#include "ui/features/track/piece_editing.h"
#include "ui/features/track/track_overlay.h"
#include "ui/features/track/track_page.h"
#include "ui/session/storey_view.h"
#include "ui/shell/panel_following.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QFormLayout>
#include <QGridLayout>
#include <QSettings>
#include <QStatusBar>

namespace levelweft {
namespace {

constexpr const char* tileSetting = "track/piece";

struct TileButton {
    TrackMove move;
    const char* id;
    const char* text;
    const char* icon;
    const char* key;
    int row;
    int column;
};

constexpr std::array<TileButton, 7> tileButtons = {{
    {TrackMove::Straight, "straight", "Straight", "straight", "I", 0, 1},
    {TrackMove::Left, "left", "Left", "left", "J", 1, 0},
    {TrackMove::Right, "right", "Right", "right", "L", 1, 2},
    {TrackMove::Up, "up", "Up", "up", "U", 0, 0},
    {TrackMove::Down, "down", "Down", "down", "O", 0, 2},
    {TrackMove::Gap, "gap", "Gap", "gap", "K", 1, 1},
    {TrackMove::PortalPair, "portal", "Portal Pair", "portal", "N", 2, 0},
}};

/// Whether the level is empty and has not been given a cell size, as it is by adding a kit.
bool awaitsStep(const Level& level) {
    return level.objects.isEmpty() &&
           (level.grid.cellSize == Grid().cellSize || level.grid.cellSize == defaultTrackStep);
}

/// Buttons that lay a track tile by tile or piece by piece, and that edit it.
class TrackPanel : public QWidget {
public:
    explicit TrackPanel(Shell& shell) : shell_(shell) {
        auto* buttons = new QGridLayout;
        for (const TileButton& button : tileButtons) {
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
        const QAction& straight = *shell.commands().find("track.straight");
        ownPieces_ = new PieceButtons(shell, "This project", straight);
        starterPieces_ = new PieceButtons(shell, "Starter kit", straight);
        column->addLayout(makeEditButtons());
        column->addWidget(ownPieces_);
        column->addLayout(buttons);
        column->addWidget(starterPieces_);
        column->addLayout(form);
        column->addLayout(makeKitButtons());
        column->addWidget(hintLabel("The track grows from the arrow. Select any piece to go on from there."));
        column->addStretch();

        Workspace& workspace = shell.workspace();
        for (PieceButtons* pieces : {ownPieces_, starterPieces_}) {
            connect(pieces, &PieceButtons::pressed, this, [this](Name piece, const TrackButton& button) {
                Session& session = shell_.session();
                showLaid(
                    pieceForLevel(session, piece, session.project().folder()).and_then([&](Name fitting) {
                        return layPiece(session, fitting, button, step_->value(), edit_);
                    }));
            });
            connect(pieces, &PieceButtons::hovered, this, [this](Name piece, const TrackButton& button) {
                overlay_->preview(edit_ == TrackEdit::Add ? piece : Name(), button);
            });
        }
        connect(overlay_, &TrackOverlay::collisionsChanged, this, &TrackPanel::showCollisions);
        connect(&workspace, &Workspace::currentChanged, this,
                [this] { shell_.commands().find("track.mode.add")->trigger(); });
        connect(step_, &QDoubleSpinBox::valueChanged, this, &TrackPanel::changeStep);
        connect(tile_, &QComboBox::textActivated, this, [this, &workspace](const QString& tile) {
            chosenTiles_[workspace.current()] = tile;
            QSettings().setValue(tileSetting, tile);
        });
        connect(&workspace, &Workspace::sessionClosing, this,
                [this](const Session& closing) { chosenTiles_.remove(&closing); });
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
                carryTileGaps(before, after);
            });
        });
        listChoices();

        item_->setCurrentText("Coin");
    }

private:
    QLayout* makeEditButtons() {
        auto* grid = new QGridLayout;
        auto* modes = new QActionGroup(this);
        for (const auto& [edit, id, text, word] :
             {std::tuple(TrackEdit::Add, "add", "Buttons Add at the Arrow", "Add"),
              std::tuple(TrackEdit::InsertAfter, "insert", "Buttons Insert After the Piece", "Insert"),
              std::tuple(TrackEdit::Replace, "replace", "Buttons Replace the Piece", "Replace")}) {
            QAction* mode = addTextButton(*grid, 0, static_cast<int>(edit), word,
                                          {.id = QString("track.mode.") + id,
                                           .text = text,
                                           .section = 1,
                                           .checkable = true,
                                           .needsLevel = false,
                                           .run = [this, chosen = edit] { edit_ = chosen; }});
            modes->addAction(mode)->setChecked(edit == TrackEdit::Add);
        }
        const auto remove = [this] {
            const Result<> deleted = deletePiece(shell_.session());
            shell_.say(deleted ? QString() : deleted.error().cause);
        };
        addTextButton(*grid, 1, 0, "Delete",
                      {.id = "track.delete",
                       .text = "Delete the Piece and Close Up",
                       .section = 2,
                       .keys = {"Shift+Del"},
                       .run = remove});
        addTextButton(*grid, 1, 1, "Close Loop",
                      {.id = "track.close", .text = "Close the Loop", .section = 2, .run = [this] {
                           showJoined(closeLoop(shell_.session()));
                       }});
        addTextButton(*grid, 1, 2, "Join to Here",
                      {.id = "track.join", .text = "Join to Here", .section = 2, .run = [this] {
                           showJoined(joinToSelection(shell_.session()));
                       }});
        return grid;
    }

    QLayout* makeKitButtons() {
        auto* grid = new QGridLayout;
        addTextButton(*grid, 0, 0, "New Piece...",
                      {.id = "track.piece", .text = "New or Changed Piece...", .section = 3, .run = [this] {
                           editPiece(shell_);
                       }});
        addTextButton(
            *grid, 0, 1, "Pieces from Models",
            {.id = "track.kit", .text = "Make Pieces of the Road Models", .section = 3, .run = [this] {
                 makePiecesOfRoadModels(shell_);
             }});
        return grid;
    }

    QAction* addTextButton(QGridLayout& grid, int row, int column, const QString& word, ActionSpec spec) {
        spec.menu = "Track";
        QAction* action = shell_.addCommand(std::move(spec));
        action->setIconText(word);
        QToolButton* button = actionButton(action, Qt::ToolButtonTextOnly);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid.addWidget(button, row, column);
        grid.setColumnStretch(column, 1);
        return action;
    }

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
        const Name tile(tile_->currentText().isEmpty() ? "Path" : tile_->currentText());
        showLaid(layTrack(shell_.session(), move, tile, step_->value(), edit_));
    }

    void showLaid(const Result<bool>& ranIntoTile) {
        if (!ranIntoTile) {
            shell_.say(ranIntoTile.error().cause);
            return;
        }
        if (*ranIntoTile) {
            overlay_->warn();
        }
        shell_.say(*ranIntoTile
                       ? "There is a tile here already, so none was added. The arrow has moved onto it."
                       : "");
        const Vec3 arrow = trackCursor(shell_.session()).position;
        showStoreyAt(shell_.session(), arrow.y);
        shell_.canvas().reveal(shell_.session().level().grid.pointOf(arrow));
    }

    void showJoined(const Result<int>& count) {
        shell_.say(count ? "Joined with " + counted(*count, "piece") + '.' : count.error().cause);
    }

    void place() {
        const Result<> placed = item_->currentText().isEmpty()
                                    ? fail("The palette has nothing to place.")
                                    : placeOnTrack(shell_.session(), Name(item_->currentText()));
        shell_.say(placed ? QString() : placed.error().cause);
    }

    void changeStep(double step) {
        if (Session* session = shell_.workspace().current(); session && awaitsStep(session->level())) {
            stepForNewTracks_ = step;
        } else if (session) {
            session->edit("Change the track step", [&](Level& level) { level.grid.cellSize = step; });
            shell_.say("New tiles use the new step. Those already laid stay where they are.");
        }
    }

    void listChoices() {
        const Palette& palette = shell_.workspace().palette();
        listPrefabs(*tile_, palette, isTrackTile);
        listPrefabs(*item_, palette, [](const Prefab& prefab) { return prefab.role != Role::Floor; });
        showTile();
        const std::vector<Prefab> pieces = piecesOf(palette);
        const auto starters = std::ranges::find_if(pieces, isStarterPiece);
        QList<QKeySequence> takenKeys;
        ownPieces_->showPieces({pieces.begin(), starters}, takenKeys);
        starterPieces_->showPieces({starters, pieces.end()}, takenKeys);
        isTrack_.reset();
    }

    /// The tile chosen for this level, else the one that it was last laid with, else the last one chosen.
    void showTile() {
        const Session* session = shell_.workspace().current();
        const Name laid = session && !chosenTiles_.contains(session) ? lastTrackTile(*session) : Name();
        if (!laid.isEmpty() && tile_->findText(laid.text()) < 0) {
            tile_->addItem(prefabIcon(session->prefab(laid)), laid.text());
        }
        const QString forNewTracks = QSettings().value(tileSetting).toString();
        for (const QString& tile :
             {chosenTiles_.value(session), laid.text(), forNewTracks, QString("Path")}) {
            if (const int row = tile_->findText(tile); row >= 0) {
                tile_->setCurrentIndex(row);
                return;
            }
        }
    }

    void showLevel() {
        isTrack_.reset();
        showTile();
        if (const Session* session = shell_.workspace().current()) {
            const QSignalBlocker quiet(step_);
            step_->showValue(awaitsStep(session->level()) ? stepForNewTracks_
                                                          : session->level().grid.cellSize);
        }
    }

    void showCollisions() {
        const std::vector<TrackCollision>& collisions = overlay_->collisions();
        const QString start = "The track runs into itself in ";
        if (!collisions.empty()) {
            shell_.say(start + counted(std::ssize(collisions), "cell") + ", shown in red.");
        } else if (shell_.statusBar()->currentMessage().startsWith(start)) {
            shell_.say({});
        }
    }

    /// Whether to show the arrow before any track is laid: only while the panel is visible, and the level is
    /// empty or starts as a track.
    bool expectsTrack(const Session& session) {
        if (!shell_.panels().isInFront("track")) {
            return false;
        }
        if (!isTrack_) {
            const Level& level = session.committed();
            isTrack_ = level.objects.isEmpty() || startsAsTrack(level, session.palette()) ||
                       (startsAsTrack(level, session.palette(), Name(tile_->currentText())) &&
                        movementOf(level, session.palette()) == Movement::Track);
        }
        return *isTrack_;
    }

    Shell& shell_;
    QComboBox* item_ = new QComboBox;
    QComboBox* tile_ = new QComboBox;
    NumberBox* step_ = new NumberBox("Track step", 0.01, 1000, 3);
    double stepForNewTracks_ = defaultTrackStep;
    TrackOverlay* overlay_ =
        new TrackOverlay(shell_, [this](const Session& session) { return expectsTrack(session); });
    PieceButtons* ownPieces_ = nullptr;
    PieceButtons* starterPieces_ = nullptr;
    TrackEdit edit_ = TrackEdit::Add;
    /// Whether the current level is a track, cached by `expectsTrack`.
    std::optional<bool> isTrack_;
    QHash<const Session*, QString> chosenTiles_;
};

} // namespace

void installTrackPanel(Shell& shell) {
    QDockWidget* dock =
        shell.addPanel("track", "Track", DockPlace::Workflow, scrolling(new TrackPanel(shell)));
    QObject::connect(dock, &QDockWidget::visibilityChanged, &shell.canvasKit(), &CanvasKit::overlaysChanged);
    const auto hasOnlyTrackRecipes = [](const Session& session) {
        const Level& level = session.committed();
        return level.grid.plane == Plane::XZ && std::ranges::all_of(level.recipes, [](const auto& recipe) {
                   return recipe->kind == trackKind;
               });
    };
    showWhenUsed(shell, *dock, hasOnlyTrackRecipes, [](const Session& session) {
        const Level& level = session.committed();
        return level.objects.isEmpty() || startsAsTrack(level, session.palette()) ||
               movementOf(level, session.palette()) == Movement::Track;
    });
    const auto newTrack = [&shell] {
        // The new level gets the current level's folder, so that it has the same project's pieces.
        const Session* session = shell.workspace().current();
        shell.workspace().addLevel({.grid = {Plane::XZ, defaultTrackStep}}, "Untitled track",
                                   session ? session->folder() : QString());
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
    addTrackRecipePage(shell);
}

} // namespace levelweft
