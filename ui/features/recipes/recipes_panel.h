#pragma once

#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"

class QLabel;
class QListWidget;
class QListWidgetItem;
class QVBoxLayout;

namespace levelweft {

/// The level's stack of recipes, and under it the settings of the chosen one. Each kind of recipe brings its
/// own page and its own ways to be added.
class RecipesPanel : public QWidget {
    Q_OBJECT

public:
    explicit RecipesPanel(Shell& shell);
    static RecipesPanel& of(Shell& shell) { return *shell.findChild<RecipesPanel*>(); }

    /// Adds the settings page for a kind of recipe. The list shows such recipes with the icon named `kind`.
    void addPage(const QString& kind, QWidget* page);
    /// Adds a command that starts a recipe. It goes in the menu Generate > Add and in the panel's Add menu,
    /// and is a button that reads `caption` in a level that has no recipe.
    void addStarter(const QString& caption, ActionSpec spec);

    /// The chosen recipe of the current level. If `kind` is given and the chosen one is of another kind,
    /// returns the first recipe of that kind instead. Null when there is none.
    const RecipeState* chosen(const QString& kind = {}) const;
    void choose(const QString& name);
    /// Brings the panel forward.
    void present();

    /// Adds a recipe to the current level, and chooses it. Unless `isPlaced` is set or the level is empty,
    /// the recipe goes in the middle of the view.
    void add(RecipeRequest request, bool isPlaced = false);
    /// Runs a change to the stack as an undo step, and shows the reason if it fails.
    void run(const QString& stepName, const Regeneration& change);

signals:
    void chosenChanged();

private:
    void addCommands(QLayout& buttons);
    void showStack();
    void showChosen();
    void applyItemEdit(const QListWidgetItem& item);
    void reorder(int by);
    void showMessage(const QString& text, bool isError);

    Shell& shell_;
    RecipeRunner runner_;
    QString chosenName_;
    /// The recipe that is being added.
    QString addedName_;
    QListWidget* list_;
    QLabel* message_;
    QMenu* addMenu_;
    QWidget* emptyState_;
    QVBoxLayout* pagesColumn_;
    std::map<QString, QWidget*> pages_;
    bool isUpdatingControls_ = false;
};

} // namespace levelweft
