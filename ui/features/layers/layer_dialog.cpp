#include "ui/features/layers/layer_dialog.h"

#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "core/model/palette/palette_json.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QColorDialog>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace levelweft {
namespace {

QString freeLayerName(const LayerList& layers) {
    int number = 1;
    while (layers.names.contains(QString("Layer %1").arg(number))) {
        ++number;
    }
    return QString("Layer %1").arg(number);
}

class LayerDialog : public QDialog {
public:
    LayerDialog(QWidget* parent, const LayerList& layers, const QString& layer)
        : QDialog(parent), others_(layers), look_(layer.isEmpty() ? LayerLook() : layers.looks.value(layer)) {
        others_.names.removeAll(layer);
        setWindowTitle(layer.isEmpty() ? "Add a Layer" : "Edit Layer");
        setMinimumWidth(380);
        name_->setAccessibleName("Layer name");
        name_->setText(layer.isEmpty() ? freeLayerName(layers) : layer);
        name_->selectAll();
        tint_->setAccessibleName("Tint");
        tint_->setPlaceholderText("none");
        tint_->setText(look_.tint == LayerLook().tint ? QString() : QColor(look_.tint).name());

        auto* column = new QVBoxLayout(this);
        column->addLayout(form_);
        addRow("Name", {name_}, "Objects that are not on their prefab's own layer carry it as layer=.");
        addRow("Opacity", {numberBox("Opacity", 0, 1, look_.opacity)}, "From 0, unseen, to 1.");
        addRow("Offset",
               {numberBox("Offset across", -1e6, 1e6, look_.offset.rx()),
                numberBox("Offset up", -1e6, 1e6, look_.offset.ry())},
               "How far it is drawn from where its objects are, across and up the screen, in world units.");
        addRow("Parallax",
               {numberBox("Parallax across", -100, 100, look_.parallax.rx()),
                numberBox("Parallax up", -100, 100, look_.parallax.ry())},
               "How fast it passes the playtest's camera: 1 with the level, 0 not at all.");
        addRow("Tint", {tint_, iconButton("eyedropper", "Choose a tint", [this] { chooseTint(); })},
               "A color, as #rrggbb, that multiplies the layer's own.");
        column->addWidget(message_);
        accept_ = addDialogButtons(*this, layer.isEmpty() ? "Add" : "Apply");
        for (const QLineEdit* line : {name_, tint_}) {
            connect(line, &QLineEdit::textChanged, this, &LayerDialog::validateInput);
        }
        name_->setFocus();
    }

    Result<LayerAnswer> answer() const {
        const QString name = name_->text().trimmed();
        if (const QString problem = problemWithLayerName(others_, name); !problem.isEmpty()) {
            return fail(problem);
        }
        const QString typed = tint_->text().trimmed();
        return colorsOf({typed.isEmpty() ? "white" : typed}).map([&](const std::vector<QRgb>& colors) {
            LayerAnswer made{name, look_};
            // A tint from Tiled may be partly clear, which stays until another color is chosen.
            made.look.tint = QColor(colors.front()) == QColor(look_.tint) ? look_.tint : colors.front();
            return made;
        });
    }

private:
    void addRow(const QString& label, const QList<QWidget*>& controls, const QString& help) {
        auto* row = new QHBoxLayout;
        for (QWidget* control : controls) {
            control->setToolTip(control->toolTip().isEmpty() ? help : control->toolTip());
            row->addWidget(control);
        }
        form_->addRow(label, row);
    }

    /// A number that is left alone keeps all its digits.
    NumberBox* numberBox(const QString& name, double minimum, double maximum, double& number) {
        auto* box = new NumberBox(name, minimum, maximum, 4);
        box->setSingleStep(0.1);
        box->setValue(number);
        connect(box, &QDoubleSpinBox::valueChanged, this, [&number](double value) { number = value; });
        return box;
    }

    void chooseTint() {
        if (const QColor color = QColorDialog::getColor(QColor(look_.tint), this); color.isValid()) {
            tint_->setText(color.name());
        }
    }

    void validateInput() {
        const Result<LayerAnswer> given = answer();
        accept_->setEnabled(given.has_value());
        message_->setText(given ? QString() : capitalized(given.error().cause) + '.');
    }

    LayerList others_;
    LayerLook look_;
    QFormLayout* form_ = new QFormLayout;
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* tint_ = new QLineEdit;
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
};

} // namespace

std::optional<LayerAnswer> askAboutLayer(QWidget* parent, const LayerList& layers, const QString& layer) {
    LayerDialog dialog(parent, layers, layer);
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    const Result<LayerAnswer> answer = dialog.answer();
    return isAccepted && answer ? std::optional(*answer) : std::nullopt;
}

} // namespace levelweft
