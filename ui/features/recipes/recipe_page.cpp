#include "ui/features/recipes/recipe_page.h"

#include "core/base/words.h"
#include "core/generate/placement.h"
#include "core/render/level_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QSlider>

namespace levelweft {

RecipePage::RecipePage(Shell& shell, const QString& kind)
    : shell_(shell), recipe_(*findRecipe(kind)), form_(new ParameterForm(recipe_.parameters)),
      placing_(placementParameters(recipe_)), placeForm_(new ParameterForm(placing_)), message_(plainLabel()),
      extras_(new QVBoxLayout) {
    setObjectName(kind);
    auto* generate = new QPushButton("Regenerate");
    generate->setObjectName(kind + ".generate");
    message_->setObjectName(kind + ".message");
    message_->setMargin(4);
    message_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    auto* top = new QHBoxLayout;
    top->setSpacing(3);
    top->addWidget(generate, 1);
    for (const char* id : {"recipe.pin", "recipe.release"}) {
        top->addWidget(actionButton(shell.commands().find(id), Qt::ToolButtonIconOnly));
    }
    column->addLayout(top);
    column->addWidget(message_);
    column->addLayout(extras_);
    column->addWidget(placeForm_);
    column->addWidget(form_);
    watchDrags(*placeForm_);
    watchDrags(*form_);

    connect(generate, &QPushButton::clicked, this,
            [this] { run("Generate " + recipe_.label.toLower(), request()); });
    connect(form_, &ParameterForm::edited, this,
            [this](const QString& name) { applyFormEdit(recipe_.parameters, name); });
    connect(placeForm_, &ParameterForm::edited, this,
            [this](const QString& name) { applyFormEdit(placing_, name); });
    connect(&runner_, &RecipeRunner::shown, this, [this](const QStringList& notes) {
        showLevel();
        showMessage(notes.join('\n'), false);
        followSize();
    });
    connect(&runner_, &RecipeRunner::failed, this, [this](const Error& error) {
        showMessage(isCancellation(error) ? QString() : capitalized(error.text()) + ". Nothing was changed.",
                    true);
        showLevel();
    });
    connect(&RecipesPanel::of(shell), &RecipesPanel::chosenChanged, this, &RecipePage::showLevel);
    // `holdChanged` is also emitted when another tab becomes current.
    connect(&shell.workspace(), &Workspace::holdChanged, this, [this] { showMessage({}, false); });
    RecipesPanel::of(shell).addPage(kind, this);
}

RecipeRequest RecipePage::request() const {
    if (!hasRecipe()) {
        return {recipe_.kind, Values(recipe_.parameters)};
    }
    RecipeRequest wanted = RecipeRequest::from(*state());
    wanted.values = form_->values();
    wanted.place = placementOf(placeForm_->values());
    return wanted;
}

void RecipePage::watchDrags(ParameterForm& form) {
    watched_.push_back(&form);
    for (QSlider* slider : form.findChildren<QSlider*>()) {
        slider->installEventFilter(this);
    }
}

void RecipePage::showForms(bool isShown) {
    form_->setVisible(isShown);
    placeForm_->setVisible(isShown);
}

void RecipePage::applyFormEdit(const Parameters& parameters, const QString& name) {
    RecipeRequest wanted = request();
    wanted.keepsPlan = name == "at";
    runEdit(recipe_.label + ' ' + std::ranges::find(parameters, name, &Parameter::name)->label.toLower(),
            wanted);
}

void RecipePage::runEdit(const QString& stepName, const RecipeRequest& request) {
    if (dragCancelled_) {
        dragCancelled_ = isDragging();
        showLevel();
    } else if (isDragging()) {
        run(stepName, hasRecipe() ? previewOf(request) : request, RecipeRunner::Stage::Preview);
    } else {
        run(stepName, request);
    }
}

void RecipePage::run(const QString& stepName, const RecipeRequest& request, RecipeRunner::Stage stage) {
    if (const Session* session = shell_.workspace().current();
        !session || (!hasRecipe() && !session->committed().objects.isEmpty())) {
        const QString label = recipe_.label.toLower();
        const QString message =
            session
                ? QString("%1 has no %2, so this one has a new tab. The Recipes panel adds one to a level.")
                      .arg(session->name(), label)
                : QString();
        shell_.workspace().addLevel({}, "Untitled " + label, session ? session->folder() : QString());
        shell_.say(message);
    }
    if (!runner_.isActive()) {
        const Level& level = shell_.session().committed();
        fitted_ = hasRecipe() ? boundsOf(level).united(backdropArea(level)) : Area();
    }
    runner_.run(shell_.session(), stepName, request, stage);
}

void RecipePage::startNewLevel() {
    shell_.workspace().addLevel({}, "Untitled " + recipe_.label.toLower());
    RecipesPanel::of(shell_).present();
    run("Generate " + recipe_.label.toLower(), {recipe_.kind});
}

/// Where the recipe is the whole level, the canvas follows its size.
void RecipePage::followSize() {
    const Session* session = shell_.workspace().current();
    if (!session || session->level().recipes.size() != 1 || session->level().recipes.front()->isAdded) {
        return;
    }
    const Area area = boundsOf(session->level()).united(backdropArea(session->level()));
    const double slack = std::max(area.width(), area.height()) * 0.02;
    if (const Area before = std::exchange(fitted_, area);
        before.isEmpty() ||
        std::abs(before.width() - area.width()) + std::abs(before.height() - area.height()) > slack) {
        shell_.canvas().fit();
    }
}

void RecipePage::showLevel() {
    const Session* session = shell_.workspace().current();
    const bool isUndone = session && session->history().current().serial < messageStep_;
    const QString name = hasRecipe() ? state()->name : QString();
    if (std::exchange(shownName_, name) != name || isUndone) {
        showMessage({}, false);
    }
    if (hasRecipe() && !runner_.isActive() && !isDragging()) {
        form_->setValues(state()->values);
        placeForm_->setValues(valuesOf(state()->place));
        emit valuesRestored();
    }
}

void RecipePage::showMessage(const QString& text, bool isError) {
    // During a drag the message goes to the status bar, since the label would move the slider from under the
    // pointer.
    if (isDragging()) {
        shell_.say(text);
        return;
    }
    const Session* session = shell_.workspace().current();
    messageStep_ = session ? session->history().current().serial : 0;
    tint(*message_, isError ? colors::error : colors::warning);
    message_->setText(text);
    message_->setVisible(!text.isEmpty());
}

bool RecipePage::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool cancels = event->type() == QEvent::KeyPress &&
                         static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && isDragging();
    if (cancels) {
        dragCancelled_ = true;
        runner_.cancel();
    }
    return cancels;
}

} // namespace levelweft
