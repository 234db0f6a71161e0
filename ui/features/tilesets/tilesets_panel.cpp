#include "core/edit/painting.h"
#include "core/edit/tileset_edits.h"
#include "core/format/tmx/source_map.h"
#include "core/model/dressing/level_dressing.h"
#include "core/sketch/sketch_file.h"
#include "ui/features/tilesets/sheet_view.h"
#include "ui/features/tilesets/stamp_row.h"
#include "ui/features/tilesets/tileset_dialogs.h"
#include "ui/shell/level_files.h"
#include "ui/shell/panel_following.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>

#include <span>

namespace levelweft {
namespace {

/// Whether all that shows in the picture is white or a color that the palette knows.
bool isInMapColors(const QImage& picture, const Palette& palette) {
    QSet<QRgb> known(palette.ignoredColors.begin(), palette.ignoredColors.end());
    known += 0xffffffff;
    for (const Prefab& prefab : palette.prefabs) {
        known.unite({prefab.colors.begin(), prefab.colors.end()});
    }
    const QImage image = picture.convertToFormat(QImage::Format_ARGB32);
    return std::ranges::all_of(
        std::span(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb)),
        [&](QRgb pixel) { return qAlpha(pixel) == 0 || known.contains(pixel); });
}

/// The layer for new tiles of `tileset` in a level that came from Tiled, so that the map goes back without a
/// layer that its game does not know. It is the top one of the map's layers that hold tiles, where those with
/// tiles of this tileset come first, and then those that are shown. Empty for any other level.
QString mapLayerFor(const Session& session, const Tileset& tileset) {
    if (!tmx::hasSourceMap(session.level())) {
        return {};
    }
    const LayerList& layers = session.layerList();
    // For each layer: 0 without tiles, 1 with only other tiles, and 2 with tiles of this tileset.
    std::vector<int> fitness(layers.names.size() + 1);
    NameTable<int> fitnessOfPrefab;
    session.level().objects.forEach([&](ObjectId, const Object& object) {
        // Tile objects have an id, and cells have none.
        if (!object.fields.hasIdOrLink()) {
            int& best = fitness[session.drawOrder().rankOf(object)];
            best = std::max(best, fitnessOfPrefab.get(object.prefab, [&] {
                const std::optional<TileOfSet>& tile = session.prefab(object.prefab).tile;
                return tile ? (tile->set.name == tileset.name ? 2 : 1) : 0;
            }));
        }
    });
    QString chosen;
    std::pair best(1, false);
    for (int rank = 0; rank < layers.names.size(); ++rank) {
        const QString& name = layers.names[rank];
        if (const std::pair score(fitness[rank], session.layers().value(name).visible);
            score >= best && layers.looks.value(name).extraJson.contains(tmx::sourceLayerMember)) {
            best = score;
            chosen = name;
        }
    }
    return chosen;
}

/// The project's tilesets, one at a time. It also takes the pictures and folders that are dropped on the
/// window.
class TilesetsPanel : public QWidget {
public:
    explicit TilesetsPanel(Shell& shell) : shell_(shell), workspace_(shell.workspace()) {
        names_->setAccessibleName("Tileset");
        names_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        scroller_->setWidget(sheet_);
        scroller_->setFocusPolicy(Qt::NoFocus);
        auto* top = new QHBoxLayout;
        top->addWidget(names_, 1);
        top->addWidget(iconButton("add", "Add a tileset", [this] { chooseSheet(); }));
        tilesetControls_ = {
            iconButton("delete", "Remove the tileset", [this] { remove(); }),
            iconButton("zoom-out", "Show the tiles smaller", [this] { sheet_->setZoom(sheet_->zoom() / 2); }),
            iconButton("zoom-in", "Show the tiles larger", [this] { sheet_->setZoom(sheet_->zoom() * 2); })};
        for (QWidget* button : std::as_const(tilesetControls_)) {
            top->addWidget(button);
        }
        tilesetControls_ += {scroller_, edit_};
        hint_->setAlignment(Qt::AlignTop);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addLayout(top);
        column->addWidget(hint_);
        column->addWidget(find_);
        column->addWidget(scroller_, 1);
        column->addWidget(edit_);
        column->addWidget(stampRow(shell));

        connect(names_, &QComboBox::activated, this, &TilesetsPanel::showTileset);
        connect(edit_, &QPushButton::clicked, this, &TilesetsPanel::editTiles);
        connect(find_, &QPushButton::clicked, this, &TilesetsPanel::findPicture);
        connect(&workspace_, &Workspace::paletteChanged, this, &TilesetsPanel::listTilesets);
        connect(&workspace_, &Workspace::brushChanged, this, &TilesetsPanel::followBrush);
        shell.installEventFilter(this);
        listTilesets();
    }

    void chooseSheet() {
        add(QFileDialog::getOpenFileName(&shell_, "Choose a Tilesheet", shell_.files().startFolder(),
                                         "Pictures (*." + sheetExtensions().join(" *.") + ')'),
            false);
    }

    void chooseFolder() {
        add(QFileDialog::getExistingDirectory(&shell_, "Choose a Folder of Pictures",
                                              shell_.files().startFolder()),
            false);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::Drop) {
            return false;
        }
        const QList<QUrl> urls = static_cast<QDropEvent*>(event)->mimeData()->urls();
        const QString path = urls.size() == 1 ? urls.first().toLocalFile() : QString();
        if (path.isEmpty() || (!isSheetFile(path) && !QFileInfo(path).isDir())) {
            return false;
        }
        // Queued, because a dialog inside the drop would hold up the program that is being dragged from.
        QTimer::singleShot(0, this, [this, path] {
            add(path, imageExtensions().contains(QFileInfo(path).suffix().toLower()));
        });
        return true;
    }

    void showEvent(QShowEvent* /*event*/) override { showTileset(); }

    void resizeEvent(QResizeEvent* /*event*/) override {
        if (const Tileset* tileset = shown(); tileset && sheet_->zoom() == fittedZoom_) {
            fitSheet(*tileset);
        }
    }

private:
    const Tileset* shown() const { return workspace_.palette().findTileset(names_->currentText()); }

    void change(const QString& step, const std::function<void(Palette&)>& edit) {
        if (const Result<> done =
                shell_.session().editPalette(step, [&](Palette& edited, Level&) { edit(edited); });
            !done) {
            showError(this, "The palette was not changed.", done.error());
        }
    }

    void changeTileset(const QString& step, const QString& name, const std::function<void(Tileset&)>& edit) {
        change(step, [&](Palette& edited) {
            if (const auto found = std::ranges::find(edited.tilesets, name, &Tileset::name);
                found != edited.tilesets.end()) {
                edit(*found);
            }
        });
    }

    void add(const QString& path, bool mayBeSketch) {
        if (path.isEmpty()) {
            return;
        }
        const Result<Tileset> whole = tilesetAt(path);
        if (!whole && !mayBeSketch) {
            showError(&shell_, "The tileset was not added.", whole.error());
            return;
        }
        const bool isPlainlySketch =
            mayBeSketch && (!whole || isInMapColors(QImage(path), workspace_.palette()));
        const CuttingAnswer answer =
            isPlainlySketch ? CuttingAnswer{.isSketch = true} : askHowToCut(&shell_, *whole, mayBeSketch);
        if (answer.isSketch) {
            shell_.files().open(path);
        } else if (answer.tileset) {
            if (!workspace_.current()) {
                workspace_.addLevel({});
            }
            QString name;
            change("Add the tileset " + answer.tileset->name,
                   [&](Palette& edited) { name = addTileset(edited, *answer.tileset); });
            names_->setCurrentText(name);
            shell_.showPanel("tilesets");
            showTileset();
        }
    }

    void remove() {
        const QString name = names_->currentText();
        if (confirm(this, "Remove " + name + " from the palette?",
                    "Its tiles stay in your levels, without their pictures and roles.", "Remove")) {
            change("Remove the tileset " + name, [&](Palette& edited) {
                std::erase_if(edited.tilesets, [&](const Tileset& set) { return set.name == name; });
            });
        }
    }

    void editTiles() {
        const QList<int> ids = sheet_->chosenTiles();
        const QString name = names_->currentText();
        if (const auto edit = shown() && !ids.isEmpty() ? askAboutTiles(this, *shown(), ids) : nullptr) {
            change("Edit tiles of " + name, [&](Palette& edited) { changeTiles(edited, name, ids, edit); });
        }
    }

    void findPicture() {
        const QString lost = missingPicture_;
        const QString name = names_->currentText();
        const QString found = QFileDialog::getOpenFileName(this, "Find " + QFileInfo(lost).fileName(),
                                                           shell_.files().startFolder());
        if (!found.isEmpty()) {
            changeTileset("Find a picture of " + name, name, [&](Tileset& set) { relink(set, lost, found); });
        }
    }

    void listTilesets() {
        const QString before = names_->currentText();
        names_->clear();
        for (const Tileset& tileset : workspace_.palette().tilesets) {
            names_->addItem(tileset.name);
        }
        names_->setCurrentText(before);
        showTileset();
    }

    void showTileset() {
        const Tileset* tileset = shown();
        const QStringList files = tileset ? tileset->pictureFiles() : QStringList();
        const auto missing =
            std::ranges::find_if(files, [](const QString& file) { return !QFileInfo::exists(file); });
        missingPicture_ = missing == files.end() ? QString() : *missing;
        hint_->setText(tileset ? QDir::toNativeSeparators(missingPicture_) + " is missing."
                               : "Drop a tilesheet or a folder of pictures on the window, or press +.");
        hint_->setVisible(!tileset || !missingPicture_.isEmpty());
        find_->setVisible(!missingPicture_.isEmpty());
        for (QWidget* control : std::as_const(tilesetControls_)) {
            control->setVisible(tileset != nullptr);
        }
        sheet_->showTileset(tileset ? *tileset : Tileset());
        if (tileset && isVisible() && std::exchange(fitted_, tileset->name) != tileset->name) {
            fitSheet(*tileset);
        }
        edit_->setEnabled(!sheet_->chosenTiles().isEmpty());
        if (tileset && isVisible()) {
            QMetaObject::invokeMethod(this, &TilesetsPanel::takeUpNewRows, Qt::QueuedConnection);
        }
    }

    /// A wide sheet scrolls, since tiles that are too small cannot be told apart.
    void fitSheet(const Tileset& tileset) {
        constexpr double leastTilePixels = 16;
        const double least =
            tileset.isCollection() ? 1 : std::min(leastTilePixels / tileset.tileSize.width(), 1.0);
        sheet_->setZoom(std::max(sheet_->zoomToFit(width() - 12), least));
        fittedZoom_ = sheet_->zoom();
    }

    /// Rows that were added to a sheet change no tile's number. An imported tileset, which has a source or an
    /// importer's notes, keeps the size that its map gives it.
    void takeUpNewRows() {
        const Tileset* tileset = workspace_.current() ? shown() : nullptr;
        if (!tileset || tileset->isCollection() || !tileset->source.isEmpty() ||
            !tileset->extraJson.isEmpty()) {
            return;
        }
        Tileset grown = *tileset;
        grown.imageSize.setHeight(grown.pictures.image(grown.image, grown.transparent).height());
        if (grown.rows() > tileset->rows()) {
            // If the palette cannot be written, the sheet keeps its rows until it can.
            std::ignore =
                shell_.session().project().change([&](Palette& palette) { addTileset(palette, grown); });
        }
    }

    void paintWithChosenBlock() {
        const Tileset* tileset = shown();
        if (!tileset || sheet_->chosenTiles().isEmpty()) {
            return;
        }
        const Grid& grid = shell_.session().level().grid;
        const QRect block = sheet_->block();
        const QString layer = mapLayerFor(shell_.session(), *tileset);
        Objects stamp;
        for (int row = block.top(); row <= block.bottom(); ++row) {
            for (int column = block.left(); column <= block.right(); ++column) {
                if (const int id = sheet_->tileAt({column, row}); id >= 0) {
                    const Cell cell{column - block.center().x(), block.center().y() - row};
                    const Prefab& prefab = shell_.session().prefab(tileset->prefabName(id));
                    Object& tile = stamp.emplace_back(newObject(prefab, grid, grid.centerOf(cell)));
                    tile.fields = layer.isEmpty() ? tile.fields : fieldsOnLayer(tile.fields, prefab, layer);
                }
            }
        }
        paintWith(shell_, stamp);
        if (!layer.isEmpty() && shell_.session().currentLayer().isEmpty()) {
            shell_.say("These tiles go on the map's layer " + layer +
                       ". Choose another in the Layers panel.");
        }
        edit_->setEnabled(true);
    }

    void followBrush() {
        const std::optional<TileOfSet> tile = workspace_.palette().tileNamed(workspace_.brush().prefab());
        if (!tile || tile->set.name != names_->currentText() || !sheet_->chosenTiles().contains(tile->id)) {
            sheet_->clearBlock();
            edit_->setEnabled(false);
        }
    }

    Shell& shell_;
    Workspace& workspace_;
    /// The tileset that the zoom was chosen for.
    QString fitted_;
    /// The sheet follows the panel's width until the designer zooms it.
    double fittedZoom_ = 0;
    /// The first missing picture file of the shown tileset.
    QString missingPicture_;
    QComboBox* names_ = new QComboBox;
    QLabel* hint_ = hintLabel();
    QPushButton* find_ = new QPushButton("Find the Picture...");
    QScrollArea* scroller_ = new QScrollArea;
    SheetView* sheet_ = new SheetView([this] { paintWithChosenBlock(); });
    QPushButton* edit_ = new QPushButton("Edit the Chosen Tiles...");
    QList<QWidget*> tilesetControls_;
};

/// Whether the designer has placed tiles in the level. Those that dressing placed do not count.
bool isPaintedWithTiles(const Session& session) {
    if (session.palette().tilesets.empty()) {
        return false;
    }
    const ArtLayers artLayers(session.committed());
    NameTable<bool> isTile;
    bool hasTiles = false;
    session.committed().objects.forEach([&](ObjectId, const Object& object) {
        hasTiles = hasTiles || (!artLayers.holds(object) && isTile.get(object.prefab, [&] {
                       return session.palette().tileNamed(object.prefab).has_value();
                   }));
    });
    return hasTiles;
}

} // namespace

void installTilesetsPanel(Shell& shell) {
    auto* panel = new TilesetsPanel(shell);
    shell.addPanel("tilesets", "Tilesets", DockPlace::Library, panel);
    raiseWhenOpened(shell, "tilesets", "palette", isPaintedWithTiles);
    raiseWhenOpened(shell, "palette", "tilesets", [](const Session& session) {
        return !session.committed().objects.isEmpty() && !isPaintedWithTiles(session);
    });
    shell.addCommand({.id = "tileset.add",
                      .text = "Add a Til&esheet...",
                      .menu = "Level/Art",
                      .section = 30,
                      .needsLevel = false,
                      .run = [panel] { panel->chooseSheet(); }});
    shell.addCommand({.id = "tileset.addFolder",
                      .text = "Add a &Folder of Pictures...",
                      .menu = "Level/Art",
                      .section = 30,
                      .needsLevel = false,
                      .run = [panel] { panel->chooseFolder(); }});
}

} // namespace levelweft
