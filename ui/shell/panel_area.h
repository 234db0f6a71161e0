#pragma once

#include <QMainWindow>

#include <map>
#include <vector>

namespace levelweft {

/// Where a panel first appears. Panels in one place are tabs.
enum class DockPlace {
    /// Top left: what there is to use.
    Library,
    /// Bottom left: the level as a whole.
    Overview,
    /// Right: making things. The canvas takes this column when a level needs none of its panels.
    Workflow,
};

/// The editing page: the views in the middle, with panels docked round them. A panel that has a tab shows no
/// title bar; it is moved by its tab, and closed from the tab's context menu.
class PanelArea : public QMainWindow {
public:
    PanelArea();

    QDockWidget* addPanel(const QString& id, const QString& title, DockPlace place, QWidget* content);
    QDockWidget& panel(const QString& id) const;
    /// Whether the panel is open and not behind another's tab.
    bool isInFront(const QString& id) const;

    /// Opens every panel in its first place.
    void resetLayout();
    void saveLayout() const;
    /// Falls back on `resetLayout`. Panels can be sized only once they are on the screen.
    void restoreLayout();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void updateTitleBars();

    std::map<DockPlace, std::vector<QDockWidget*>> panels_;
};

} // namespace levelweft
