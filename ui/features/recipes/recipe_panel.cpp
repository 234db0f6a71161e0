#include "ui/features/recipes/recipe_panel.h"

#include "core/base/words.h"
#include "core/edit/track.h"
#include "core/render/level_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QSlider>

namespace levelweft {

namespace {

/// Why a new recipe on `grid` cannot go in this level; empty when it can.
QString whyNotIn(const Session& session, const Grid& grid) {
    const Level& level = session.committed();
    if (level.recipe) {
        return "has a " + findRecipe(level.recipe->kind)->label.toLower() + " already";
    }
    if (level.objects.isEmpty()) {
        return {};
    }
    if (level.grid.plane != grid.plane) {
        return level.grid.plane == Plane::XY ? "is seen from the side" : "is seen from above";
    }
    const bool isTrack =
        startsAsTrack(level, Name("Path")) && movementOf(level, session.palette()) == Movement::Track;
    return isTrack ? "is a track" : "";
}

} // namespace

RecipePanel::RecipePanel(Shell& shell, const QString& kind, Values startValues)
    : shell_(shell), recipe_(*findRecipe(kind)), startValues_(std::move(startValues)),
      form_(new ParameterForm(recipe_.parameters)), generate_(new QPushButton), message_(plainLabel()),
      extras_(new QVBoxLayout) {
    generate_->setObjectName(kind + ".generate");
    message_->setObjectName(kind + ".message");
    message_->setMargin(4);
    message_->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    auto* top = new QHBoxLayout;
    top->setSpacing(3);
    top->addWidget(generate_, 1);
    for (const char* id : {"recipe.pin", "recipe.release", "recipe.detach"}) {
        top->addWidget(actionButton(shell.commands().find(id), Qt::ToolButtonIconOnly));
    }
    column->addLayout(top);
    column->addWidget(message_);
    column->addLayout(extras_);
    column->addWidget(form_);
    column->addStretch();
    for (QSlider* slider : form_->findChildren<QSlider*>()) {
        slider->installEventFilter(this);
    }

    connect(generate_, &QPushButton::clicked, this,
            [this] { run("Generate " + recipe_.label.toLower(), request()); });
    connect(form_, &ParameterForm::edited, this, [this](const QString& name) {
        if (dragCancelled_) {
            dragCancelled_ = form_->isDragging();
            showLevel();
            return;
        }
        const QString label = std::ranges::find(recipe_.parameters, name, &Parameter::name)->label;
        run(recipe_.label + ' ' + label.toLower(), request(),
            form_->isDragging() ? RecipeRunner::Stage::Preview : RecipeRunner::Stage::Final);
    });
    connect(&runner_, &RecipeRunner::shown, this, [this](const QStringList& notes) {
        showMessage(notes.join('\n'), false);
        showLevel();
        const Session* session = shell_.workspace().current();
        const Area area =
            session ? boundsOf(session->level()).united(backdropArea(session->level())) : Area();
        const double slack = std::max(area.width(), area.height()) * 0.02;
        if (const Area before = std::exchange(fitted_, area);
            before.isEmpty() ||
            std::abs(before.width() - area.width()) + std::abs(before.height() - area.height()) > slack) {
            shell_.canvas().fit();
        }
    });
    connect(&runner_, &RecipeRunner::failed, this, [this](const Error& error) {
        showMessage(isCancellation(error) ? QString() : capitalized(error.text()) + ". Nothing was changed.",
                    true);
        showLevel();
    });
    connect(&shell.workspace(), &Workspace::historyChanged, this, &RecipePanel::showLevel);
    // This comes with a change of tab too.
    connect(&shell.workspace(), &Workspace::holdChanged, this, [this] { showMessage({}, false); });
    showLevel();
}

bool RecipePanel::isLinked() const {
    const Session* session = shell_.workspace().current();
    return session && session->committed().recipe && session->committed().recipe->kind == recipe_.kind;
}

RecipeRequest RecipePanel::request() const {
    return {recipe_.kind, form_->values(),
            isLinked() ? shell_.session().committed().recipe->data : QJsonObject()};
}

void RecipePanel::run(const QString& stepName, const RecipeRequest& request, RecipeRunner::Stage stage) {
    const Session* session = shell_.workspace().current();
    const Grid grid =
        recipe_.grid(request.values.completed(recipe_.parameters).value_or(Values(recipe_.parameters)));
    if (const QString obstacle = session && !isLinked() ? whyNotIn(*session, grid) : QString();
        !session || !obstacle.isEmpty()) {
        const QString label = recipe_.label.toLower();
        const QString message =
            session ? QString("%1 %2, so the %3 has a new tab.").arg(session->name(), obstacle, label)
                    : QString();
        shell_.workspace().addLevel({.grid = grid}, "Untitled " + label,
                                    session ? session->folder() : QString());
        shell_.say(message);
    }
    if (!runner_.isActive()) {
        const Level& level = shell_.session().committed();
        fitted_ = isLinked() ? boundsOf(level).united(backdropArea(level)) : Area();
    }
    runner_.run(shell_.session(), stepName, request, stage);
}

void RecipePanel::startNewLevel() {
    shell_.workspace().addLevel({}, "Untitled " + recipe_.label.toLower());
    for (QWidget* holder = this; holder; holder = holder->parentWidget()) {
        if (holder->inherits("QDockWidget")) {
            shell_.showPanel(holder->objectName());
        }
    }
    run("Generate " + recipe_.label.toLower(), {recipe_.kind, startValues_});
}

void RecipePanel::showLevel() {
    const Session* session = shell_.workspace().current();
    const bool isUndone = session && session->history().current().serial < messageStep_;
    if ((std::exchange(wasLinked_, isLinked()) && !isLinked()) || isUndone) {
        showMessage({}, false);
    }
    generate_->setText(isLinked() ? "Regenerate" : "Generate " + recipe_.label);
    if (!runner_.isActive() && !form_->isDragging()) {
        form_->setValues(isLinked() ? shell_.session().committed().recipe->values : startValues_);
    }
}

void RecipePanel::showMessage(const QString& text, bool isError) {
    // Appearing or growing in mid-drag would move the slider from under the pointer.
    if (form_->isDragging()) {
        shell_.say(text);
        return;
    }
    const Session* session = shell_.workspace().current();
    messageStep_ = session ? session->history().current().serial : 0;
    tint(*message_, isError ? colors::error : colors::warning);
    message_->setText(text);
    message_->setVisible(!text.isEmpty());
}

bool RecipePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool cancels = event->type() == QEvent::KeyPress &&
                         static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && form_->isDragging();
    if (cancels) {
        dragCancelled_ = true;
        runner_.cancel();
    }
    return cancels;
}

} // namespace levelweft
