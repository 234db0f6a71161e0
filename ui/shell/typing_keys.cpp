#include "ui/shell/shell.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace levelweft {
namespace {

/// Settles how the panels' text and number boxes share keys with the window's commands. A command first takes
/// what was being typed, so that Save saves what is shown. Escape drops it. Once it is entered, Undo is the
/// level's again.
class TypingKeys : public QObject {
public:
    explicit TypingKeys(Shell& shell) : QObject(&shell), shell_(shell) {
        connect(qApp, &QApplication::focusChanged, this,
                [this](QWidget* /*from*/, QWidget* to) { follow(to); });
        for (const auto& [spec, action] : shell.commands().entries()) {
            action->installEventFilter(this);
        }
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Shortcut && box_) {
            shell_.canvas().setFocus();
        }
        if (watched != box_ ||
            (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)) {
            return false;
        }
        const auto* key = static_cast<QKeyEvent*>(event);
        if (event->type() == QEvent::ShortcutOverride) {
            return !beforeTyping_ && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
        }
        if (key->key() == Qt::Key_Escape) {
            if (beforeTyping_) {
                line().setText(*beforeTyping_);
            }
            shell_.canvas().setFocus();
        } else if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
            beforeTyping_.reset();
        } else if (!beforeTyping_ && !key->text().isEmpty()) {
            beforeTyping_ = line().text();
        }
        return false;
    }

private:
    QLineEdit& line() const {
        return *(box_->inherits("QLineEdit") ? qobject_cast<QLineEdit*>(box_)
                                             : box_->findChild<QLineEdit*>());
    }

    void follow(QWidget* focus) {
        const bool isBox = (qobject_cast<QLineEdit*>(focus) || qobject_cast<QAbstractSpinBox*>(focus)) &&
                           focus->window() == &shell_;
        box_ = isBox ? focus : nullptr;
        beforeTyping_.reset();
        if (box_) {
            box_->installEventFilter(this);
        }
    }

    Shell& shell_;
    QPointer<QWidget> box_;
    /// What the box held before the keys that have not been entered yet.
    std::optional<QString> beforeTyping_;
};

/// This must be installed last, since it filters the events of every command.
} // namespace

void installTypingKeys(Shell& shell) {
    new TypingKeys(shell);
}

} // namespace levelweft
