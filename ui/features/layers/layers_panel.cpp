#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "core/edit/transaction.h"
#include "ui/features/layers/layer_commands.h"
#include "ui/shell/panel_following.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QAction>
#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QRadioButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSlider>
#include <QStatusBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace levelweft {
namespace {

/// A radio button with a layer's name, which makes that layer current. A long name is cut short, and does not
/// widen the panel.
class LayerChoice : public QRadioButton {
public:
    LayerChoice(const QString& name, QAction* editing)
        : QRadioButton(withoutMnemonic(name)), editing_(editing) {
        setAccessibleName("Paint on " + name);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    bool hitButton(const QPoint& place) const override { return rect().contains(place); }
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {
        QMetaObject::invokeMethod(editing_, &QAction::trigger, Qt::QueuedConnection);
    }

private:
    QAction* editing_;
};

/// A row for each layer, from the top down: shown, locked, current, and opacity.
class LayersPanel : public QWidget {
public:
    explicit LayersPanel(Shell& shell) : shell_(shell), workspace_(shell.workspace()) {
        auto* buttons = new QHBoxLayout;
        buttons->setSpacing(0);
        for (QAction* action : addLayerCommands(shell)) {
            QToolButton* button = actionButton(action, Qt::ToolButtonIconOnly);
            button->setAutoRaise(true);
            buttons->addWidget(button);
        }
        // The Automatic choice is outside the list, so that it never scrolls out of sight.
        automatic_ = makeChoice({}, "Automatic");
        automatic_->setToolTip("Each prefab is painted on its own layer");
        buttons->addSpacing(6);
        buttons->addWidget(automatic_, 1);
        auto* list = new QWidget;
        list_ = new QVBoxLayout(list);
        list_->setContentsMargins(2, 0, 2, 0);
        scroller_ = qobject_cast<QScrollArea*>(scrolling(list));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 2, 4, 2);
        column->setSpacing(2);
        column->addLayout(buttons);
        column->addWidget(scroller_);
        connect(&workspace_, &Workspace::layersChanged, this, &LayersPanel::showLayers);
        connect(&workspace_, &Workspace::paletteChanged, this, &LayersPanel::showLayers);
    }

private:
    struct Row {
        QString layer;
        QToolButton* shown = nullptr;
        QToolButton* locked = nullptr;
        LayerChoice* choice = nullptr;
        QSlider* opacity = nullptr;
    };

    void showLayers() {
        const Session* session = workspace_.current();
        if (!session) {
            return;
        }
        if (const QStringList& names = session->layerList().names; !grid_ || names != listed_) {
            rebuild(names);
        }
        const QScopedValueRollback quiet(isUpdatingControls_, true);
        automatic_->setChecked(session->currentLayer().isEmpty());
        for (const Row& row : rows_) {
            const LayerState state = session->layers().value(row.layer);
            row.shown->setChecked(state.visible);
            row.locked->setChecked(state.locked);
            row.opacity->setValue(qRound(session->layerList().looks.value(row.layer).opacity * 100));
            const QStringList prefabs = prefabsOn({}, session->palette(), row.layer);
            row.choice->setToolTip(
                plainTip(row.layer + (prefabs.isEmpty() ? "" : ": the own layer of " + listed(prefabs, 8))));
            if (row.layer == session->currentLayer().text() && !row.choice->isChecked()) {
                row.choice->setChecked(true);
                QMetaObject::invokeMethod(
                    row.choice, [this, choice = row.choice] { scroller_->ensureWidgetVisible(choice, 0, 8); },
                    Qt::QueuedConnection);
            }
        }
    }

    void rebuild(const QStringList& names) {
        listed_ = names;
        rows_.clear();
        if (grid_) {
            // The old rows are deleted later, since one of their controls may be what changed the layers.
            grid_->parentWidget()->hide();
            grid_->parentWidget()->deleteLater();
        }
        grid_ = new QGridLayout(new QWidget);
        grid_->setContentsMargins({});
        grid_->setHorizontalSpacing(2);
        grid_->setVerticalSpacing(0);

        for (int row = 0; row < names.size(); ++row) {
            const QString& layer = names[names.size() - 1 - row];
            rows_.push_back({layer, addToggle(row, 0, layer, &LayerState::visible),
                             addToggle(row, 1, layer, &LayerState::locked), makeChoice(layer, layer),
                             addOpacity(row, layer)});
            grid_->addWidget(rows_.back().choice, row, 2);
        }
        grid_->setRowStretch(grid_->rowCount(), 1);
        grid_->setColumnStretch(2, 2);
        grid_->setColumnStretch(3, 1);
        list_->addWidget(grid_->parentWidget());
        grid_->parentWidget()->show();
    }

    QToolButton* addToggle(int row, int column, const QString& layer, bool LayerState::* member) {
        const bool shows = member == &LayerState::visible;
        const QString text = (shows ? "Show " : "Lock ") + layer;
        QToolButton* button = iconButton(shows ? "watch" : "lock", text, [] {});
        button->setToolTip(plainTip(text));
        button->setCheckable(true);
        button->setIconSize({13, 13});
        connect(button, &QToolButton::clicked, this, [this, layer, member](bool on) {
            LayerStates states = shell_.session().layers();
            states[layer].*member = on;
            shell_.session().setLayers(states);
        });
        grid_->addWidget(button, row, column);
        return button;
    }

    LayerChoice* makeChoice(const QString& layer, const QString& text) {
        auto* choice = new LayerChoice(text, shell_.commands().find("layer.edit"));
        connect(choice, &QRadioButton::toggled, this, [this, layer](bool on) {
            if (on && !isUpdatingControls_) {
                shell_.session().setCurrentLayer(Name(layer));
            }
        });
        choices_.addButton(choice);
        return choice;
    }

    QSlider* addOpacity(int row, const QString& layer) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setAccessibleName("Opacity of " + layer);
        slider->setToolTip("Opacity");
        slider->setRange(0, 100);
        ignoreWheelWithoutFocus(*slider);
        connect(slider, &QSlider::valueChanged, this, [this, layer, slider](int percent) {
            if (!isUpdatingControls_) {
                fade(layer, percent / 100.0);
                if (!slider->isSliderDown()) {
                    endFade();
                }
            }
        });
        connect(slider, &QSlider::sliderReleased, this, &LayersPanel::endFade);
        grid_->addWidget(slider, row, 3);
        return slider;
    }

    /// Previews a layer's opacity. `endFade` commits the whole drag as one undo step.
    void fade(const QString& layer, double opacity) {
        Session& session = shell_.session();
        if (!fading_ || !fading_->isOpen()) {
            fading_ = std::make_unique<Transaction>(session, "Fade layer " + layer);
        }
        LayerLook look = session.layerList().looks.value(layer);
        look.opacity = opacity;
        setLayerLook(fading_->level, session.palette(), layer, look);
        fading_->preview();
    }

    void endFade() {
        if (fading_) {
            std::exchange(fading_, {})->commit();
        }
    }

    Shell& shell_;
    Workspace& workspace_;
    QScrollArea* scroller_ = nullptr;
    QVBoxLayout* list_ = nullptr;
    QGridLayout* grid_ = nullptr;
    LayerChoice* automatic_ = nullptr;
    QButtonGroup choices_;
    QStringList listed_;
    std::vector<Row> rows_;
    std::unique_ptr<Transaction> fading_;
    /// The controls are being brought in step with the level, and so must not change it.
    bool isUpdatingControls_ = false;
};

/// The panel may be out of sight, so the status bar says when painting goes to a chosen layer.
void addCurrentLayerLabel(Shell& shell) {
    QLabel* label = plainLabel();
    label->setObjectName("currentLayer");
    label->setWordWrap(false);
    shell.statusBar()->addPermanentWidget(label);
    label->hide();
    QObject::connect(&shell.workspace(), &Workspace::layersChanged, label, [label, &shell] {
        const Session* session = shell.workspace().current();
        const QString layer = session ? session->currentLayer().text() : QString();
        label->setText("Layer: " + label->fontMetrics().elidedText(layer, Qt::ElideRight, 160));
        label->setVisible(!layer.isEmpty());
    });
}

} // namespace

void installLayersPanel(Shell& shell) {
    shell.addPanel("layers", "Layers", DockPlace::Overview, new LayersPanel(shell));
    raiseWhenOpened(shell, "layers", "problems", [](const Session& session) {
        return !ownLayersOf(session.committed()).value_or(LayerList()).names.isEmpty();
    });
    addCurrentLayerLabel(shell);
}

} // namespace levelweft
