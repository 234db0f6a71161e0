#pragma once

#include "ui/canvas/canvas.h"
#include "ui/shell/actions.h"
#include "ui/shell/panel_area.h"

#include <QMainWindow>
#include <QPointer>

class QActionGroup;
class QSplitter;
class QStackedWidget;

namespace levelweft {

class LevelFiles;
class Shell;
class WelcomePage;

/// Adds one part of the editor to a new window: its actions, tools, panels and overlays. Objects that it
/// makes should have the shell as their parent, where other features find them by their type.
using Feature = void (*)(Shell&);

/// A way to start, on the welcome page.
struct WelcomeTile {
    int order = 0;
    QString title;
    QString text;
    QString icon;
    std::function<void()> run;
};

/// The main window. It knows no feature: it is a frame that they add themselves to.
class Shell : public QMainWindow {
    Q_OBJECT

public:
    explicit Shell(const std::vector<Feature>& features);
    ~Shell() override;

    Workspace& workspace() { return workspace_; }
    /// The level in front. Actions that need a level can rely on there being one.
    Session& session() { return *workspace_.current(); }
    CanvasKit& canvasKit() { return canvasKit_; }
    Canvas& canvas() { return *canvas_; }
    Actions& commands() { return actions_; }
    LevelFiles& files() { return *files_; }

    QAction* addCommand(ActionSpec spec) { return actions_.add(std::move(spec)); }
    /// A checkable command whose state is remembered between runs. `changed` is also called with the first
    /// state.
    QAction* addToggle(ActionSpec spec, bool initially, const std::function<void(bool)>& changed);
    /// A command that makes `tool` the current one, and shows `hint` in the status bar.
    QAction* addTool(ActionSpec spec, const QString& hint, const std::shared_ptr<Tool>& tool);
    /// A panel, with its entry under View > Panels. Wrap a tall one in `scrolling`.
    QDockWidget* addPanel(const QString& id, const QString& title, DockPlace place, QWidget* panel);
    /// Opens a panel and brings its tab to the front.
    void showPanel(const QString& id);
    const PanelArea& panels() const { return *editor_; }
    /// A view beside the canvas, with a checkable command. It is made when it is first shown. The canvas
    /// itself can be hidden while another view is open. It opens `share` times as wide as the canvas.
    QAction* addView(ActionSpec spec, const std::function<QWidget*()>& make, int share = 1);
    void addWelcomeTile(WelcomeTile tile);

    /// Fills the window with `page` and disables editing, until it is called with null, which deletes the
    /// page.
    void showPage(QWidget* page);
    /// Goes to the welcome page, or from it back to the level in front.
    void toggleWelcome();
    /// A passing message in the status bar.
    void say(const QString& text) { emit workspace_.statusMessage(text); }
    void resetLayout() { editor_->resetLayout(); }

protected:
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildEditor();
    void buildToolbar();
    void showRightPage();
    void updateCommands();

    Workspace workspace_;
    CanvasKit canvasKit_{workspace_};
    Actions actions_{*this};
    LevelFiles* files_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    WelcomePage* welcome_ = nullptr;
    /// The toolbar, the panels and the views, as one page.
    PanelArea* editor_ = nullptr;
    QPointer<QWidget> page_;
    QSplitter* views_ = nullptr;
    QHash<const QWidget*, int> viewShares_;
    Canvas* canvas_ = nullptr;
    QActionGroup* tools_ = nullptr;
};

} // namespace levelweft
