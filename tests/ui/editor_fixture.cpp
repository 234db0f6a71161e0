#include "tests/ui/editor_fixture.h"

#include "ui/editor/features.h"
#include "ui/features/checker/live_checker.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QSettings>
#include <QSlider>
#include <QStatusBar>

namespace levelweft {
namespace {

QString textsIn(const QWidget& widget) {
    QStringList texts;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        texts += label->text();
    }
    return texts.join('\n');
}

/// `QTest::qWaitForWindowActive` will not do, since a dialog counts as active as soon as its parent is.
bool activate(const QPointer<QWidget>& window) {
    window->activateWindow();
    return QTest::qWaitFor(
        [&] { return !window || !window->isVisible() || QApplication::activeWindow() == window; });
}

} // namespace

EditorFixture::EditorFixture() {
    QSettings().clear();
    shell_ = std::make_unique<Shell>(editorFeatures());
    shell_->resize(1366, 740);
    shell_->show();
    if (!activate(shell_.get())) {
        qFatal("the window did not appear");
    }
    // Queued, so that the timer keeps running while an answer waits inside a dialog of its own.
    QObject::connect(
        &dialogWatch_, &QTimer::timeout, &dialogWatch_, [this] { answerWaitingDialog(); },
        Qt::QueuedConnection);
    dialogWatch_.start(5);
}

EditorFixture::~EditorFixture() {
    settle();
    shell_->showPage(nullptr);
    Workspace& workspace = shell_->workspace();
    while (!workspace.sessions().empty()) {
        workspace.close(*workspace.sessions().back());
    }
    settle();
    if (!answers_.empty()) {
        QTest::qFail("a dialog that the test waited for never opened", __FILE__, __LINE__);
    }
}

void EditorFixture::open(const QString& name, const QByteArray& text) {
    shell_->files().open(written(path(name), text));
    settle();
}

void EditorFixture::saveAs(const QString& name) {
    answerFileDialog(path(name));
    press("Ctrl+Shift+S");
}

void EditorFixture::settle() {
    const Canvas& canvas = shell_->canvas();
    const LiveChecker& checker = *shell_->findChild<LiveChecker*>();
    const auto isIdle = [&] {
        return Job::running().empty() && !checker.isWaiting() &&
               (!canvas.isVisible() || !shell_->workspace().current() || canvas.isFullyDrawn());
    };
    const QDeadlineTimer deadline(120'000);
    for (int quiet = 0; quiet < 2; quiet = isIdle() ? quiet + 1 : 0) {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (!isIdle()) {
            QTest::qSleep(1);
        }
        if (deadline.hasExpired()) {
            qFatal("the editor did not come to rest");
        }
    }
    // Without a window manager, nothing gives the focus back after a dialog.
    if (!QApplication::activeModalWidget() && !QApplication::activePopupWidget() &&
        QApplication::activeWindow() != shell_.get() && shell_->isVisible()) {
        activate(shell_.get());
    }
}

QWidget* EditorFixture::findWidget(const QMetaObject& type, const QString& name, QWidget* parent) {
    QWidget* found = nullptr;
    for (QWidget* widget : (parent ? parent : shell_.get())->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const bool matches = widget->objectName() == name || widget->accessibleName() == name ||
                             (button && button->text().remove('&') == name);
        if (matches && type.cast(widget) &&
            (!found || (found->visibleRegion().isEmpty() && !widget->visibleRegion().isEmpty()))) {
            found = widget;
        }
    }
    if (!found) {
        qFatal("there is no %s called \"%s\"", type.className(), qPrintable(name));
    }
    return found;
}

void EditorFixture::bringIntoView(QWidget& widget) {
    for (QWidget* holder = widget.parentWidget(); holder; holder = holder->parentWidget()) {
        if (qobject_cast<QDockWidget*>(holder)) {
            shell_->showPanel(holder->objectName());
        } else if (auto* area = qobject_cast<QScrollArea*>(holder)) {
            area->ensureWidgetVisible(&widget);
        }
    }
    QCoreApplication::processEvents();
    if (!widget.isVisible()) {
        qFatal("\"%s\" is hidden", qPrintable(widget.objectName() + widget.accessibleName()));
    }
}

void EditorFixture::click(const QString& name, QWidget* parent) {
    auto& button = find<QAbstractButton>(name, parent);
    bringIntoView(button);
    QTest::mouseClick(&button, Qt::LeftButton, {},
                      button.inherits("QCheckBox") ? QPoint(6, button.height() / 2) : QPoint());
    settle();
}

void EditorFixture::press(const QString& keys) {
    QTest::keySequence(QApplication::focusWidget() ? QApplication::focusWidget() : shell_.get(),
                       QKeySequence(keys));
    settle();
}

void EditorFixture::trigger(const QString& id) {
    QAction* action = shell_->commands().find(id);
    if (!action || !action->isEnabled()) {
        qFatal("the command \"%s\" is missing or disabled", qPrintable(id));
    }
    action->trigger();
    settle();
}

void EditorFixture::type(QWidget& box, const QString& text) {
    bringIntoView(box);
    box.setFocus();
    QTest::keySequence(&box, QKeySequence::SelectAll);
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
    if (!QApplication::activeModalWidget()) {
        shell_->canvas().setFocus();
    }
    settle();
}

void EditorFixture::moveMouse(QWidget& widget, QPoint to, Qt::MouseButtons buttons,
                              Qt::KeyboardModifiers modifiers) {
    QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, buttons, modifiers);
    QCoreApplication::sendEvent(&widget, &move);
}

void EditorFixture::dragSlider(QSlider& slider, const QList<double>& fractions) {
    bringIntoView(slider);
    const auto at = [&](double fraction) {
        return QPoint(static_cast<int>(fraction * slider.width()), slider.height() / 2);
    };
    QTest::mousePress(&slider, Qt::LeftButton, {}, at(fractions.first()));
    for (const double fraction : fractions) {
        moveMouse(slider, at(fraction), Qt::LeftButton);
        settle();
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, at(fractions.last()));
    settle();
}

void EditorFixture::choosePrefab(const QString& name) {
    auto& list = find<QListWidget>("prefabs");
    bringIntoView(list);
    const QModelIndex index =
        list.model()->match(list.model()->index(0, 0), Qt::UserRole, name, 1, Qt::MatchExactly).value(0);
    if (!index.isValid()) {
        qFatal("the palette has no \"%s\"", qPrintable(name));
    }
    list.scrollTo(index);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
}

void EditorFixture::clickCell(Cell cell, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    dragCells(cell, cell, modifiers, button);
}

void EditorFixture::dragCells(Cell from, Cell to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
    Canvas& canvas = shell_->canvas();
    const QPoint end = pixelOf(to);
    QTest::mousePress(&canvas, button, modifiers, pixelOf(from));
    moveMouse(canvas, end, button, modifiers);
    QTest::mouseRelease(&canvas, button, modifiers, end);
    settle();
}

void EditorFixture::onDialog(const std::function<void(QWidget&)>& answer) {
    answers_.push_back(answer);
}

void EditorFixture::answerWaitingDialog() {
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (!dialog || answering_.contains(dialog)) {
        return;
    }
    answering_ += dialog;
    lastDialogText = textsIn(*dialog);
    if (answers_.empty()) {
        QTest::qFail(
            qPrintable("an unexpected dialog opened: " + dialog->windowTitle() + ' ' + lastDialogText),
            __FILE__, __LINE__);
    } else {
        const auto answer = answers_.front();
        answers_.pop_front();
        activate(dialog);
        answer(*dialog);
    }
    if (auto* left = qobject_cast<QDialog*>(dialog); left && left->isVisible()) {
        left->reject();
    }
    answering_.removeAll(dialog);
}

void EditorFixture::answerDialog(const QString& button) {
    onDialog([this, button](QWidget& dialog) {
        QTest::mouseClick(&find<QAbstractButton>(button, &dialog), Qt::LeftButton);
    });
}

void EditorFixture::answerFileDialog(const QString& path) {
    onDialog([this, path](QWidget& dialog) {
        auto& name = find<QLineEdit>("fileNameEdit", &dialog);
        name.setFocus();
        // The dialog selects the suggested file once it has listed the folder, and a selection wins over the
        // text.
        for (QAbstractItemView* view : dialog.findChildren<QAbstractItemView*>()) {
            view->clearSelection();
        }
        // With no signal and no event in between, the dialog cannot put its suggestion back.
        const QSignalBlocker quiet(name);
        name.setText(path);
        qobject_cast<QDialog*>(&dialog)->accept();
    });
}

QString EditorFixture::message() {
    return shell_->statusBar()->currentMessage();
}

QString EditorFixture::notices() {
    QStringList texts;
    for (const Notice& notice : session().notices().shown()) {
        texts += notice.text;
    }
    return texts.join('\n');
}

void EditorFixture::screenshot(const QString& name, QWidget* widget) {
    if (const QString folder = qEnvironmentVariable("LEVELWEFT_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(400);
        (widget ? widget : shell_.get())->grab().save(folder + '/' + name + ".png");
    }
}

} // namespace levelweft
