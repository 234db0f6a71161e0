#include "ui/features/track/piece_editing.h"

#include "core/base/words.h"
#include "core/edit/track/kit.h"
#include "core/edit/track/piece_guess.h"
#include "core/model/track/piece_json.h"
#include "core/render/prefab_art.h"
#include "ui/features/track/piece_keys.h"
#include "ui/features/track/piece_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableWidget>

namespace levelweft {
namespace {

/// The cell size of the project's pieces; 0 if none of them gives one.
double kitCellSize(const Palette& palette) {
    const std::vector<Prefab> pieces = piecesOf(palette);
    const auto sized =
        std::ranges::find_if(pieces, [](const Prefab& piece) { return piece.track.cellSize != 0; });
    return sized == pieces.end() ? 0 : sized->track.cellSize;
}

/// Stores a piece in the palette. A piece always gets the floor role.
void putPiece(Palette& palette, Prefab piece) {
    if (piece.track.exists() && piece.role != Role::Floor) {
        piece.layer = piece.layer == defaultLayerOf(piece.role) ? defaultLayerOf(Role::Floor) : piece.layer;
        piece.role = Role::Floor;
        palette.addDefaultLayer(Role::Floor);
    }
    palette.put(piece);
}

class PieceDialog : public QDialog {
public:
    PieceDialog(Shell& shell, Name first)
        : QDialog(&shell), shell_(shell), project_(shell.workspace().palette()) {
        setWindowTitle("Track Piece");
        auto* top = new QHBoxLayout;
        top->addWidget(view_, 1);
        top->addLayout(makeControls());
        auto* column = new QVBoxLayout(this);
        column->addLayout(top, 1);
        column->addWidget(problem_);
        save_ = addDialogButtons(*this, "Save Piece");
        resize(900, 600);

        listPrefabs(*prefabs_, project_,
                    [](const Prefab& prefab) { return prefab.hasPicture() || prefab.art != "none"; });
        if (prefabs_->findText(first.text()) < 0) {
            prefabs_->addItem(prefabIcon(project_.describe(first)), first.text());
        }
        prefabs_->setCurrentText(first.text());
        connectControls();
        showPrefab(first);
    }

    const Prefab& piece() const { return prefab_; }

private:
    QLayout* makeControls() {
        prefabs_->setObjectName("piece.prefab");
        turn_->setObjectName("piece.turn");
        turn_->addItems({"None", "Right", "About", "Left"});
        cellSize_->setToolTip(
            "The size of the kit's grid in world units. A new track level takes it as its step.");
        weight_->setToolTip("How often the track recipe takes this piece. At 0 it is laid only by hand.");
        rise_->setSingleStep(0.25);
        ways_->setObjectName("piece.buttons");
        ways_->setHorizontalHeaderLabels({"Button", "Name", "Key"});
        ways_->verticalHeader()->hide();
        ways_->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
        ways_->setMinimumWidth(360);
        auto* form = new QFormLayout;
        form->addRow("Prefab", prefabs_);
        form->addRow(thumbnail_,
                     hintLabel("Drag the green arrow to where the track enters the piece, and the blue "
                               "one to where it leaves. Distances are in cells."));
        form->addRow("Cell size", cellSize_);
        form->addRow("Weight", weight_);
        form->addRow(wayTitle_);
        form->addRow("Advance", advance_);
        form->addRow("To the right", sideways_);
        form->addRow("Turn", turn_);
        form->addRow("Rise", rise_);
        auto* row = new QHBoxLayout;
        for (QPushButton* button : {addBranch_, removeBranch_, guess_, remove_}) {
            button->setAutoDefault(false);
            row->addWidget(button);
        }
        auto* column = new QVBoxLayout;
        column->addLayout(form);
        column->addLayout(row);
        column->addWidget(ways_, 1);
        return column;
    }

    void connectControls() {
        connect(prefabs_, &QComboBox::textActivated, this,
                [this](const QString& name) { showPrefab(Name(name)); });
        connect(view_, &PieceView::endChosen, this, &PieceDialog::showPiece);
        connect(view_, &PieceView::endMoved, this, [this](int index, TrackEnd end) {
            end.height =
                prefab_.model.isEmpty() ? end.height : surfaceHeightOf(prefab_, end.at, track().cellSize);
            changeEnds([&](std::vector<TrackEnd>& ends) { ends[index] = end; });
        });
        for (NumberBox* box : {advance_, sideways_, rise_}) {
            connect(box, &QDoubleSpinBox::valueChanged, this, &PieceDialog::applyWayControls);
        }
        connect(turn_, &QComboBox::currentIndexChanged, this, &PieceDialog::applyWayControls);
        connect(weight_, &QDoubleSpinBox::valueChanged, this,
                [this](double weight) { track().weight = weight; });
        connect(cellSize_, &QDoubleSpinBox::valueChanged, this, [this](double size) {
            if (!isUpdatingControls_) {
                guessEnds(size);
                track().cellSize = size;
                showPiece();
            }
        });
        connect(guess_, &QPushButton::clicked, this, [this] { guessEnds(kitCellSize(project_)); });
        connect(addBranch_, &QPushButton::clicked, this, &PieceDialog::addBranch);
        connect(removeBranch_, &QPushButton::clicked, this, [this] {
            changeEnds([&](std::vector<TrackEnd>& ends) { ends.erase(ends.begin() + leavingEnd()); });
        });
        connect(remove_, &QPushButton::clicked, this, [this] {
            prefab_.track = {};
            accept();
        });
        connect(ways_, &QTableWidget::itemChanged, this, &PieceDialog::readButtonTable);
    }

    TrackPiece& track() { return prefab_.track; }
    int leavingEnd() const { return std::max(view_->chosenEnd(), 1); }

    void showPrefab(Name name) {
        prefab_ = project_.describe(name);
        remove_->setEnabled(track().exists());
        if (!track().exists()) {
            track() = guessPiece(prefab_, kitCellSize(project_)).piece;
            giveKeys(prefab_, project_, shell_.commands());
        }
        thumbnail_->setPixmap(QPixmap::fromImage(prefabImage(prefab_, 72)));
        view_->chooseEnd(1);
        showPiece();
    }

    void guessEnds(double likelyCellSize) {
        const TrackPiece guessed = guessPiece(prefab_, likelyCellSize).piece;
        track().cellSize = guessed.cellSize;
        changeEnds([&](std::vector<TrackEnd>& ends) { ends = guessed.ends; });
    }

    /// Changes the ends and rebuilds the buttons. Each way through the piece keeps its key, and its name if
    /// that was typed by hand.
    void changeEnds(const std::function<void(std::vector<TrackEnd>&)>& change) {
        const TrackPiece before = track();
        change(track().ends);
        track().buttons = suggestedButtons(prefab_, track());
        for (TrackButton& button : track().buttons) {
            if (const TrackButton* old = buttonFor(before, button.enter, button.leave)) {
                button.key = old->key;
                button.name =
                    old->name == wayName(prefab_, before, old->enter, old->leave) ? button.name : old->name;
            }
        }
        giveKeys(prefab_, project_, shell_.commands());
        showPiece();
    }

    static const TrackButton* buttonFor(const TrackPiece& piece, int enter, int leave) {
        const auto found = std::ranges::find_if(piece.buttons, [&](const TrackButton& button) {
            return button.enter == enter && button.leave == leave;
        });
        return found == piece.buttons.end() ? nullptr : &*found;
    }

    void applyWayControls() {
        if (!isUpdatingControls_) {
            const PieceWay way{qRound(advance_->value()), qRound(sideways_->value()), turn_->currentIndex(),
                               rise_->value()};
            changeEnds([&](std::vector<TrackEnd>& ends) { ends[leavingEnd()] = endReachedBy(ends[0], way); });
        }
    }

    /// Adds an end on the first side that has room for one.
    void addBranch() {
        for (int advance = 1; advance <= TrackPiece::mostEnds; ++advance) {
            for (const int turn : {1, 3, 0}) {
                std::vector<TrackEnd> more = track().ends;
                more.push_back(endReachedBy(more[0], {.advance = advance, .turn = turn}));
                if (problemWith(TrackPiece{more}).isEmpty()) {
                    view_->chooseEnd(static_cast<int>(more.size()) - 1);
                    changeEnds([&](std::vector<TrackEnd>& ends) { ends = more; });
                    return;
                }
            }
        }
    }

    void showPiece() {
        const QScopedValueRollback showing(isUpdatingControls_, true);
        view_->showPiece(prefab_);
        const PieceWay way = wayBetween(track().ends[0], track().ends[leavingEnd()]);
        wayTitle_->setText(QString("From arrow 1 to arrow %1").arg(leavingEnd() + 1));
        advance_->setValue(way.advance);
        sideways_->setValue(way.sideways);
        turn_->setCurrentIndex(way.turn);
        rise_->setValue(way.rise);
        cellSize_->setEnabled(!prefab_.model.isEmpty());
        cellSize_->setValue(track().cellSize != 0 ? track().cellSize
                                                  : shell_.session().level().grid.cellSize);
        weight_->setValue(track().weight);
        addBranch_->setEnabled(track().ends.size() < TrackPiece::mostEnds);
        removeBranch_->setEnabled(track().ends.size() > 2);
        showWays();
        showProblem();
    }

    /// A row for each way from one end to another: first those that have a button.
    void showWays() {
        std::vector<TrackButton> ways = track().buttons;
        for (int enter = 0; enter < std::ssize(track().ends); ++enter) {
            for (int leave = 0; leave < std::ssize(track().ends); ++leave) {
                if (enter != leave && !buttonFor(track(), enter, leave)) {
                    ways.push_back({wayName(prefab_, track(), enter, leave), {}, enter, leave});
                }
            }
        }
        ways_->setRowCount(static_cast<int>(ways.size()));
        for (int row = 0; row < std::ssize(ways); ++row) {
            const TrackButton& way = ways[row];
            auto* ends = new QTableWidgetItem(QString("%1 to %2").arg(way.enter + 1).arg(way.leave + 1));
            ends->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
            ends->setCheckState(row < std::ssize(track().buttons) ? Qt::Checked : Qt::Unchecked);
            ends->setData(Qt::UserRole, QPoint(way.enter, way.leave));
            ways_->setItem(row, 0, ends);
            ways_->setItem(row, 1, new QTableWidgetItem(way.name));
            auto* key = new QKeySequenceEdit(QKeySequence(way.key));
            key->setAccessibleName(QString("Key %1").arg(row + 1));
            key->setClearButtonEnabled(true);
            connect(key, &QKeySequenceEdit::keySequenceChanged, this, &PieceDialog::readButtonTable);
            connect(key, &QKeySequenceEdit::editingFinished, this, &PieceDialog::readButtonTable);
            // The table deletes the old one only later.
            if (QWidget* old = ways_->cellWidget(row, 2)) {
                old->hide();
            }
            ways_->setCellWidget(row, 2, key);
        }
    }

    void readButtonTable() {
        if (isUpdatingControls_) {
            return;
        }
        track().buttons.clear();
        for (int row = 0; row < ways_->rowCount(); ++row) {
            const QPoint ends = ways_->item(row, 0)->data(Qt::UserRole).toPoint();
            const QKeySequence keys =
                static_cast<QKeySequenceEdit*>(ways_->cellWidget(row, 2))->keySequence();
            if (ways_->item(row, 0)->checkState() == Qt::Checked) {
                track().buttons.push_back(
                    {ways_->item(row, 1)->text().trimmed(), keys.toString(), ends.x(), ends.y()});
            }
        }
        showProblem();
    }

    void showProblem() {
        QString problem = problemWith(track());
        for (const TrackButton& button : track().buttons) {
            const bool isDoubled = !button.key.isEmpty() &&
                                   std::ranges::count(track().buttons, button.key, &TrackButton::key) > 1;
            const QString holder = isDoubled
                                       ? "another of these buttons"
                                       : keyConflict(button.key, prefab_.name, project_, shell_.commands());
            problem =
                holder.isEmpty() ? problem : QString("the key %1 is taken by %2").arg(button.key, holder);
        }
        problem_->setText(problem.isEmpty() ? problem : capitalized(problem) + '.');
        save_->setEnabled(problem.isEmpty());
    }

    Shell& shell_;
    Palette project_;
    Prefab prefab_;
    bool isUpdatingControls_ = false;
    PieceView* view_ = new PieceView;
    QComboBox* prefabs_ = new QComboBox;
    QLabel* thumbnail_ = new QLabel;
    NumberBox* cellSize_ = new NumberBox("Cell size", 0.001, 10000, 4);
    NumberBox* weight_ = new NumberBox("Weight", 0, 100, 2);
    QLabel* wayTitle_ = hintLabel();
    NumberBox* advance_ = new NumberBox("Advance", -TrackPiece::farthestEnd, TrackPiece::farthestEnd, 0);
    NumberBox* sideways_ =
        new NumberBox("To the right", -TrackPiece::farthestEnd, TrackPiece::farthestEnd, 0);
    QComboBox* turn_ = new QComboBox;
    NumberBox* rise_ = new NumberBox("Rise", -TrackPiece::farthestEnd, TrackPiece::farthestEnd, 6);
    QPushButton* addBranch_ = new QPushButton("Add Branch");
    QPushButton* removeBranch_ = new QPushButton("Remove Branch");
    QPushButton* guess_ = new QPushButton("Guess Again");
    QPushButton* remove_ = new QPushButton("Not a Piece");
    QTableWidget* ways_ = new QTableWidget(0, 3);
    QLabel* problem_ = plainLabel();
    QPushButton* save_ = nullptr;
};

/// The prefab most likely meant for a new piece: the brush's if it is neither a piece nor a starter piece,
/// else the first such prefab, else the first built-in piece.
Name likelyNewPiece(Workspace& workspace) {
    const auto isCandidate = [](const Prefab& prefab) {
        return !prefab.track.exists() && !isStarterPiece(prefab);
    };
    const Palette& palette = workspace.palette();
    if (const Prefab* brush = palette.find(workspace.brush().prefab()); brush && isCandidate(*brush)) {
        return brush->name;
    }
    const auto first = std::ranges::find_if(palette.prefabs, isCandidate);
    return first != palette.prefabs.end() ? first->name : piecesOf(Palette::builtIn()).front().name;
}

} // namespace

void editPiece(Shell& shell, Name prefab) {
    PieceDialog dialog(shell, prefab.isEmpty() ? likelyNewPiece(shell.workspace()) : prefab);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const Result<> saved = shell.session().editPalette(
        "Change the piece " + dialog.piece().name.text(), [&](Palette& palette, Level&) {
            // The palette may have been reloaded meanwhile.
            Prefab piece = palette.describe(dialog.piece().name);
            piece.track = dialog.piece().track;
            putPiece(palette, piece);
        });
    if (!saved) {
        showError(&shell, "The piece could not be saved.", saved.error());
    }
}

void makePiecesOfRoadModels(Shell& shell) {
    QStringList made;
    const Result<> saved = shell.session().editPalette("Make track pieces", [&](Palette& palette, Level&) {
        for (Prefab prefab : std::vector(palette.prefabs)) {
            const bool mayBecomePiece = !prefab.model.isEmpty() && !prefab.track.exists();
            if (const PieceGuess guess =
                    mayBecomePiece ? guessPiece(prefab, kitCellSize(palette)) : PieceGuess();
                guess.isSure) {
                prefab.track = guess.piece;
                giveKeys(prefab, palette, shell.commands());
                putPiece(palette, prefab);
                made += prefab.name.text();
            }
        }
    });
    if (!saved) {
        showError(&shell, "The pieces could not be saved.", saved.error());
    } else if (made.isEmpty()) {
        shell.say(
            "No further model shows a road between curbs. Drop models on the window, or use New Piece.");
    } else {
        shell.say("Made " + counted(made.size(), "piece") + ": " + listed(made, 8) + '.');
    }
}

} // namespace levelweft
