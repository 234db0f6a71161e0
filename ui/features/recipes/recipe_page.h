#pragma once

#include "ui/features/recipes/recipes_panel.h"
#include "ui/widgets/parameter_form.h"

class QLabel;
class QVBoxLayout;

namespace levelweft {

/// The settings of one kind of recipe, in the Recipes panel. Changing one regenerates the chosen recipe live,
/// with one undo step per drag.
class RecipePage : public QWidget {
    Q_OBJECT

public:
    /// The page adds itself to the Recipes panel.
    RecipePage(Shell& shell, const QString& kind);

    /// For a feature's own controls, between the top buttons and the form.
    QVBoxLayout& extras() { return *extras_; }
    ParameterForm& form() { return *form_; }

    /// The recipe that the page shows. Null when the current level has none of this kind.
    const RecipeState* state() const { return RecipesPanel::of(shell_).chosen(recipe_.kind); }
    bool hasRecipe() const { return state() != nullptr; }
    /// A request for that recipe with the form's values, or for a default one if there is none.
    RecipeRequest request() const;
    /// Runs a request on the current level. If that has objects but no recipe of this kind, it is left alone
    /// and the request runs in a new tab.
    void run(const QString& stepName, const RecipeRequest& request,
             RecipeRunner::Stage stage = RecipeRunner::Stage::Final);
    /// Opens a new tab, and generates into it with the default values.
    void startNewLevel();

    /// Makes the sliders of a feature's own form count as the page's, for `runEdit` and for Escape.
    void watchDrags(ParameterForm& form);
    /// Runs a request that comes from a control: as a preview during a drag, and not at all once Escape has
    /// ended that drag.
    void runEdit(const QString& stepName, const RecipeRequest& request);

signals:
    /// The controls should show the level's values again, as after an edit was refused.
    void valuesRestored();

protected:
    /// The request to run for one step of a drag. It may be quicker and rougher than `request` itself.
    virtual RecipeRequest previewOf(const RecipeRequest& request) const { return request; }
    void showForms(bool isShown);

private:
    bool isDragging() const { return std::ranges::any_of(watched_, &ParameterForm::isDragging); }
    void applyFormEdit(const Parameters& parameters, const QString& name);
    void followSize();
    void showLevel();
    void showMessage(const QString& text, bool isError);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Shell& shell_;
    const Recipe& recipe_;
    RecipeRunner runner_;
    ParameterForm* form_;
    Parameters placing_;
    ParameterForm* placeForm_;
    std::vector<const ParameterForm*> watched_;
    QLabel* message_;
    QVBoxLayout* extras_;
    /// Escape ended the drag that is still under way.
    bool dragCancelled_ = false;
    QString shownName_;
    /// The serial number of the undo step that the message is about.
    std::uint64_t messageStep_ = 0;
    /// The area that the canvas was last fitted to. It is fitted again only when the output's size changes.
    Area fitted_;
};

} // namespace levelweft
