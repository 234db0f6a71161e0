#include "core/base/words.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QGridLayout>
#include <QSlider>

namespace levelweft {
namespace {

/// A row for each layer, from the top down: shown, locked, and opacity.
class LayersPanel : public QWidget {
public:
    explicit LayersPanel(Workspace& workspace) : workspace_(workspace) {
        (new QVBoxLayout(this))->setContentsMargins(6, 4, 6, 4);
        connect(&workspace, &Workspace::paletteChanged, this, &LayersPanel::rebuild);
    }

private:
    void rebuild() {
        delete rows_;
        rows_ = new QWidget;
        layout()->addWidget(rows_);
        auto* grid = new QGridLayout(rows_);
        grid->setContentsMargins({});
        grid->setSpacing(2);
        QStringList layers = workspace_.palette().layers + Palette::builtIn().layers;
        layers.removeDuplicates();
        for (int row = 0; row < layers.size() && workspace_.current(); ++row) {
            addRow(*grid, row, layers[layers.size() - 1 - row]);
        }
        grid->setRowStretch(grid->rowCount(), 1);
        grid->setColumnStretch(3, 1);
    }

    void addRow(QGridLayout& grid, int row, const QString& layer) {
        const LayerState state = workspace_.current()->layers().value(layer);
        const auto change = [this, layer](auto LayerState::* member, auto value) {
            LayerStates states = workspace_.current()->layers();
            states[layer].*member = value;
            workspace_.current()->setLayers(states);
        };
        const auto addToggle = [&](int column, const QString& iconName, const QString& verb,
                                   bool LayerState::* member) {
            QToolButton* button = iconButton(iconName, verb + ' ' + layer, [] {});
            button->setToolTip(plainTip(verb + ' ' + layer));
            button->setCheckable(true);
            button->setChecked(state.*member);
            connect(button, &QToolButton::toggled, this, [change, member](bool on) { change(member, on); });
            grid.addWidget(button, row, column);
        };
        addToggle(0, "watch", "Show", &LayerState::visible);
        addToggle(1, "lock", "Lock", &LayerState::locked);
        QLabel* name = plainLabel(layer);
        name->setMargin(3);
        QStringList prefabs;
        for (const Prefab& prefab : workspace_.palette().prefabs) {
            if (prefab.layer == layer) {
                prefabs += prefab.name.text();
            }
        }
        name->setToolTip(plainTip(prefabs.isEmpty() ? "No prefab is on this layer."
                                                    : "Holds " + listed(prefabs, 8) + '.'));
        grid.addWidget(name, row, 2);
        auto* opacity = new QSlider(Qt::Horizontal);
        opacity->setAccessibleName("Opacity of " + layer);
        opacity->setToolTip("Opacity");
        opacity->setRange(10, 100);
        opacity->setValue(qRound(state.opacity * 100));
        ignoreWheelWithoutFocus(*opacity);
        connect(opacity, &QSlider::valueChanged, this,
                [change](int percent) { change(&LayerState::opacity, percent / 100.0); });
        grid.addWidget(opacity, row, 3);
    }

    Workspace& workspace_;
    QWidget* rows_ = nullptr;
};

} // namespace

void installLayersPanel(Shell& shell) {
    shell.addPanel("layers", "Layers", DockPlace::Overview,
                                      scrolling(new LayersPanel(shell.workspace())));
}

} // namespace levelweft
