#include "core/base/decimal.h"
#include "core/base/words.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QStatusBar>

namespace levelweft {
namespace {

constexpr int messageMilliseconds = 9000;
constexpr int quietMilliseconds = 400;

/// Ends a message that has no room in an ellipsis, where Qt's own would cut it in the middle of a letter.
class ElidingStatusBar : public QStatusBar {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QRect room = rect().adjusted(6, 0, -6, 0);
        for (const QWidget* fact : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (fact->isVisible()) {
                room.setRight(std::min(room.right(), fact->x() - 6));
            }
        }
        QPainter(this).drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                                fontMetrics().elidedText(currentMessage(), Qt::ElideRight, room.width()));
    }
};

std::optional<Job::Running> slowJob() {
    for (const Job::Running& job : Job::running()) {
        if (!job.label.isEmpty() && job.milliseconds >= quietMilliseconds) {
            return job;
        }
    }
    return std::nullopt;
}

QHBoxLayout* addGroup(QStatusBar& bar) {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(6, 0, 6, 0);
    bar.addPermanentWidget(row->parentWidget());
    return row;
}

void addProgress(QStatusBar& bar) {
    QHBoxLayout* row = addGroup(bar);
    auto* label = new QLabel;
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Progress");
    progress->setFixedSize(120, 10);
    progress->setTextVisible(false);
    row->addWidget(label);
    row->addWidget(progress);
    row->addWidget(iconButton("close", "Cancel", [] {
        if (const auto job = slowJob()) {
            job->progress.cancel();
        }
    }));
    QWidget* group = row->parentWidget();
    group->setObjectName("progress");
    group->hide();
    auto* timer = new QTimer(group);
    QObject::connect(timer, &QTimer::timeout, group, [=] {
        const auto job = slowJob();
        group->setVisible(job.has_value());
        if (job) {
            label->setText(job->label);
            progress->setMaximum(job->progress.fraction() < 0 ? 0 : 100);
            progress->setValue(static_cast<int>(job->progress.fraction() * 100));
        }
    });
    timer->start(100);
    QObject::connect(&JobFailures::instance(), &JobFailures::failed, &bar, [&bar](const Error& error) {
        bar.showMessage("Work in the background has stopped: " + error.text() + '.', messageMilliseconds);
    });
}

void addLevelFacts(Shell& shell) {
    Workspace& workspace = shell.workspace();
    QHBoxLayout* row = addGroup(*shell.statusBar());
    QWidget* group = row->parentWidget();
    auto* position = new QLabel;
    position->setObjectName("position");
    position->setMinimumWidth(position->fontMetrics().horizontalAdvance("X -000.0  Z -000.0"));
    auto* count = new QLabel;
    row->addWidget(position);
    row->addWidget(count);

    QObject::connect(&shell.canvasKit(), &CanvasKit::pointed, group, [=, &shell](const Pointer& pointer) {
        const Grid& grid = shell.session().level().grid;
        const QPointF center = grid.pointOf(grid.positionOf(pointer.cell));
        position->setText(QString("X %1  %2 %3")
                              .arg(decimal(static_cast<float>(center.x())),
                                   grid.plane == Plane::XY ? "Y" : "Z",
                                   decimal(static_cast<float>(center.y()))));
    });
    const auto refresh = [=, &workspace] {
        const Session* session = workspace.current();
        group->setVisible(session != nullptr);
        if (!session) {
            return;
        }
        const Level& level = session->level();
        const auto selected = static_cast<qint64>(session->selection().count());
        count->setText(counted(static_cast<qint64>(level.objects.count()), "object") +
                       (selected > 0 ? ", " + counted(selected, "selected", "selected") : ""));
    };
    QObject::connect(&workspace, &Workspace::historyChanged, group, refresh);
    QObject::connect(&workspace, &Workspace::selectionChanged, group, refresh);
    QObject::connect(&workspace, &Workspace::currentChanged, position, &QLabel::clear);
    refresh();
}

} // namespace

void installStatusBar(Shell& shell) {
    QStatusBar* bar = new ElidingStatusBar;
    shell.setStatusBar(bar);
    bar->setSizeGripEnabled(false);
    QObject::connect(&shell.workspace(), &Workspace::statusMessage, bar, [bar](const QString& text) {
        bar->showMessage(text, messageMilliseconds);
        bar->setToolTip(plainTip(text));
    });
    addProgress(*bar);
    addLevelFacts(shell);
}

} // namespace levelweft
