#include "core/base/words.h"
#include "core/edit/tileset_edits.h"
#include "ui/features/tilesets/sheet_view.h"
#include "ui/features/tilesets/tileset_dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QScrollArea>

namespace levelweft {
namespace {

class CuttingDialog : public QDialog {
public:
    static constexpr int sketchAnswer = 2;

    CuttingDialog(QWidget* parent, Tileset whole, bool mayBeSketch)
        : QDialog(parent), whole_(std::move(whole)) {
        setWindowTitle("Add a Tileset");
        auto* scroller = new QScrollArea;
        scroller->setWidget(preview_);
        scroller->setAccessibleName("Preview");
        scroller->setAlignment(Qt::AlignCenter);
        auto* form = new QFormLayout;
        name_->setText(whole_.name);
        name_->setAccessibleName("Name");
        form->addRow("Name", name_);
        const bool isSheet = !whole_.isCollection();
        form->addRow(isSheet ? "Tile width" : "Cell width", width_);
        form->addRow(isSheet ? "Tile height" : "Cell height", height_);
        form->addRow("Margin", margin_);
        form->addRow("Spacing", spacing_);
        form->addRow(keyed_);
        for (QWidget* control : std::initializer_list<QWidget*>{margin_, spacing_, keyed_}) {
            form->setRowVisible(control, isSheet);
        }
        form->addRow(message_);
        auto* row = new QHBoxLayout;
        row->addWidget(scroller, 1);
        row->addLayout(form);
        (new QVBoxLayout(this))->addLayout(row);
        accept_ = addDialogButtons(*this, "Add the Tileset");
        if (mayBeSketch) {
            connect(
                findChild<QDialogButtonBox*>()->addButton("Import as a Sketch", QDialogButtonBox::ResetRole),
                &QPushButton::clicked, this, [this] { done(sketchAnswer); });
        }
        const QSize size =
            isSheet ? whole_.tileSize : whole_.tileSize.boundedTo(whole_.tileSize.transposed());
        width_->setValue(size.width());
        height_->setValue(size.height());
        // The height follows the width for as long as they are equal.
        connect(width_, &QDoubleSpinBox::valueChanged, this,
                [this, before = width_->value()](double now) mutable {
                    if (height_->value() == std::exchange(before, now)) {
                        height_->setValue(now);
                    }
                });
        for (NumberBox* box : {width_, height_, margin_, spacing_}) {
            box->setKeyboardTracking(true);
            connect(box, &QDoubleSpinBox::valueChanged, this, &CuttingDialog::refreshPreview);
        }
        connect(keyed_, &QCheckBox::toggled, this, &CuttingDialog::refreshPreview);
        connect(name_, &QLineEdit::textChanged, this, &CuttingDialog::refreshPreview);
        refreshPreview();
        resize(900, 600);
        preview_->setZoom(preview_->zoomToFit(600));
        width_->setFocus();
        width_->selectAll();
    }

    Result<Tileset> tileset() const {
        Tileset named = whole_;
        named.name = name_->text();
        if (keyed_->isChecked()) {
            named.transparent = 0xff000000 | whole_.pictures.image(whole_.image).pixel(0, 0);
        }
        const auto whole = [](const NumberBox* box) { return qRound(box->value()); };
        return cut(named, {whole(width_), whole(height_)}, whole(margin_), whole(spacing_));
    }

private:
    void refreshPreview() {
        const Result<Tileset> made = tileset();
        accept_->setEnabled(made.has_value());
        preview_->showTileset(made.value_or(whole_));
        message_->setText(made ? counted(made->count(), "tile") + ", from " + made->prefabName(0).text() + '.'
                               : capitalized(made.error().cause) + '.');
    }

    Tileset whole_;
    SheetView* preview_ = new SheetView;
    QLineEdit* name_ = new QLineEdit;
    NumberBox* width_ = new NumberBox("Tile width", 1, longestTileSide, 0);
    NumberBox* height_ = new NumberBox("Tile height", 1, longestTileSide, 0);
    NumberBox* margin_ = new NumberBox("Margin", 0, longestTileSide, 0);
    NumberBox* spacing_ = new NumberBox("Spacing", 0, longestTileSide, 0);
    QCheckBox* keyed_ = new QCheckBox("The top left color is transparent");
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

CuttingAnswer askHowToCut(QWidget* parent, const Tileset& whole, bool mayBeSketch) {
    CuttingDialog dialog(parent, whole, mayBeSketch);
    const int answer = dialog.exec();
    const Result<Tileset> made = dialog.tileset();
    return {answer == QDialog::Accepted && made ? std::optional(*made) : std::nullopt,
            answer == CuttingDialog::sketchAnswer};
}

} // namespace levelweft
