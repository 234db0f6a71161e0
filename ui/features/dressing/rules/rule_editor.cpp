#include "ui/features/dressing/rules/rule_editor.h"

#include "core/base/words.h"
#include "core/edit/dressing/art_origins.h"
#include "ui/features/dressing/dressing_preview.h"
#include "ui/features/dressing/rule_controls.h"
#include "ui/features/dressing/rules/layer_page.h"
#include "ui/features/dressing/rules/pattern_grid.h"
#include "ui/features/dressing/rules/rule_forms.h"
#include "ui/features/dressing/rules/variant_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QKeyEvent>
#include <QListWidget>
#include <QPushButton>
#include <QTabWidget>
#include <QToolButton>

namespace levelweft {
namespace {

class RuleEditor : public QDialog {
public:
    RuleEditor(QWidget* parent, const Palette& project, const RuleSet& start, int number,
               LevelExcerpt excerpt)
        : QDialog(parent), project_(project), set_(start), excerpt_(std::move(excerpt)) {
        setWindowTitle("Rules of " + start.layer);
        layOut();
        start_ = set_;
        connect(list_, &QListWidget::currentRowChanged, this, &RuleEditor::showRule);
        connect(list_, &QListWidget::itemChanged, this, [this](QListWidgetItem* entry) {
            set_.rules[list_->row(entry)].isActive = entry->checkState() == Qt::Checked;
            refreshPreview();
        });
        connect(selector_, &QComboBox::currentTextChanged, this,
                [this](const QString& what) { pattern_->setWhat(what.trimmed()); });
        connect(form_, &ParameterForm::edited, this, [this](const QString& name) {
            changeRule([&](DressingRule& rule) { setRuleValue(rule, name, form_->values()); });
        });
        connect(previewSource_, &QComboBox::currentIndexChanged, this, &RuleEditor::refreshPreview);
        preview_->clicked = [this](QPointF point) { clickPreview(point); };
        previewSource_->setCurrentIndex(excerpt_.level.objects.isEmpty() ? 1 : 0);
        listSelectors();
        listRules(number);
        resize(1280, 700);
    }

    const RuleSet& set() const { return set_; }

    void reject() override {
        if (set_ == start_ || confirm(this, "Discard your changes to these rules?", {}, "Discard")) {
            QDialog::reject();
        }
    }

protected:
    /// Enter ends a number or a name, and must not also end the dialog.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
            QDialog::keyPressEvent(event);
        }
    }

private:
    QLayout* ruleColumn() {
        list_->setAccessibleName("Rules");
        list_->setIconSize({60, 28});
        list_->setFixedWidth(270);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(iconButton("add", "Add a rule", [this] { addRule(false); }));
        ruleControls_ = {iconButton("duplicate", "Duplicate the rule", [this] { addRule(true); }),
                         iconButton("delete", "Delete the rule", [this] { deleteRule(); }),
                         iconButton("layer-up", "Try the rule earlier", [this] { moveRule(-1); }),
                         iconButton("layer-down", "Try the rule later", [this] { moveRule(1); })};
        for (QWidget* button : std::as_const(ruleControls_)) {
            buttons->addWidget(button);
        }
        buttons->addStretch();
        auto* column = new QVBoxLayout;
        column->addLayout(buttons);
        column->addWidget(list_);
        return column;
    }

    QWidget* patternPage() {
        selector_->setAccessibleName("Ask for");
        selector_->setEditable(true);
        selector_->setInsertPolicy(QComboBox::NoInsert);
        selector_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        auto* beside = new QVBoxLayout;
        beside->addWidget(selector_);
        beside->addWidget(
            hintLabel("Click a square where this must be. Right-click where it must not be. The framed "
                      "square is the rule's own cell."));
        beside->addStretch();
        auto* top = new QHBoxLayout;
        top->addWidget(pattern_);
        top->addLayout(beside, 1);
        auto* page = new QWidget;
        auto* column = new QVBoxLayout(page);
        column->addLayout(top);
        column->addWidget(variants_, 1);
        return page;
    }

    void layOut() {
        auto* row = new QHBoxLayout;
        row->addLayout(ruleColumn());
        auto* tabs = new QTabWidget;
        tabs->setAccessibleName("Pages");
        tabs->setDocumentMode(true);
        tabs->setFixedWidth(500);
        form_->setContentsMargins(8, 8, 8, 8);
        QWidget* firstPage = patternPage();
        ruleControls_ += {firstPage, form_};
        tabs->addTab(firstPage, "Pattern and Art");
        tabs->addTab(scrolling(form_), "Settings");
        tabs->addTab(layerPage_, "Layer");
        row->addWidget(tabs);
        previewSource_->setAccessibleName("Preview on");
        previewSource_->addItems({"The part of the level in view: click art to find its rule",
                                  "A sample: click to change its shape"});
        auto* right = new QVBoxLayout;
        right->addWidget(previewSource_);
        right->addWidget(preview_, 1);
        right->addWidget(message_);
        row->addLayout(right, 1);
        (new QVBoxLayout(this))->addLayout(row);
        accept_ = addDialogButtons(*this, "Apply the Rules");
    }

    int current() const { return list_->currentRow(); }
    bool isOnSample() const { return previewSource_->currentIndex() == 1; }

    /// The selector that the sample is made of: the first that a rule requires, else the first that the set
    /// hides.
    QString mainSelector() const {
        for (const DressingRule& rule : set_.rules) {
            if (const auto term = std::ranges::find_if(rule.pattern, &RuleTerm::isWanted);
                term != rule.pattern.end()) {
                return term->what;
            }
        }
        return set_.hides.value(0, selector_->currentText());
    }

    void listSelectors() {
        QString chosen = selector_->count() == 0 ? mainSelector() : selector_->currentText();
        if (const auto counts = prefabCounts(excerpt_.level); chosen.isEmpty() && !counts.empty()) {
            chosen =
                std::ranges::max(counts, {}, [](const auto& entry) { return entry.second; }).first.text();
        }
        selector_->clear();
        selector_->addItems(availableSelectors(project_, set_));
        selector_->setCurrentText(chosen.isEmpty() ? selector_->itemText(0) : chosen);
    }

    void showEntry(int number) {
        const QSignalBlocker quiet(list_);
        const DressingRule& rule = set_.rules[number];
        QListWidgetItem* entry = list_->item(number);
        entry->setText(ruleTitle(set_, number) + (rule.group.isEmpty() ? "" : " (" + rule.group + ')'));
        entry->setIcon(rulePicture(rule, project_, list_->iconSize().height()));
        entry->setCheckState(rule.isActive ? Qt::Checked : Qt::Unchecked);
    }

    void listRules(int chosen) {
        {
            const QSignalBlocker quiet(list_);
            list_->clear();
            for (int number = 0; number < std::ssize(set_.rules); ++number) {
                list_->addItem(QString());
                showEntry(number);
            }
            list_->setCurrentRow(std::min(std::max(chosen, 0), list_->count() - 1));
        }
        layerPage_->followGroups();
        showRule();
    }

    void showRule() {
        const DressingRule rule = current() < 0 ? DressingRule() : set_.rules[current()];
        for (QWidget* control : std::as_const(ruleControls_)) {
            control->setEnabled(current() >= 0);
        }
        pattern_->showPattern(rule.pattern, set_, project_);
        variants_->showVariants(rule.variants);
        form_->setValues(valuesOfRule(rule));
        refreshPreview();
    }

    void changeRule(const std::function<void(DressingRule&)>& change) {
        if (current() < 0) {
            return;
        }
        DressingRule& rule = set_.rules[current()];
        change(rule);
        showEntry(current());
        pattern_->showPattern(rule.pattern, set_, project_);
        form_->setValues(valuesOfRule(rule));
        layerPage_->followGroups();
        refreshPreview();
    }

    /// A new rule goes before the chosen one, where it is tried first.
    void addRule(bool isCopy) {
        DressingRule rule = isCopy ? set_.rules[current()]
                                   : DressingRule{.pattern = {{{}, selector_->currentText().trimmed()}}};
        rule.id = set_.freeRuleId();
        const int place = std::max(current(), 0);
        set_.rules.insert(set_.rules.begin() + place, rule);
        listRules(place);
    }

    void deleteRule() {
        set_.rules.erase(set_.rules.begin() + current());
        listRules(current());
    }

    void moveRule(int step) {
        if (const int place = current() + step; place >= 0 && place < list_->count()) {
            std::swap(set_.rules[current()], set_.rules[place]);
            listRules(place);
        }
    }

    void clickPreview(QPointF point) {
        if (isOnSample()) {
            sample_.toggle(point);
            refreshPreview();
        } else if (const auto found = std::ranges::find_if(
                       origins_, [&](const ArtOrigin& origin) { return origin.cell.contains(point); });
                   found != origins_.end()) {
            list_->setCurrentRow(found->rule);
        }
    }

    /// The set with the chosen rule's group switched on, so that the rule always shows in the preview.
    RuleSet setToPreview() const {
        RuleSet shown = set_;
        for (RuleGroup& group : shown.groups) {
            group =
                current() >= 0 && group.name == set_.rules[current()].group ? RuleGroup{group.name} : group;
        }
        return shown;
    }

    void refreshPreview() {
        problem_ = set_.problem();
        if (problem_.isEmpty()) {
            Palette trial = project_;
            putRuleSet(trial, setToPreview());
            if (isOnSample()) {
                const Name plain = firstPrefabOf({mainSelector()}, set_, project_).name;
                preview_->showDressed(plain.isEmpty() ? Level() : sample_.levelOf(plain), trial,
                                      SampleShape::window());
            } else {
                preview_->showDressed(excerpt_.level, trial, excerpt_.window);
            }
            problem_ = preview_->problem();
            origins_ = originsOn(preview_->level(), trial, set_.layer);
        }
        accept_->setEnabled(problem_.isEmpty());
        markMatches();
    }

    void markMatches() {
        std::vector<Area> cells;
        const Area window = isOnSample() ? SampleShape::window() : excerpt_.window;
        for (const ArtOrigin& origin : origins_) {
            if (origin.rule == current() && window.contains(origin.cell.center())) {
                cells.push_back(origin.cell);
            }
        }
        if (!problem_.isEmpty()) {
            message_->setText(capitalized(problem_) + '.');
        } else if (current() < 0 || set_.rules[current()].variants.empty()) {
            message_->setText(current() < 0 ? "Press + to add the first rule."
                                            : "Choose tiles or a prefab, and add them to the rule.");
        } else {
            message_->setText("This rule takes " + counted(std::ssize(cells), "cell") + " here.");
        }
        preview_->mark(std::move(cells));
    }

    Palette project_;
    RuleSet set_;
    RuleSet start_;
    LevelExcerpt excerpt_;
    SampleShape sample_;
    std::vector<ArtOrigin> origins_;
    QString problem_;

    QListWidget* list_ = new QListWidget;
    QComboBox* selector_ = new QComboBox;
    PatternGrid* pattern_ = new PatternGrid([this](const std::vector<RuleTerm>& pattern) {
        changeRule([&](DressingRule& rule) { rule.pattern = pattern; });
    });
    VariantTable* variants_ = new VariantTable(project_, [this](const VariantTable::Variants& variants) {
        changeRule([&](DressingRule& rule) { rule.variants = variants; });
    });
    ParameterForm* form_ = new ParameterForm(ruleParameters());
    LayerPage* layerPage_ = new LayerPage(set_, [this] {
        listSelectors();
        refreshPreview();
    });
    QComboBox* previewSource_ = new QComboBox;
    DressingPreview* preview_ = new DressingPreview;
    QLabel* message_ = plainLabel();
    QPushButton* accept_ = nullptr;
    QList<QWidget*> ruleControls_;
};

} // namespace

std::optional<RuleSet> askAboutRules(QWidget* parent, const Palette& project, const RuleSet& set, int number,
                                     const LevelExcerpt& excerpt) {
    RuleEditor editor(parent, project, set, number, excerpt);
    return editor.exec() == QDialog::Accepted ? std::optional(editor.set()) : std::nullopt;
}

} // namespace levelweft
