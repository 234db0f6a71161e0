#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace levelweft {
namespace {

/// Reports a key at once, where QKeySequenceEdit would wait a second for more.
class KeyCatcher : public QKeySequenceEdit {
public:
    std::function<void(const QKeySequence&)> pressed;

protected:
    void keyPressEvent(QKeyEvent* event) override {
        QKeySequenceEdit::keyPressEvent(event);
        if (!keySequence().isEmpty()) {
            pressed(QKeySequence(keySequence()[0]));
        }
    }
};

/// Lists every command with its keys. A change applies at once; a key that is taken is refused.
class ShortcutEditor : public QDialog {
public:
    explicit ShortcutEditor(Shell& shell) : QDialog(&shell), actions_(shell.commands()) {
        setWindowTitle("Keyboard Shortcuts");
        resize(600, 520);
        filter_->setPlaceholderText("Search");
        filter_->setAccessibleName("Search commands");
        list_->setAccessibleName("Commands");
        list_->setHeaderLabels({"Command", "Keys"});
        list_->setRootIsDecorated(false);
        list_->header()->resizeSection(0, 380);
        key_->setAccessibleName("New key");
        for (const auto& [spec, action] : actions_.entries()) {
            if (!action->menu()) {
                (new QTreeWidgetItem(list_, {spec.menu.section('/', 0, 0) + " > " + plainText(*action)}))
                    ->setData(0, Qt::UserRole, spec.id);
            }
        }
        list_->sortItems(0, Qt::AscendingOrder);

        auto* remove = new QPushButton("No Key");
        auto* row = new QHBoxLayout;
        row->addWidget(new QLabel("New key"));
        row->addWidget(key_, 1);
        row->addWidget(remove);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
        auto* column = new QVBoxLayout(this);
        column->addWidget(filter_);
        column->addWidget(list_, 1);
        column->addLayout(row);
        column->addWidget(message_);
        column->addWidget(buttons);

        connect(filter_, &QLineEdit::textChanged, this, &ShortcutEditor::refresh);
        key_->pressed = [this](const QKeySequence& key) { assign(key); };
        connect(remove, &QPushButton::clicked, this, [this] { assign({}); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
            actions_.resetKeys();
            refresh();
        });
        refresh();
    }

private:
    void assign(const QKeySequence& key) {
        key_->clear();
        if (!list_->currentItem()) {
            return;
        }
        const QString id = list_->currentItem()->data(0, Qt::UserRole).toString();
        if (const QAction* other = actions_.clashWith(id, key)) {
            message_->setText(QString("%1 is the key of \"%2\". Give that command another key first.")
                                  .arg(key.toString(QKeySequence::NativeText), plainText(*other)));
            return;
        }
        actions_.rebind(id, {key});
        message_->clear();
        refresh();
    }

    void refresh() {
        for (int row = 0; row < list_->topLevelItemCount(); ++row) {
            QTreeWidgetItem& item = *list_->topLevelItem(row);
            item.setText(1, QKeySequence::listToString(
                                actions_.find(item.data(0, Qt::UserRole).toString())->shortcuts(),
                                QKeySequence::NativeText));
            item.setHidden(
                !(item.text(0) + ' ' + item.text(1)).contains(filter_->text(), Qt::CaseInsensitive));
        }
    }

    Actions& actions_;
    QLineEdit* filter_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    KeyCatcher* key_ = new KeyCatcher;
    QLabel* message_ = plainLabel("Choose a command, click in the box, and press its new key.");
};

} // namespace

void installShortcutEditor(Shell& shell) {
    shell.addCommand({.id = "help.shortcuts",
                      .text = "&Keyboard Shortcuts...",
                      .menu = "Help",
                      .needsLevel = false,
                      .run = [&shell] { ShortcutEditor(shell).exec(); }});
}

} // namespace levelweft
