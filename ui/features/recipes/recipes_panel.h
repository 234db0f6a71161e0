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

    /// Its icon is the one named after the kind.
    void addPage(const QString& kind, QWidget* page);
    /// Lists a command in the Add menu, and as a button in a level that has no recipe.
    void addStarter(QAction* action);
    /// The same for a new command of the menu Generate > Add, whose button reads `caption`.
    void addStarter(const QString& caption, ActionSpec spec);

    /// The chosen recipe of the level in front. Given a kind, it is the chosen one if that is of the kind,
    /// else the first that is. Null when there is none.
    const RecipeState* chosen(const QString& kind = {}) const;
    void choose(const QString& name);
    /// Brings the panel forward.
    void present();

    /// Adds a recipe to the level in front, and chooses it. In a level that holds something, a request with
    /// no place of its own goes in the middle of the view.
    void add(RecipeRequest request, bool isPlaced = false);
    /// Makes a change to the stack an undo step, and shows why if it is refused.
    void run(const QString& stepName, const Regeneration& change);

signals:
    void chosenChanged();

private:
    void addCommands(QLayout& buttons);
    void showStack();
    void showChosen();
    void takeEdit(const QListWidgetItem& item);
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
    bool isShowing_ = false;
};

} // namespace levelweft
