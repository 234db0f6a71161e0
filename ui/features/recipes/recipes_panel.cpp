#include "ui/features/recipes/recipes_panel.h"

#include "core/base/words.h"
#include "core/generate/stack_edits.h"
#include "ui/shell/panel_following.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QListWidget>
#include <QMenu>
#include <QScopedValueRollback>

namespace levelweft {
namespace {

constexpr int nameRole = Qt::UserRole;
constexpr int mostRowsShown = 6;

} // namespace

RecipesPanel::RecipesPanel(Shell& shell)
    : shell_(shell), list_(new QListWidget), message_(plainLabel()), addMenu_(new QMenu(this)),
      emptyState_(new QWidget), pagesColumn_(new QVBoxLayout) {
    list_->setObjectName("recipes.list");
    list_->setAccessibleName("Recipes");
    list_->setToolTip(
        "A recipe lies over those below it. Untick one to take it out for now; double-click to rename it.");
    list_->setEditTriggers(QListWidget::DoubleClicked | QListWidget::EditKeyPressed);
    message_->setObjectName("recipes.message");
    message_->setMargin(4);
    message_->hide();
    auto* starters = new QVBoxLayout(emptyState_);
    starters->setContentsMargins({});
    starters->addWidget(
        hintLabel("A recipe makes part of a level, and makes it again round your edits. A level can "
                  "have several, such as a city on a terrain."));
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    addCommands(*buttons);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addLayout(buttons);
    column->addWidget(list_);
    column->addWidget(message_);
    column->addWidget(emptyState_);
    column->addLayout(pagesColumn_);
    column->addStretch();

    connect(&shell.workspace(), &Workspace::currentChanged, this, [this] { chosenName_.clear(); });
    connect(&shell.workspace(), &Workspace::historyChanged, this, [this] {
        showMessage({}, false);
        showStack();
    });
    connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item && !isUpdatingControls_) {
            chosenName_ = item->data(nameRole).toString();
            showChosen();
        }
    });
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        if (!isUpdatingControls_) {
            applyItemEdit(*item);
        }
    });
    connect(&runner_, &RecipeRunner::shown, this, [this](const QStringList& notes) {
        if (const QString added = std::exchange(addedName_, {}); !added.isEmpty() && chosen()) {
            choose(added);
            const QRect site = ownGridOf(*chosen()).site();
            const Area visible = shell_.canvas().visibleArea();
            const Area area = areaOf(site, chosen()->grid);
            if (!chosen()->isAdded || !visible.contains({area.left, area.bottom}) ||
                !visible.contains({area.right, area.top})) {
                shell_.canvas().fit();
            }
        }
        showMessage(notes.join('\n'), false);
    });
    connect(&runner_, &RecipeRunner::failed, this, [this](const Error& error) {
        addedName_.clear();
        showStack();
        showMessage(error.isCancellation ? QString() : capitalized(error.text()) + '.', true);
    });
    showStack();
}

void RecipesPanel::addCommands(QLayout& buttons) {
    auto* adding = new QToolButton;
    adding->setObjectName("recipes.add");
    adding->setText("Add");
    adding->setIcon(icon("add"));
    adding->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    adding->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    adding->setPopupMode(QToolButton::InstantPopup);
    adding->setMenu(addMenu_);
    buttons.addWidget(adding);
    buttons.addWidget(actionButton(shell_.commands().find("tool.moveRecipe"), Qt::ToolButtonIconOnly));
    const auto addCommand = [&](const char* id, const char* text, const char* iconName,
                                std::function<void()> act) {
        QAction* action = shell_.addCommand({.id = id,
                                             .text = text,
                                             .menu = "Generate/Recipe",
                                             .section = 80,
                                             .icon = iconName,
                                             .enabledWhen = [this] { return chosen() != nullptr; },
                                             .run = std::move(act)});
        buttons.addWidget(actionButton(action, Qt::ToolButtonIconOnly));
    };
    addCommand("recipe.up", "Move Recipe &Up", "layer-up", [this] { reorder(1); });
    addCommand("recipe.down", "Move Recipe Do&wn", "layer-down", [this] { reorder(-1); });
    addCommand("recipe.detach", "&Detach into Plain Objects", "detach", [this] {
        const QString name = chosen()->name;
        shell_.session().edit("Detach " + name, [&](Level& level) { detachRecipe(level, name); });
    });
    addCommand("recipe.remove", "&Remove Recipe and Its Objects", "delete", [this] {
        const QString name = chosen()->name;
        run("Remove " + name, [name](const Level& level, const Palette& prefabs, const Progress& progress) {
            return removeRecipe(level, name, prefabs, progress);
        });
    });
}

void RecipesPanel::addPage(const QString& kind, QWidget* page) {
    pages_[kind] = page;
    pagesColumn_->addWidget(page);
    page->hide();
}

void RecipesPanel::addStarter(const QString& caption, ActionSpec spec) {
    spec.menu = "Generate/Add";
    spec.section = 1;
    QAction* action = shell_.addCommand(std::move(spec));
    action->setIconText(caption);
    addMenu_->addAction(action);
    QToolButton* button = actionButton(action);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    emptyState_->layout()->addWidget(button);
}

const RecipeState* RecipesPanel::chosen(const QString& kind) const {
    const Session* session = shell_.workspace().current();
    if (!session || session->committed().recipes.empty()) {
        return nullptr;
    }
    const Recipes& recipes = session->committed().recipes;
    const RecipeState* named = recipeNamed(recipes, chosenName_);
    const RecipeState* state = named ? named : recipes.back().get();
    return kind.isEmpty() || state->kind == kind ? state : recipeOfKind(recipes, kind);
}

void RecipesPanel::choose(const QString& name) {
    chosenName_ = name;
    showStack();
}

void RecipesPanel::present() {
    shell_.showPanel("recipes");
}

void RecipesPanel::add(RecipeRequest request, bool isPlaced) {
    const Level& level = shell_.session().committed();
    const Recipe& recipe = *findRecipe(request.kind);
    request.name = addedName_ =
        freeRecipeName(level.recipes, request.name.isEmpty() ? request.kind : request.name);
    if (!isPlaced && !level.objects.isEmpty()) {
        const Values values = request.values.completed(recipe.parameters).value_or(Values(recipe.parameters));
        const QPoint middle =
            recipe.ownGrid({.values = values, .grid = level.grid, .place = request.place}).site().center();
        request.place.at =
            level.grid.cellAt(shell_.canvas().visibleArea().center()) - Cell{middle.x(), middle.y()};
    }
    present();
    runner_.run(shell_.session(), "Add " + request.name, request);
}

void RecipesPanel::run(const QString& stepName, const Regeneration& change) {
    addedName_.clear();
    runner_.run(shell_.session(), stepName, change);
}

void RecipesPanel::showStack() {
    const QScopedValueRollback showing(isUpdatingControls_, true);
    const Session* session = shell_.workspace().current();
    const Recipes recipes = session ? session->committed().recipes : Recipes();
    // The items are reused, since this may be called while one of them is being edited.
    while (list_->count() > std::ssize(recipes)) {
        delete list_->takeItem(list_->count() - 1);
    }
    for (int row = 0; row < std::ssize(recipes); ++row) {
        const RecipeState& state = *recipes[recipes.size() - 1 - row];
        QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable |
                       Qt::ItemIsUserCheckable);
        item->setText(state.name);
        item->setData(nameRole, state.name);
        item->setIcon(icon(state.kind));
        item->setCheckState(state.isHidden ? Qt::Unchecked : Qt::Checked);
        if (&state == chosen()) {
            list_->setCurrentItem(item);
        }
    }
    list_->setVisible(!recipes.empty());
    list_->setFixedHeight(std::max(list_->sizeHintForRow(0), 0) * std::min(list_->count(), mostRowsShown) +
                          2 * list_->frameWidth());
    emptyState_->setVisible(recipes.empty());
    showChosen();
}

void RecipesPanel::showChosen() {
    for (const auto& [kind, page] : pages_) {
        page->setVisible(chosen() && chosen()->kind == kind);
    }
    emit chosenChanged();
    emit shell_.canvasKit().overlaysChanged();
}

void RecipesPanel::applyItemEdit(const QListWidgetItem& item) {
    const QString name = item.data(nameRole).toString();
    const RecipeState* state = recipeNamed(shell_.session().committed().recipes, name);
    if (const bool hides = item.checkState() == Qt::Unchecked; state && hides != state->isHidden) {
        RecipeRequest request = RecipeRequest::from(*state);
        request.isHidden = hides;
        request.keepsPlan = true;
        runner_.run(shell_.session(), (hides ? "Hide " : "Show ") + name, request);
        return;
    }
    const QString wanted = item.text().trimmed();
    Level renamed = shell_.session().committed();
    const Result<> allowed = renameRecipe(renamed, name, wanted);
    chosenName_ = allowed ? wanted : name;
    shell_.session().edit("Rename " + name, [&](Level& level) { level = renamed; });
    showStack();
    showMessage(allowed ? QString() : capitalized(allowed.error().text()) + '.', true);
}

void RecipesPanel::reorder(int by) {
    const Recipes& recipes = shell_.session().committed().recipes;
    const QString name = chosenName_ = chosen()->name;
    const std::ptrdiff_t to = std::ranges::find(recipes, name, &RecipeState::name) - recipes.begin() + by;
    if (to >= 0 && to < std::ssize(recipes)) {
        run("Reorder " + name,
            [name, to](const Level& level, const Palette& prefabs, const Progress& progress) {
                return reorderRecipe(level, name, static_cast<std::size_t>(to), prefabs, progress);
            });
    }
}

void RecipesPanel::showMessage(const QString& text, bool isError) {
    tint(*message_, isError ? colors::error : colors::warning);
    message_->setText(text);
    message_->setVisible(!text.isEmpty());
}

void installRecipesPanel(Shell& shell) {
    auto* panel = new RecipesPanel(shell);
    QDockWidget* dock = shell.addPanel("recipes", "Recipes", DockPlace::Workflow, scrolling(panel));
    // An empty level gets the panel for the recipes that it offers to start with.
    showWhenUsed(
        shell, *dock, [](const Session&) { return true; },
        [](const Session& session) {
            return !session.committed().recipes.empty() || session.committed().objects.isEmpty();
        });
}

} // namespace levelweft
