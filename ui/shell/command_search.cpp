#include "ui/shell/shell.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTreeWidget>

namespace levelweft {
namespace {

/// Finds any command by a few letters of its name or menu.
class CommandSearch : public QDialog {
public:
    explicit CommandSearch(Shell& shell) : QDialog(&shell), actions_(shell.commands()) {
        setWindowTitle("Search Commands");
        resize(520, 380);
        query_->setPlaceholderText("Type a command");
        query_->setAccessibleName("Command");
        query_->installEventFilter(this);
        list_->setAccessibleName("Matching commands");
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        auto* column = new QVBoxLayout(this);
        column->addWidget(query_);
        column->addWidget(list_);
        connect(query_, &QLineEdit::textChanged, this, &CommandSearch::listMatches);
        connect(query_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemActivated, this, &QDialog::accept);
        listMatches();
    }

    QAction* chosen() const {
        return list_->currentItem() ? actions_.find(list_->currentItem()->data(0, Qt::UserRole).toString())
                                    : nullptr;
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        return (key == Qt::Key_Up || key == Qt::Key_Down) && QCoreApplication::sendEvent(list_, event);
    }

private:
    void listMatches() {
        list_->clear();
        const QStringList words = query_->text().split(' ', Qt::SkipEmptyParts);
        int leaders = 0;
        for (const auto& [spec, action] : actions_.entries()) {
            const QString text = QString(spec.menu).replace('/', " > ") + " > " + plainText(*action);
            const auto appears = [&](const QString& word) {
                return text.contains(word, Qt::CaseInsensitive);
            };
            if (action->isEnabled() && !action->menu() && std::ranges::all_of(words, appears)) {
                auto* item =
                    new QTreeWidgetItem({text, action->shortcut().toString(QKeySequence::NativeText)});
                item->setData(0, Qt::UserRole, spec.id);
                const bool leads = plainText(*action).startsWith(query_->text(), Qt::CaseInsensitive);
                list_->insertTopLevelItem(leads ? leaders++ : list_->topLevelItemCount(), item);
            }
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    const Actions& actions_;
    QLineEdit* query_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
};

} // namespace

void installCommandSearch(Shell& shell) {
    shell.addCommand({.id = "help.search",
                      .text = "&Search Commands...",
                      .menu = "Help",
                      .icon = "search",
                      .keys = {"Ctrl+Shift+P"},
                      .needsLevel = false,
                      .run = [&shell] {
                          CommandSearch search(shell);
                          if (search.exec() == QDialog::Accepted && search.chosen()) {
                              search.chosen()->trigger();
                          }
                      }});
}

} // namespace levelweft
