#include "core/edit/dressing/art_origins.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/dressing/dressing_settings.h"
#include "core/edit/dressing/overrides.h"
#include "core/edit/transaction.h"
#include "core/generate/edits/ownership.h"
#include "core/model/dressing/shown_palette.h"
#include "ui/features/dressing/dressing_edits.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/features/dressing/rule_tool.h"
#include "ui/shell/panel_following.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace levelweft {
namespace {

/// Lists the project's rule layers with this level's switches and settings, and shows the rule under the
/// pointer.
class DressingPanel : public QWidget {
public:
    explicit DressingPanel(Shell& shell) : shell_(shell), workspace_(shell.workspace()) {
        layers_->setAccessibleName("Layers of art");
        layers_->setHeaderHidden(true);
        layers_->setRootIsDecorated(false);
        layers_->setItemsExpandable(false);
        layers_->setIconSize({52, 24});
        layers_->setMinimumHeight(64);
        pointed_->setAccessibleName("Rule under the pointer");
        layOut();

        connect(layers_, &QTreeWidget::itemChanged, this, &DressingPanel::applyCheckBox);
        connect(layers_, &QTreeWidget::itemDoubleClicked, this,
                [this] { setUpAgain(shell_, chosenLayer()); });
        connect(layers_, &QTreeWidget::currentItemChanged, this, &DressingPanel::enableButtons);
        connect(form_, &ParameterForm::edited, this, &DressingPanel::applySettings);
        connect(&shell.canvasKit(), &CanvasKit::pointed, this, &DressingPanel::showPointed);
        // Queued, because a row must not be deleted while its own click is being handled.
        for (const auto signal : {&Workspace::paletteChanged, &Workspace::historyChanged}) {
            connect(&workspace_, signal, this, &DressingPanel::showLevel, Qt::QueuedConnection);
        }
        connect(&workspace_, &Workspace::currentChanged, this, [this] {
            dragTransaction_.reset();
            pointedPicture_->clear();
            pointed_->clear();
        });
        showLevel();
    }

private:
    void layOut() {
        const auto button = [&](const char* id, const QString& text) {
            QAction* action = shell_.commands().find(id);
            action->setIconText(text);
            return actionButton(action);
        };
        auto* adding = new QHBoxLayout;
        adding->addWidget(button("dressing.sheet", "Sheet"));
        adding->addWidget(button("dressing.kit", "3D Kit"));
        adding->addWidget(button("dressing.rules", "Rules"));
        adding->addStretch();
        auto* editing = new QHBoxLayout;
        for (QToolButton* each : {setUp_, edit_, remove_}) {
            editing->addWidget(each);
        }
        editing->addStretch();
        editing->addWidget(actionButton(shell_.commands().find("tool.rule"), Qt::ToolButtonIconOnly));
        editing->addWidget(button("dressing.plain", "Plain"));
        auto* under = new QHBoxLayout;
        under->addWidget(pointedPicture_);
        under->addWidget(pointed_, 1);
        pointed_->setMinimumHeight(2 * fontMetrics().height());
        dress_ = button("dressing.dress", "Dress This Level");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 6, 6, 6);
        column->setSpacing(4);
        column->addLayout(adding);
        column->addWidget(hint_);
        column->addWidget(layers_, 1);
        column->addLayout(editing);
        column->addWidget(dress_);
        column->addLayout(under);
        column->addWidget(form_);
    }

    QString chosenLayer() const {
        const QTreeWidgetItem* row = layers_->currentItem();
        return row ? (row->parent() ? row->parent() : row)->text(0) : QString();
    }

    const RuleSet* ruleSetOfLayer(const QString& layer) const {
        const auto found = std::ranges::find(sets_, layer, &RuleSet::layer);
        return found == sets_.end() ? nullptr : &*found;
    }

    void enableButtons() {
        const RuleSet* set = ruleSetOfLayer(chosenLayer());
        setUp_->setEnabled(set && !set->setup.isEmpty());
        edit_->setEnabled(set != nullptr);
        remove_->setEnabled(set != nullptr);
    }

    void showLevel() {
        const Session* session = workspace_.current();
        const std::optional<LevelDressing> dressing =
            session ? dressingOf(session->committed()) : std::nullopt;
        if (listed_ && listed_->first == workspace_.palette() && listed_->second == dressing) {
            return;
        }
        listed_ = {workspace_.palette(), dressing};
        sets_ = ruleSetsOf(workspace_.palette()).value_or(RuleSets());
        listLayers(dressing);
        hint_->setVisible(sets_.empty());
        dress_->setVisible(!sets_.empty() && !dressing);
        form_->setVisible(dressing.has_value());
        if (dressing) {
            form_->setValues(Values(
                QJsonObject{{"seed", dressing->seed},
                            {"tile-size", dressing->tileSize},
                            {"at", QString("%1,%2").arg(dressing->corner.u).arg(dressing->corner.v)}}));
        }
        enableButtons();
    }

    void listLayers(const std::optional<LevelDressing>& dressing) {
        const QSignalBlocker quiet(layers_);
        const QString chosen = chosenLayer();
        layers_->clear();
        for (const RuleSet& set : sets_) {
            const LayerDressing own = dressing.value_or(LevelDressing()).layers.value(set.layer);
            auto* row = new QTreeWidgetItem(layers_, {set.layer});
            if (!set.rules.empty()) {
                row->setIcon(
                    0, rulePicture(set.rules.front(), workspace_.palette(), layers_->iconSize().height()));
            }
            if (dressing) {
                row->setCheckState(0, own.isOff ? Qt::Unchecked : Qt::Checked);
            }
            for (const RuleGroup& group : set.groups) {
                if (dressing && group.isOptional) {
                    (new QTreeWidgetItem(row, {group.name}))
                        ->setCheckState(0, own.groups.contains(group.name) ? Qt::Checked : Qt::Unchecked);
                }
            }
            if (set.layer == chosen || !layers_->currentItem()) {
                layers_->setCurrentItem(row);
            }
        }
        layers_->expandAll();
    }

    void applyCheckBox(const QTreeWidgetItem* row) {
        const bool isOn = row->checkState(0) == Qt::Checked;
        const QString name = row->text(0);
        changeDressing(shell_, (isOn ? "Switch on " : "Switch off ") + name, [&](LevelDressing& dressing) {
            LayerDressing& layer = dressing.layers[row->parent() ? row->parent()->text(0) : name];
            if (row->parent()) {
                layer.groups.removeAll(name);
                layer.groups += isOn ? QStringList(name) : QStringList();
            } else {
                layer.isOff = !isOn;
            }
        });
    }

    void applySettings() {
        Session& session = shell_.session();
        if (!dragTransaction_ || !dragTransaction_->isOpen()) {
            dragTransaction_ = std::make_unique<Transaction>(session, "Change the dressing");
        }
        dragTransaction_->level =
            withDressingSettings(dragTransaction_->start(), form_->values(), session.palette())
                .value_or(dragTransaction_->start());
        if (form_->isDragging()) {
            dragTransaction_->preview();
        } else {
            std::exchange(dragTransaction_, {})->commit();
        }
    }

    void showPointed(const Pointer& pointer) {
        const Session* session = workspace_.current();
        if (!isVisible() || !session) {
            return;
        }
        const std::optional<PointedArt> art = pointedArt(*session, pointer.point);
        const RuleSet* set = art ? ruleSetOfLayer(art->layer) : nullptr;
        const bool hasRule = set && art->origin && art->origin->rule < std::ssize(set->rules);
        pointedPicture_->setPixmap(
            hasRule ? rulePicture(set->rules[art->origin->rule], session->palette(), 28) : QPixmap());
        pointed_->setText(art ? describe(*art, sets_) : QString());
    }

    Shell& shell_;
    Workspace& workspace_;
    RuleSets sets_;
    std::optional<std::pair<Palette, std::optional<LevelDressing>>> listed_;
    std::unique_ptr<Transaction> dragTransaction_;
    QLabel* hint_ =
        hintLabel("Drop a tilesheet on a prefab in the Palette panel, or choose above. Rules then turn the "
                  "plain objects into your art as you work.");
    QTreeWidget* layers_ = new QTreeWidget;
    QToolButton* setUp_ =
        iconButton("wand", "Set up the sheet or kit again", [this] { setUpAgain(shell_, chosenLayer()); });
    QToolButton* edit_ = iconButton("edit", "Edit the rules", [this] { editRules(shell_, chosenLayer()); });
    QToolButton* remove_ =
        iconButton("delete", "Remove the rules", [this] { removeRuleLayer(shell_, chosenLayer()); });
    QToolButton* dress_ = nullptr;
    ParameterForm* form_ = new ParameterForm(dressingParameters());
    QLabel* pointedPicture_ = new QLabel;
    QLabel* pointed_ = plainLabel();
};

bool showsPlainObjects(const Session& session) {
    const QStringList layers = dressingOf(session.level()).value_or(LevelDressing()).layers.keys();
    return !layers.isEmpty() && std::ranges::none_of(layers, [&](const QString& layer) {
        return session.layers().value(layer).visible;
    });
}

void addPlainToggle(Shell& shell) {
    QAction* plain =
        shell.addCommand({.id = "dressing.plain",
                          .text = "&Plain Objects",
                          .menu = "View",
                          .section = 20,
                          .icon = "grid",
                          .keys = {"F4"},
                          .checkable = true,
                          .enabledWhen = [&shell] { return isDressed(shell.session().level()); },
                          .run =
                              [&shell] {
                                  Session& session = shell.session();
                                  session.setLayers(withArtShown(session.layers(), session.level(),
                                                                 showsPlainObjects(session)));
                              }});
    QObject::connect(&shell.workspace(), &Workspace::layersChanged, plain, [&shell, plain] {
        plain->setChecked(shell.workspace().current() && showsPlainObjects(shell.session()));
    });
}

void addDressingCommands(Shell& shell) {
    const auto add = [&shell](const char* id, const char* text, const char* icon, int section,
                              const std::function<bool()>& enabledWhen, const std::function<void()>& run) {
        shell.addCommand({.id = id,
                          .text = text,
                          .menu = "Level/Dressing",
                          .section = section,
                          .icon = icon,
                          .enabledWhen = enabledWhen,
                          .run = run});
    };
    const auto hasDressing = [&shell] { return isDressed(shell.session().level()); };
    add("dressing.sheet", "Dress in a &Sheet...", "dressing", 30, {}, [&shell] {
        const Name prefab = shell.workspace().brush().prefab();
        const bool isPlain =
            !shell.session().palette().tileNamed(prefab) && !isPiece(shell.session().prefab(prefab).role);
        dressInSheet(shell, isPlain ? prefab : Name());
    });
    add("dressing.kit", "Dress in a 3D &Kit...", "cube", 30, {}, [&shell] { dressInKit(shell); });
    add("dressing.rules", "New &Rules...", "add", 30, {}, [&shell] { addRuleLayer(shell); });
    add(
        "dressing.dress", "&Dress This Level", "dressing", 31,
        [&shell] { return hasRuleSets(shell.session().palette()); }, [&shell] { dressLevel(shell); });
    add("dressing.release", "&Hand All Overrides Back to the Rules", "unpin", 31, hasDressing,
        [&shell] { shell.session().edit("Hand the overrides back", releaseAllOverrides); });
    add("dressing.remove", "Take the Dressing &Out", "delete", 31, hasDressing,
        [&shell] { shell.session().edit("Take the dressing out", undress); });
}

} // namespace

void installDressingPanel(Shell& shell) {
    addDressingCommands(shell);
    addPlainToggle(shell);
    addRuleTool(shell);
    QDockWidget* dock =
        shell.addPanel("dressing", "Dressing", DockPlace::Workflow, scrolling(new DressingPanel(shell)));
    showWhenUsed(shell, *dock, [](const Session& session) { return isDressed(session.committed()); });
}

} // namespace levelweft
