#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "ui/shell/level_files.h"
#include "ui/shell/shell.h"

#include <QTemporaryDir>

class QSlider;

namespace levelweft {

/// A real window with fresh settings and a folder of its own, driven by mouse and key events. Each action
/// waits for the background work that it starts. A control that is missing or hidden ends the test program.
class EditorFixture {
public:
    EditorFixture();
    ~EditorFixture();

    Shell& shell() { return *shell_; }
    Session& session() { return shell_->session(); }
    const Level& level() { return session().level(); }
    QStringList records() { return sortedRecords(level()); }
    QString path(const QString& name) const { return folder_.filePath(name); }

    /// Writes a level file into the folder and opens it.
    void open(const QString& name, const QByteArray& text);
    /// Presses Ctrl+Shift+S and types `name` into the file dialog.
    void saveAs(const QString& name);
    /// Waits until no job is running and the canvas is drawn.
    void settle();

    /// A control by object name or accessible name, or a button by its text, within `parent` or the window.
    template <class Widget = QWidget>
    Widget& find(const QString& name, QWidget* parent = nullptr) {
        return *qobject_cast<Widget*>(findWidget(Widget::staticMetaObject, name, parent));
    }
    /// Clicks a button, first bringing its panel forward and scrolling to it.
    void click(const QString& name, QWidget* parent = nullptr);
    /// Presses keys such as "Ctrl+Z" wherever the focus is.
    void press(const QString& keys);
    /// Runs a command that has no key, as its menu entry would.
    void trigger(const QString& id);
    /// Replaces a box's text and presses Enter.
    void type(QWidget& box, const QString& text);
    /// Presses a slider at the first fraction of its length, drags through the others, and releases.
    void dragSlider(QSlider& slider, const QList<double>& fractions);
    void choosePrefab(const QString& name);

    QPoint pixelOf(QPointF point) { return shell_->canvas().view().toPixels(point).toPoint(); }
    QPoint pixelOf(Cell cell) { return pixelOf(level().grid.centerOf(cell)); }
    void clickCell(Cell cell, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void dragCells(Cell from, Cell to, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton);
    /// Moves the mouse over a widget with `buttons` held.
    static void moveMouse(QWidget& widget, QPoint to, Qt::MouseButtons buttons = {},
                          Qt::KeyboardModifiers modifiers = {});

    /// Calls `answer` with the next modal dialog. Call it before whatever opens the dialog. Several answers
    /// are used in order. A dialog that has no answer fails the test and is closed.
    void onDialog(const std::function<void(QWidget& dialog)>& answer);
    /// Clicks a button in the next dialog, whose text is then in `lastDialogText`.
    void answerDialog(const QString& button);
    /// Types a file name into the next file dialog.
    void answerFileDialog(const QString& path);
    QString lastDialogText;

    /// The status bar's message, and the current level's notices.
    QString message();
    QString notices();
    /// Saves the window, or `widget`, as `name`.png in the folder that LEVELWEFT_SCREENSHOTS names, if that
    /// is set.
    void screenshot(const QString& name, QWidget* widget = nullptr);

private:
    QWidget* findWidget(const QMetaObject& type, const QString& name, QWidget* parent);
    void bringIntoView(QWidget& widget);
    void answerWaitingDialog();

    QTemporaryDir folder_;
    std::unique_ptr<Shell> shell_;
    QTimer dialogWatch_;
    std::deque<std::function<void(QWidget&)>> answers_;
    QList<QPointer<QWidget>> answering_;
};

} // namespace levelweft
