#include "core/base/registry.h"
#include "ui/shell/shell.h"

#include <QMouseEvent>
#include <QWindow>

namespace levelweft {
namespace {

/// Drops the second click of a double click when the first has put another control under the pointer, as
/// opening a level from the welcome page does. It would otherwise paint on that level.
class StrayClicks : public QObject {
public:
    explicit StrayClicks(Shell& shell) : QObject(&shell), shell_(shell) { shell.installEventFilter(this); }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (watched == &shell_) {
            if (event->type() == QEvent::Show) {
                shell_.windowHandle()->installEventFilter(this);
            }
            return false;
        }
        if (event->type() == QEvent::MouseButtonPress) {
            earlier_ = std::exchange(latest_,
                                     shell_.childAt(static_cast<QMouseEvent*>(event)->position().toPoint()));
        }
        return event->type() == QEvent::MouseButtonDblClick && earlier_ != latest_;
    }

private:
    Shell& shell_;
    /// What was under the last two presses. The window is told of both before it is told of a double click.
    QPointer<QWidget> earlier_;
    QPointer<QWidget> latest_;
};

} // namespace

void installStrayClicks(Shell& shell) {
    new StrayClicks(shell);
}

} // namespace levelweft
