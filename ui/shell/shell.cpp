#include "ui/shell/shell.h"

#include "ui/shell/level_files.h"
#include "ui/shell/level_tabs.h"
#include "ui/shell/notice_bar.h"
#include "ui/shell/welcome_page.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QDockWidget>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolBar>
#include <QVBoxLayout>

namespace levelweft {

Shell::Shell(const std::vector<Feature>& features)
    : files_(new LevelFiles(*this, workspace_)), pages_(new QStackedWidget), tools_(new QActionGroup(this)) {
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/levelweft.svg"));
    setCentralWidget(pages_);
    welcome_ = new WelcomePage(*files_);
    pages_->addWidget(welcome_);
    buildEditor();
    for (const Feature install : features) {
        install(*this);
    }
    actions_.fillMenuBar(*menuBar());
    buildToolbar();

    connect(&workspace_, &Workspace::currentChanged, this, &Shell::showRightPage);
    connect(files_, &LevelFiles::opened, this, &Shell::showRightPage);
    connect(&workspace_, &Workspace::historyChanged, this, &Shell::updateCommands);
    connect(&workspace_, &Workspace::selectionChanged, this, &Shell::updateCommands);
    connect(&workspace_, &Workspace::layersChanged, this, &Shell::updateCommands);
    showRightPage();

    resize(1360, 740);
    resetLayout();
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    connect(pages_, &QStackedWidget::currentChanged, editor_, &PanelArea::restoreLayout,
            Qt::SingleShotConnection);
}

Shell::~Shell() {
    // Features refer to the workspace, which as a member would otherwise be destroyed before them.
    canvas_->cancelGesture();
    workspace_.disconnect();
    canvasKit_.disconnect();
    const QList<QPointer<QObject>> parts(children().rbegin(), children().rend());
    for (const QPointer<QObject>& part : parts) {
        if (part != layout()) {
            delete part;
        }
    }
}

void Shell::buildEditor() {
    editor_ = new PanelArea;
    pages_->addWidget(editor_);

    canvas_ = new Canvas(canvasKit_);
    views_ = new QSplitter;
    views_->setChildrenCollapsible(false);
    views_->addWidget(canvas_);
    auto* middle = new QVBoxLayout(new QWidget);
    middle->setContentsMargins({});
    middle->setSpacing(0);
    middle->addWidget(new LevelTabs(*this, workspace_, *files_));
    middle->addWidget(new NoticeBar(workspace_));
    middle->addWidget(views_, 1);
    editor_->setCentralWidget(middle->parentWidget());
    addView({.id = "view.canvas", .text = "Tile &Canvas", .icon = "canvas", .keys = {"Ctrl+1"}}, [this] {
        return canvas_;
    })->setChecked(true);
}

void Shell::buildToolbar() {
    QToolBar* bar = editor_->addToolBar("Tools");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    std::map<int, QList<QAction*>> groups;
    for (const auto& [spec, action] : actions_.entries()) {
        if (spec.toolbar > 0) {
            groups[spec.toolbar] += action;
        }
    }
    for (const auto& [group, members] : groups) {
        if (!bar->actions().isEmpty()) {
            bar->addSeparator();
        }
        bar->addActions(members);
    }
}

QAction* Shell::addToggle(ActionSpec spec, bool initially, const std::function<void(bool)>& changed) {
    const QString key = "toggles/" + spec.id;
    spec.checkable = true;
    QAction* action = addCommand(std::move(spec));
    action->setChecked(QSettings().value(key, initially).toBool());
    connect(action, &QAction::toggled, this, [key, changed](bool on) {
        QSettings().setValue(key, on);
        changed(on);
    });
    changed(action->isChecked());
    return action;
}

QAction* Shell::addTool(ActionSpec spec, const QString& hint, const std::shared_ptr<Tool>& tool) {
    spec.checkable = true;
    QAction* action = tools_->addAction(addCommand(std::move(spec)));
    action->setStatusTip(hint);
    connect(action, &QAction::toggled, this, [this, tool](bool on) {
        if (on) {
            canvasKit_.setTool(tool);
        }
    });
    connect(action, &QAction::triggered, this, [this, hint] { say(hint); });
    return action;
}

QDockWidget* Shell::addPanel(const QString& id, const QString& title, DockPlace place, QWidget* panel) {
    QDockWidget* dock = editor_->addPanel(id, title, place, panel);
    addCommand({.id = "panel." + id, .text = title, .menu = "View/Panels", .section = 40, .run = [this, id] {
                    showPanel(id);
                    const QDockWidget* shown = &editor_->panel(id);
                    const QList<QWidget*> controls = shown->widget()->findChildren<QWidget*>();
                    const auto first = std::ranges::find_if(controls, [](const QWidget* control) {
                        return (control->focusPolicy() & Qt::TabFocus) && control->isVisible() &&
                               control->isEnabled();
                    });
                    (first == controls.end() ? shown->widget() : *first)->setFocus();
                }});
    return dock;
}

void Shell::showPanel(const QString& id) {
    editor_->panel(id).show();
    editor_->panel(id).raise();
}

QAction* Shell::addView(ActionSpec spec, const std::function<QWidget*()>& make, int share) {
    spec.checkable = true;
    spec.menu = "View";
    spec.section = 30;
    spec.toolbar = 6;
    QAction* action = addCommand(std::move(spec));
    connect(action, &QAction::toggled, this,
            [this, make, share, view = QPointer<QWidget>()](bool on) mutable {
                if (!view) {
                    view = make();
                    views_->addWidget(view);
                    viewShares_[view] = share;
                }
                view->setVisible(on);
                bool anyShown = false;
                QList<int> widths;
                for (int at = 0; at < views_->count(); ++at) {
                    widths += 10000 * viewShares_.value(views_->widget(at), 1);
                    anyShown = anyShown || !views_->widget(at)->isHidden();
                }
                if (!anyShown) {
                    actions_.find("view.canvas")->setChecked(true);
                }
                views_->setSizes(widths);
            });
    return action;
}

void Shell::addWelcomeTile(WelcomeTile tile) {
    welcome_->addTile(tile.order, tile.title, tile.text, tile.icon, std::move(tile.run));
}

void Shell::showPage(QWidget* page) {
    if (page_) {
        pages_->removeWidget(page_);
        page_->deleteLater();
    }
    page_ = page;
    if (page) {
        canvas_->cancelGesture();
        pages_->addWidget(page);
    }
    showRightPage();
}

void Shell::toggleWelcome() {
    if (pages_->currentWidget() != editor_) {
        showRightPage();
        return;
    }
    pages_->setCurrentWidget(welcome_);
    say("F1 goes back to " + session().name() + '.');
    updateCommands();
}

void Shell::showRightPage() {
    QWidget* page = page_ ? page_.get() : (workspace_.current() ? static_cast<QWidget*>(editor_) : welcome_);
    if (page != pages_->currentWidget()) {
        pages_->setCurrentWidget(page);
        (page == editor_ ? canvas_ : page)->setFocus();
    }
    updateCommands();
}

void Shell::updateCommands() {
    actions_.updateEnabled(workspace_.current() && pages_->currentWidget() == editor_);
}

bool Shell::focusNextPrevChild(bool next) {
    const auto isBehindATab = [this](const QDockWidget* dock) {
        return dock->isAncestorOf(focusWidget()) && !editor_->isInFront(dock->objectName());
    };
    const QWidget* const start = focusWidget();
    const QList<QDockWidget*> docks = editor_->findChildren<QDockWidget*>();
    bool moved = QMainWindow::focusNextPrevChild(next);
    while (moved && focusWidget() != start && std::ranges::any_of(docks, isBehindATab)) {
        moved = QMainWindow::focusNextPrevChild(next);
    }
    return moved;
}

void Shell::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && canvas_->isVisible()) {
        canvas_->setFocus();
    } else {
        QMainWindow::keyPressEvent(event);
    }
}

void Shell::closeEvent(QCloseEvent* event) {
    QSettings().setValue("window/geometry", saveGeometry());
    if (editor_->isVisible()) {
        editor_->saveLayout();
    }
    event->setAccepted(files_->closeAll());
}

void Shell::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void Shell::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            // Queued, because a dialog inside the drop would hold up the program that is being dragged from.
            QTimer::singleShot(0, this, [this, url] { files_->open(url.toLocalFile()); });
        }
    }
}

} // namespace levelweft
