#include "ui/features/sketch/mapping_choices.h"

#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>

namespace levelweft::mapping_table {
namespace {

/// Edits a prefab or a placing with a list, which takes effect as soon as an entry is chosen.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    ChoiceDelegate(Palette palette, QObject* parent)
        : QStyledItemDelegate(parent), palette_(std::move(palette)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.flags() & Qt::ItemIsEditable) {
            QStyleOption arrow = option;
            arrow.rect.setLeft(option.rect.right() - option.rect.height());
            arrow.rect.adjust(7, 7, -7, -7);
            option.widget->style()->drawPrimitive(QStyle::PE_IndicatorArrowDown, &arrow, painter,
                                                  option.widget);
        }
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&,
                          const QModelIndex& index) const override {
        auto* box = new QComboBox(parent);
        if (index.column() == PrefabColumn) {
            listPrefabs(*box, palette_);
            box->insertItems(0, {automaticChoice, ignoreChoice});
            box->setEditable(true);
            box->setCompleter(nullptr);
            box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 2 * box->fontMetrics().height());
        } else {
            box->addItems(placingChoices);
        }
        box->setAccessibleName(index.model()->headerData(index.column(), Qt::Horizontal).toString());
        connect(box, &QComboBox::activated, this, &ChoiceDelegate::commitSender);
        return box;
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        auto* box = static_cast<QComboBox*>(editor);
        box->setCurrentIndex(box->findText(index.data().toString()));
        box->setCurrentText(index.data().toString());
        if (box->isEditable()) {
            box->lineEdit()->selectAll();
        }
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (const QString choice = static_cast<QComboBox*>(editor)->currentText().trimmed();
            choice != index.data().toString()) {
            model->setData(index, choice);
        }
    }

protected:
    /// Enter ends the edit, and must not go on to close the dialog.
    bool eventFilter(QObject* editor, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter) {
            return QStyledItemDelegate::eventFilter(editor, event);
        }
        commit(static_cast<QWidget*>(editor));
        return true;
    }

private:
    /// An editable list signals once more as it loses the focus, when it has already been closed.
    void commitSender() {
        if (auto* editor = static_cast<QWidget*>(sender()); editor->hasFocus()) {
            commit(editor);
        }
    }

    void commit(QWidget* editor) {
        emit commitData(editor);
        emit closeEditor(editor);
    }

    Palette palette_;
};

} // namespace

QAbstractItemDelegate* newChoiceDelegate(const Palette& palette, QObject* parent) {
    return new ChoiceDelegate(palette, parent);
}

} // namespace levelweft::mapping_table
