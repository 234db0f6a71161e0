#include "ui/shell/panel_area.h"

#include <QContextMenuEvent>
#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QTabBar>

#include <algorithm>
#include <memory>

namespace levelweft {
namespace {

/// A layout that was stored under another number is ignored. Raise it when panels change their first place.
constexpr int layoutVersion = 1;

} // namespace

PanelArea::PanelArea() {
    setWindowFlags(Qt::Widget);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // This option is what lets a tab be dragged.
    setDockOptions(dockOptions() | GroupedDragging);
}

QDockWidget* PanelArea::addPanel(const QString& id, const QString& title, DockPlace place, QWidget* content) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(id);
    dock->setAccessibleName(title);
    dock->setWidget(content);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    // Queued, because Qt signals these in the middle of changing its layout.
    connect(dock, &QDockWidget::visibilityChanged, this, &PanelArea::updateTitleBars, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &PanelArea::updateTitleBars, Qt::QueuedConnection);
    panels_[place].push_back(dock);
    return dock;
}

QDockWidget& PanelArea::panel(const QString& id) const {
    return *findChild<QDockWidget*>(id);
}

bool PanelArea::isInFront(const QString& id) const {
    // To Qt, a panel behind another's tab is visible, but off the window's edge.
    const QDockWidget& dock = panel(id);
    return dock.isVisible() && (dock.isFloating() || dock.geometry().right() >= 0);
}

void PanelArea::updateTitleBars() {
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        const bool hasTab = std::ranges::any_of(tabifiedDockWidgets(dock),
                                                [](const QDockWidget* other) { return !other->isHidden(); });
        if (QWidget* blank = dock->titleBarWidget(); !dock->isFloating() && hasTab != (blank != nullptr)) {
            dock->setTitleBarWidget(hasTab ? new QWidget : nullptr);
            delete blank;
        }
    }
}

void PanelArea::resetLayout() {
    for (const auto& [place, docks] : panels_) {
        for (QDockWidget* dock : docks) {
            removeDockWidget(dock);
            addDockWidget(place == DockPlace::Workflow ? Qt::RightDockWidgetArea : Qt::LeftDockWidgetArea,
                          dock);
            if (dock != docks.front()) {
                tabifyDockWidget(docks.front(), dock);
            }
            dock->show();
        }
        docks.front()->raise();
    }
    const int line = fontMetrics().height();
    for (const auto& [place, docks] : panels_) {
        resizeDocks({docks.front()}, {line * (place == DockPlace::Workflow ? 23 : 21)}, Qt::Horizontal);
        resizeDocks({docks.front()}, {line * (place == DockPlace::Overview ? 14 : 29)}, Qt::Vertical);
    }
}

void PanelArea::saveLayout() const {
    QSettings().setValue("window/layout", saveState(layoutVersion));
}

void PanelArea::restoreLayout() {
    if (!restoreState(QSettings().value("window/layout").toByteArray(), layoutVersion)) {
        resetLayout();
    }
}

void PanelArea::contextMenuEvent(QContextMenuEvent* event) {
    if (const auto* tabs = qobject_cast<QTabBar*>(childAt(event->pos())); tabs && tabs->parent() == this) {
        const std::unique_ptr<QMenu> menu(createPopupMenu());
        menu->exec(event->globalPos());
    } else {
        QMainWindow::contextMenuEvent(event);
    }
}

} // namespace levelweft
