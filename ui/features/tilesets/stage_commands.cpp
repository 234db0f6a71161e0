#include "core/base/words.h"
#include "core/edit/tileset_edits.h"
#include "core/model/layers.h"
#include "core/model/stage.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace levelweft {
namespace {

/// A row of two whole numbers.
class PairRow {
public:
    PairRow(QFormLayout& form, const QString& label, int least, QPoint shown, const QString& help)
        : across_(new NumberBox(label + " across", least, Grid::farthestCell, 0)),
          down_(new NumberBox(label + " up", least, Grid::farthestCell, 0)) {
        auto* row = new QHBoxLayout;
        for (NumberBox* box : {across_, down_}) {
            box->setValue(box == across_ ? shown.x() : shown.y());
            box->setToolTip(help);
            row->addWidget(box);
        }
        form.addRow(label, row);
    }
    PairRow(QFormLayout& form, const QString& label, QSize shown, const QString& help)
        : PairRow(form, label, 0, {shown.width(), shown.height()}, help) {}

    Cell cell() const { return {qRound(across_->value()), qRound(down_->value())}; }
    /// Invalid if either is 0.
    QSize size() const { return cell().u > 0 && cell().v > 0 ? QSize(cell().u, cell().v) : QSize(); }

private:
    NumberBox* across_;
    NumberBox* down_;
};

void editStage(Shell& shell) {
    Stage stage = stageOf(shell.session().level());
    QDialog dialog(&shell);
    dialog.setWindowTitle("Size and Background");
    auto* form = new QFormLayout;
    const PairRow size(*form, "Size", stage.size, "In cells. With 0 the level has no size.");
    const PairRow corner(*form, "Corner", -Grid::farthestCell, {stage.corner.u, stage.corner.v},
                         "The cell at the bottom left.");
    const PairRow screen(*form, "Screen guide", stage.screen,
                         "How many cells the game's screen shows. 0 hides the guide.");
    const PairRow pixels(*form, "Pixels a cell", stage.cellPixels,
                         "For tiles and image layers. With 0 each tileset decides.");
    auto* background = new QLineEdit(stage.background ? QColor(*stage.background).name() : QString());
    background->setAccessibleName("Background");
    background->setPlaceholderText("none, or #rrggbb");
    form->addRow("Background", background);
    auto* layers = new QListWidget;
    layers->setAccessibleName("Layers in play");
    layers->setToolTip(
        "The others are left out of pictures and the playtest, and start hidden in the editor.");
    for (const QString& name : shell.session().layerList().names) {
        layers->insertItem(0, name);
        layers->item(0)->setCheckState(stage.hiddenLayers.contains(name) ? Qt::Unchecked : Qt::Checked);
    }
    form->addRow("Layers in play", layers);
    (new QVBoxLayout(&dialog))->addLayout(form);
    QPushButton* accept = addDialogButtons(dialog, "Apply");
    QObject::connect(background, &QLineEdit::textChanged, accept, [&, accept](const QString& text) {
        const QColor color = QColor::fromString(text.trimmed());
        stage.background = color.isValid() ? std::optional(color.rgba()) : std::nullopt;
        accept->setEnabled(color.isValid() || text.trimmed().isEmpty());
    });
    if (dialog.exec() == QDialog::Accepted) {
        stage.trim = size.size() == stage.size ? stage.trim : Stage().trim;
        stage.size = size.size();
        stage.corner = corner.cell();
        stage.screen = screen.size();
        stage.hiddenLayers.clear();
        for (int row = 0; row < layers->count(); ++row) {
            if (layers->item(row)->checkState() == Qt::Unchecked) {
                stage.hiddenLayers.prepend(layers->item(row)->text());
            }
        }
        stage.cellPixels = pixels.size();
        shell.session().edit("Change the size and background", [&](Level& level) { setStage(level, stage); });
    }
}

/// The picture goes on the current layer if that has one already, and else on a new layer at the bottom.
void chooseImageLayer(Shell& shell) {
    const QString path = QFileDialog::getOpenFileName(&shell, "Choose a Picture", shell.files().startFolder(),
                                                      "Pictures (*." + sheetExtensions().join(" *.") + ')');
    if (path.isEmpty()) {
        return;
    }
    const Result<Tileset> picture = tilesetAt(path);
    if (!picture) {
        showError(&shell, "The image layer was not changed.", picture.error());
        return;
    }
    Session& session = shell.session();
    session.edit("Choose an image layer's picture", [&](Level& level) {
        Stage stage = stageOf(level);
        if (const auto current =
                std::ranges::find(stage.images, session.currentLayer().text(), &ImageLayer::layer);
            current != stage.images.end()) {
            current->file = picture->image;
        } else {
            LayerList layers = session.layerList();
            const QString name =
                freeName("Image", " ", [&](const QString& text) { return layers.names.contains(text); });
            layers.names.prepend(name);
            assignLayers(level, session.palette(), layers);
            const Area area =
                stage.size.isEmpty() ? level.grid.areaOf({}).united(boundsOf(level)) : stage.area(level.grid);
            stage.images.push_back({name, picture->image, {area.left, area.top}});
            if (const std::vector<Tileset>& sets = session.palette().tilesets;
                stage.cellPixels.isEmpty() && sets.size() == 1) {
                stage.cellPixels =
                    sets.front().cellPixels.isEmpty() ? sets.front().tileSize : sets.front().cellPixels;
            }
        }
        setStage(level, stage);
    });
}

/// The level's edge, and one screen round the middle of the view.
void paintStageGuides(QPainter& painter, const Canvas& canvas, const Level& level) {
    const Stage stage = stageOf(level);
    const auto frame = [&](const Area& area, Qt::PenStyle style) {
        painter.setPen(QPen(QColor(128, 128, 128), 2, style));
        painter.drawRect(canvas.view().toPixels(area) & QRectF(canvas.rect().adjusted(-4, -4, 4, 4)));
    };
    if (!stage.size.isEmpty()) {
        frame(stage.area(level.grid), Qt::SolidLine);
    }
    if (!stage.screen.isEmpty()) {
        const QPointF half = QPointF(stage.screen.width(), stage.screen.height()) * level.grid.cellSize / 2;
        const QPointF middle = canvas.visibleArea().center();
        frame(Area::spanning(middle - half, middle + half), Qt::DashLine);
    }
}

} // namespace

void installStageCommands(Shell& shell) {
    shell.addCommand({.id = "level.imageLayer",
                      .text = "Choose an &Image Layer...",
                      .menu = "Level/Art",
                      .section = 30,
                      .run = [&shell] { chooseImageLayer(shell); }});
    shell.addCommand({.id = "level.stage",
                      .text = "&Size and Background...",
                      .menu = "Level/Art",
                      .section = 30,
                      .run = [&shell] { editStage(shell); }});
    shell.canvasKit().addOverlay({.order = 1, .paint = [&shell](QPainter& painter, const Canvas& canvas) {
                                      paintStageGuides(painter, canvas, shell.session().level());
                                  }});
}

} // namespace levelweft
