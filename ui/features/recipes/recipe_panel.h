#pragma once

#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"
#include "ui/widgets/parameter_form.h"

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace levelweft {

/// The panel of one kind of recipe. Its form shows the current level's values, and changing one regenerates
/// live, with one undo step per drag. A level that cannot take the recipe (it is a track, is on another
/// plane, or has another recipe) is left alone, and a new tab is opened instead.
class RecipePanel : public QWidget {
    Q_OBJECT

public:
    /// `startValues` are what the form shows for a level that has no such recipe yet.
    RecipePanel(Shell& shell, const QString& kind, Values startValues = {});

    /// For a feature's own controls, between the top buttons and the form.
    QVBoxLayout& extras() { return *extras_; }
    ParameterForm& form() { return *form_; }

    /// Whether the current level has this kind of recipe.
    bool isLinked() const;
    /// The form's values, with the current level's recipe data.
    RecipeRequest request() const;
    /// Runs a request on the current level, or on a new one if that cannot take it.
    void run(const QString& stepName, const RecipeRequest& request,
             RecipeRunner::Stage stage = RecipeRunner::Stage::Final);
    /// Opens a new tab, generates into it from the start values, and brings this panel forward.
    void startNewLevel();

private:
    void showLevel();
    void showMessage(const QString& text, bool isError);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Shell& shell_;
    const Recipe& recipe_;
    Values startValues_;
    RecipeRunner runner_;
    ParameterForm* form_;
    QPushButton* generate_;
    QLabel* message_;
    QVBoxLayout* extras_;
    /// Escape ended the drag that is still under way.
    bool dragCancelled_ = false;
    bool wasLinked_ = false;
    /// The serial number of the undo step that the message is about.
    std::uint64_t messageStep_ = 0;
    /// What the canvas is fitted to, so that it follows the output's size and otherwise stays put.
    Area fitted_;
};

} // namespace levelweft
