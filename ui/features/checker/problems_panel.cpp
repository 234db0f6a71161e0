#include "core/base/words.h"
#include "ui/features/checker/checker_overlays.h"
#include "ui/features/checker/live_checker.h"
#include "ui/session/storey_view.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QListWidget>
#include <QPushButton>
#include <QStatusBar>

namespace levelweft {
namespace {

QIcon severityIcon(Severity severity) {
    return severity == Severity::Error ? icon("error", colors::error)
                                       : (severity == Severity::Warning ? icon("warning", colors::warning)
                                                                        : icon("notice", colors::accent));
}

QString routeStatistics(const Report& report) {
    const Route& route = *report.route;
    QStringList parts = {counted(route.length, "step")};
    if (report.movement == Movement::Platformer) {
        parts += counted(route.jumps, "jump");
    } else {
        parts << counted(route.decisions, "decision") << counted(report.deadEnds, "dead end");
    }
    parts += QString("%1 retraced").arg(route.backtracking);
    const QString order =
        report.keyOrder.isEmpty() ? QString() : "\nOrder: " + report.keyOrder.mid(0, 16).join(", ") + '.';
    return QString("Difficulty %1: %2.").arg(valueText(report.difficulty), parts.join(", ")) + order;
}

/// The verdict, the route's figures and the list of problems; and their summary in the status bar.
class ProblemsPanel : public QWidget {
public:
    ProblemsPanel(Shell& shell, LiveChecker& checker) : shell_(shell), checker_(checker) {
        list_->setObjectName("problemList");
        list_->setAccessibleName("Problems");
        list_->setWordWrap(true);
        list_->setTextElideMode(Qt::ElideNone);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setResizeMode(QListView::Adjust);
        list_->setMinimumHeight(40);
        fix_->setObjectName("quickFix");
        fix_->setAccessibleName("Quick fix");
        fix_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* toggles = new QHBoxLayout;
        toggles->setSpacing(3);
        for (const char* id : {"view.route", "view.unreachable", "view.heat"}) {
            toggles->addWidget(actionButton(shell.commands().find(id), Qt::ToolButtonTextOnly));
        }
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 2, 6, 4);
        column->setSpacing(4);
        column->addWidget(list_, 1);
        column->addWidget(fix_);
        column->addLayout(toggles);

        summary_->setObjectName("verdict");
        summary_->setAutoRaise(true);
        summary_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        shell.statusBar()->addPermanentWidget(summary_);
        connect(summary_, &QToolButton::clicked, this, [&shell] { shell.showPanel("problems"); });
        connect(&checker, &LiveChecker::reportChanged, this, &ProblemsPanel::refresh);
        connect(&shell.workspace(), &Workspace::holdChanged, this, &ProblemsPanel::refresh);
        connect(list_, &QListWidget::currentRowChanged, this, &ProblemsPanel::offerFix);
        connect(list_, &QListWidget::itemClicked, this, &ProblemsPanel::showChosen);
        connect(list_, &QListWidget::itemActivated, this, &ProblemsPanel::showChosen);
        connect(fix_, &QPushButton::clicked, this, &ProblemsPanel::applyFix);
        refresh();
    }

    void showNext() {
        shell_.showPanel("problems");
        const int next = list_->currentRow() + 1;
        list_->setCurrentRow(next < list_->count() ? std::max(next, firstProblemRow_) : firstProblemRow_);
        showChosen();
    }

private:
    void refresh() {
        const Report* report = checker_.report();
        list_->clear();
        summary_->setVisible(shell_.workspace().current() != nullptr);
        summary_->setText("Checking...");
        summary_->setIcon({});
        if (const Session* session = shell_.workspace().current();
            session && !session->holdReason().isEmpty()) {
            summary_->setText("Not checked");
            summary_->setIcon(severityIcon(Severity::Warning));
            new QListWidgetItem(severityIcon(Severity::Warning),
                                "Nothing is checked while " + session->holdReason() + '.', list_);
        }
        if (report) {
            if (report->verdict == Verdict::Finishable) {
                new QListWidgetItem(
                    icon("check", colors::success),
                    "It can be finished. " + (report->route ? routeStatistics(*report) : QString()), list_);
            }
            firstProblemRow_ = list_->count();
            for (const Problem& problem : report->problems) {
                const QString line = problem.line > 0 ? QString("Line %1: ").arg(problem.line) : QString();
                new QListWidgetItem(severityIcon(problem.severity), capitalized(line + problem.message) + '.',
                                    list_);
            }
            // Highlights the row that the quick fix button applies to.
            if (!report->problems.empty() && report->problems.front().fix) {
                list_->item(firstProblemRow_)->setSelected(true);
            }
            showSummary(*report);
        }
        offerFix();
    }

    void showSummary(const Report& report) {
        const auto errors = std::ranges::count(report.problems, Severity::Error, &Problem::severity);
        const auto warnings = std::ranges::count(report.problems, Severity::Warning, &Problem::severity);
        const QStringList verdicts = {"Finishable", "Cannot be finished", "Undecided", "No route to check"};
        QStringList parts = {verdicts[static_cast<int>(report.verdict)]};
        if (errors + warnings > 0) {
            parts += counted(errors + warnings, errors > 0 ? "problem" : "warning");
        }
        summary_->setText(parts.join(", "));
        const bool isFine = errors + warnings == 0 && report.verdict == Verdict::Finishable;
        summary_->setIcon(isFine ? icon("check", colors::success)
                                 : severityIcon(errors > 0
                                                    ? Severity::Error
                                                    : (warnings > 0 ? Severity::Warning : Severity::Notice)));
    }

    /// The chosen problem or, until one is chosen, the first.
    const Problem* chosen() const {
        const int row = list_->currentRow() < 0 ? 0 : list_->currentRow() - firstProblemRow_;
        return checker_.isCurrent() && row >= 0 && row < std::ssize(checker_.report()->problems)
                   ? &checker_.report()->problems[row]
                   : nullptr;
    }

    void offerFix() {
        const Problem* problem = chosen();
        fix_->setVisible(problem && problem->fix);
        fix_->setText(problem && problem->fix ? withoutMnemonic("Fix: " + problem->fix->label) : QString());
    }

    void showChosen() {
        const Problem* problem = chosen();
        if (const std::optional<QPointF> place =
                problem ? placeOf(*problem, shell_.session().level()) : std::nullopt) {
            Session& session = shell_.session();
            shell_.canvas().fit(Area::around(*place, session.level().grid.cellSize * 8));
            if (!problem->objects.empty()) {
                showStoreyAt(session, session.level().objects[problem->objects.front()].position.y);
            }
            session.select(Selection(session.editable(problem->objects)));
        }
    }

    void applyFix() {
        if (const Problem* problem = chosen(); problem && problem->fix) {
            const QuickFix fix = *problem->fix;
            shell_.session().edit(fix.label, fix.apply);
        }
    }

    Shell& shell_;
    LiveChecker& checker_;
    QListWidget* list_ = new QListWidget;
    QPushButton* fix_ = new QPushButton;
    QToolButton* summary_ = new QToolButton;
    int firstProblemRow_ = 0;
};

/// Brings the panel in front of Layers when a level opens with errors, or is generated and so has figures
/// that change with its settings. Later reports move nothing, since the designer is at work by then.
void raiseForFirstReports(Shell& shell, LiveChecker& checker) {
    const auto opened = std::make_shared<QPointer<Session>>();
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &checker,
                     [opened](Session& session) { *opened = &session; });
    QObject::connect(&checker, &LiveChecker::reportChanged, &checker, [&shell, &checker, opened] {
        const Session* session = *opened;
        if (!session || session != shell.workspace().current() || !checker.report()) {
            return;
        }
        opened->clear();
        const Report& report = *checker.report();
        const bool isGenerated =
            !session->committed().recipes.empty() && report.verdict != Verdict::NothingToProve;
        if ((report.hasErrors() || isGenerated) && shell.panels().isInFront("layers")) {
            shell.panels().panel("problems").raise();
        }
    });
}

} // namespace

void installProblemsPanel(Shell& shell) {
    auto* checker = new LiveChecker(shell.workspace(), *shell.findChild<LiveWorld*>(), &shell);
    addCheckerOverlays(shell, *checker);
    auto* panel = new ProblemsPanel(shell, *checker);
    shell.addPanel("problems", "Problems", DockPlace::Overview, panel);
    raiseForFirstReports(shell, *checker);
    shell.addCommand({.id = "level.nextProblem",
                      .text = "Go to &Next Problem",
                      .menu = "Level",
                      .section = 10,
                      .keys = {"F8"},
                      .run = [panel] { panel->showNext(); }});
}

} // namespace levelweft
