#include "ui/features/dressing/setup/sheet_dialog.h"

#include "core/base/words.h"
#include "core/edit/tileset_edits.h"
#include "ui/features/dressing/dressing_preview.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/features/dressing/setup/template_view.h"
#include "ui/features/tilesets/sheet_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace levelweft {
namespace {

class SheetDialog : public QDialog {
public:
    SheetDialog(QWidget* parent, const Palette& project, const SheetSetup& start, bool isCut)
        : QDialog(parent), project_(project), setup_(start),
          prefabs_(selectorListEdit("Dresses", project, start.prefabs)) {
        setWindowTitle("Dress in a Sheet");
        if (!setup_.layout && setup_.tiles.isEmpty()) {
            guess(isCut);
        }
        for (const SheetLayout& known : sheetLayouts()) {
            layouts_->addItem(known.label);
        }
        layouts_->addItems({"Template: sides and corners", "Template: sides", "Template: corners"});
        layouts_->setAccessibleName("Layout");
        layouts_->setCurrentIndex(
            static_cast<int>(setup_.layout ? setup_.layout - sheetLayouts().data()
                                           : std::ssize(sheetLayouts()) + static_cast<int>(setup_.joining)));
        size_->setValue(setup_.sheet.tileSize.width());
        margin_->setValue(setup_.sheet.margin);
        spacing_->setValue(setup_.sheet.spacing);
        template_->showTiles(setup_.sheet, setup_.joining, setup_.tiles);
        layOut(isCut);

        connect(prefabs_, &QLineEdit::textChanged, this, &SheetDialog::refreshPreview);
        connect(layouts_, &QComboBox::currentIndexChanged, this, &SheetDialog::chooseLayout);
        for (NumberBox* box : {size_, margin_, spacing_}) {
            connect(box, &QDoubleSpinBox::valueChanged, this, &SheetDialog::cutAgain);
        }
        preview_->clicked = [this](QPointF point) {
            sample_.toggle(point);
            refreshPreview();
        };
        refreshPreview();
        resize(1120, 660);
        sheet_->setZoom(std::max(sheet_->zoomToFit(500), 0.5));
    }

    const SheetSetup& setup() const { return setup_; }

private:
    void guess(bool isCut) {
        const std::optional<LayoutGuess> found = guessLayout(setup_.sheet, isCut);
        if (found) {
            setup_ = {setup_.prefabs, found->sheet, found->layout, found->corner};
        }
        recognized_ = setup_.layout;
    }

    void layOut(bool isCut) {
        auto* cutting = new QHBoxLayout;
        for (NumberBox* box : {size_, margin_, spacing_}) {
            if (box != size_) {
                cutting->addWidget(new QLabel(box->accessibleName()));
            }
            cutting->addWidget(box, 1);
            box->setEnabled(!isCut);
        }
        auto* form = new QFormLayout;
        form->addRow("Dresses", prefabs_);
        form->addRow("Tile size", cutting);
        form->addRow("Layout", layouts_);
        auto* scroller = new QScrollArea;
        scroller->setWidget(sheet_);
        scroller->setFocusPolicy(Qt::NoFocus);
        auto* left = new QVBoxLayout;
        left->addLayout(form);
        left->addWidget(hint_);
        left->addWidget(scroller, 1);
        auto* right = new QVBoxLayout;
        right->addWidget(template_, 2);
        right->addWidget(preview_, 3);
        right->addWidget(message_);
        auto* row = new QHBoxLayout;
        row->addLayout(left, 1);
        row->addLayout(right, 1);
        (new QVBoxLayout(this))->addLayout(row);
        accept_ = addDialogButtons(*this, "Dress the Level");
        // Enter ends a number, and must not also end the dialog.
        accept_->setDefault(false);
        accept_->setAutoDefault(false);
    }

    void chooseLayout(int index) {
        const auto count = static_cast<int>(sheetLayouts().size());
        const Joining joining =
            index < count ? sheetLayouts()[index].joining : static_cast<Joining>(index - count);
        // A template begins as the layout that was recognized, to be amended.
        if (setup_.layout && setup_.layout == recognized_ && !setup_.layout->usesQuarters) {
            setup_.tiles = tilesOfLayout(setup_);
            setup_.joining = setup_.layout->joining;
        }
        setup_.layout = index < count ? &sheetLayouts()[index] : nullptr;
        if (!setup_.layout && std::exchange(setup_.joining, joining) != joining) {
            setup_.tiles.clear();
        }
        template_->showTiles(setup_.sheet, setup_.joining, setup_.tiles);
        refreshPreview();
    }

    void cutAgain() {
        const int side = qRound(size_->value());
        setup_.sheet.tileSize = {side, side};
        setup_.sheet.margin = qRound(margin_->value());
        setup_.sheet.spacing = qRound(spacing_->value());
        setup_.tiles.clear();
        setup_.corner = {};
        sheet_->clearBlock();
        template_->showTiles(setup_.sheet, setup_.joining, {});
        refreshPreview();
    }

    void applyChosenBlock() {
        if (setup_.layout) {
            setup_.corner = sheet_->block().topLeft();
            refreshPreview();
        } else if (!sheet_->chosenTiles().isEmpty()) {
            template_->take(sheet_->chosenTiles(), sheet_->block().size());
        }
    }

    void refreshPreview() {
        setup_.prefabs = parseSelectorList(prefabs_->text());
        template_->setVisible(!setup_.layout);
        hint_->setText(
            setup_.layout
                ? QString(setup_.layout == recognized_ ? "This layout was recognized. " : "") +
                      "If the sheet has several blocks, click the top left tile of the one to use."
                : "Click the tile for the marked place of the template. Drag across 3 x 3 tiles for a whole "
                  "patch, or across others for variants. Places that stay empty borrow a tile.");
        sheet_->showTileset(setup_.sheet);
        Palette trial = project_;
        for (const QString& layer : dressingLayersOf(trial)) {
            removeRuleSet(trial, layer);
        }
        const Result<> added = addSheetRules(trial, setup_, artLayerFor(setup_.prefabs));
        const Name plain = firstPrefabOf(setup_.prefabs, {}, project_).name;
        preview_->showDressed(plain.isEmpty() ? Level() : sample_.levelOf(plain), trial,
                              SampleShape::window());
        message_->setText(added ? "Click the sample to try other shapes."
                                : capitalized(added.error().cause) + '.');
        accept_->setEnabled(added.has_value());
    }

    Palette project_;
    SheetSetup setup_;
    const SheetLayout* recognized_ = nullptr;
    SampleShape sample_;
    QLineEdit* prefabs_;
    NumberBox* size_ = new NumberBox("Tile size", 1, longestTileSide, 0);
    NumberBox* margin_ = new NumberBox("Margin", 0, longestTileSide, 0);
    NumberBox* spacing_ = new NumberBox("Spacing", 0, longestTileSide, 0);
    QComboBox* layouts_ = new QComboBox;
    QLabel* hint_ = hintLabel();
    SheetView* sheet_ = new SheetView([this] { applyChosenBlock(); });
    TemplateView* template_ = new TemplateView([this](const QMap<int, QList<int>>& tiles) {
        setup_.tiles = tiles;
        refreshPreview();
    });
    DressingPreview* preview_ = new DressingPreview;
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

std::optional<SheetSetup> askAboutSheet(QWidget* parent, const Palette& project, const SheetSetup& setup,
                                        bool isCut) {
    SheetDialog dialog(parent, project, setup, isCut);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.setup()) : std::nullopt;
}

} // namespace levelweft
