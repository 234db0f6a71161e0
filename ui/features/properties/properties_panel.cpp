#include "core/base/decimal.h"
#include "core/base/words.h"
#include "core/edit/layer_edits.h"
#include "core/edit/painting.h"
#include "core/edit/selection_summary.h"
#include "ui/features/properties/typed_properties.h"
#include "ui/session/bulk_edit.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_box.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace levelweft {
namespace {

using enum SelectionSummary::Row;
const QStringList rowNames = {"Position", "Rotation", "Scale"};

/// Labels the empty last row, which would otherwise not be seen.
class NewRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == 0 && option->text.isEmpty()) {
            option->text = "Add...";
            option->palette.setBrush(QPalette::Text, option->palette.placeholderText());
        }
    }
};

/// The numbers and custom properties of the selected objects. A change applies to all of them.
class PropertiesPanel : public QWidget {
public:
    explicit PropertiesPanel(Shell& shell) : shell_(shell) {
        auto* grid = new QGridLayout(details_);
        grid->setContentsMargins({});
        prefab_->setAccessibleName("Prefab");
        grid->addWidget(new QLabel("Prefab"), 0, 0);
        grid->addWidget(prefab_, 0, 1, 1, 3);
        for (int at = 0; at < 9; ++at) {
            const int row = at / 3;
            const int axis = at % 3;
            QLineEdit* line = numbers_[row][axis] = new QLineEdit;
            line->setAccessibleName(rowNames[row] + ' ' + "XYZ"[axis]);
            line->setPlaceholderText("mixed");
            connect(line, &QLineEdit::editingFinished, this, [=, this] { setNumber(*line, row, axis); });
            grid->addWidget(line, row + 2, axis + 1);
            if (axis == 0) {
                grid->addWidget(new QLabel(rowNames[row]), row + 2, 0);
                grid->addWidget(hintLabel(QString("XYZ"[row])), 1, row + 1);
            }
        }
        table_->setAccessibleName("Custom properties");
        table_->setColumnCount(2);
        table_->setHorizontalHeaderLabels({"Property", "Value"});
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        table_->verticalHeader()->hide();
        table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                                QAbstractItemView::AnyKeyPressed);
        connect(table_, &QTableWidget::itemClicked, table_, &QTableWidget::editItem);
        table_->setTabKeyNavigation(false);
        table_->setAlternatingRowColors(true);
        table_->setItemDelegate(new NewRowDelegate(table_));
        grid->addWidget(typed_, 5, 0, 1, 4);
        grid->addWidget(table_, 6, 0, 1, 4);
        grid->addWidget(hintLabel("Clear a property's name to remove it."), 7, 0, 1, 4);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 8, 8, 8);
        column->addWidget(heading_);
        column->addWidget(details_, 100);
        column->addStretch(1);

        connect(prefab_, &QComboBox::textActivated, this, [this](const QString& name) {
            change("Change prefab", [prefab = Name(name), prefabs = shell_.workspace().palette()](
                                        Level& level, const ObjectIds& ids) {
                setPrefab(level, ids, prefab);
                dropRedundantLayerFields(level, prefabs, ids);
            });
        });
        connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
            const QTableWidgetItem& key = *table_->item(item->row(), 0);
            const std::optional<QString> value =
                item->column() == 1 ? std::optional(item->text()) : std::nullopt;
            changeProperty(key.data(Qt::UserRole).toString(), key.text().trimmed(), value);
        });
        connect(&shell.workspace(), &Workspace::historyChanged, this, &PropertiesPanel::markStale);
        connect(&shell.workspace(), &Workspace::selectionChanged, this, &PropertiesPanel::markStale);
        connect(&shell.workspace(), &Workspace::paletteChanged, this, &PropertiesPanel::markStale);
        connect(typed_, &TypedProperties::outdated, this, &PropertiesPanel::markStale);
    }

protected:
    /// A panel that is behind another's tab is never painted, and so never pays for a large selection.
    void paintEvent(QPaintEvent* /*event*/) override {
        if (isStale_) {
            QMetaObject::invokeMethod(this, [this] { refresh(); }, Qt::QueuedConnection);
        }
    }

private:
    void markStale() {
        isStale_ = true;
        update();
    }

    void refresh() {
        if (!std::exchange(isStale_, false)) {
            return;
        }
        const Session* session = shell_.workspace().current();
        const Selection selection = session ? session->selection() : Selection();
        const ObjectIds& ids = selection.ids();
        details_->setVisible(!ids.empty());
        heading_->setText(ids.empty() ? "Select objects (R) to see and change their properties."
                                      : counted(std::ssize(ids), "object"));
        if (ids.empty()) {
            return;
        }
        SelectionSummary summary = summarize(session->level().objects, ids);
        typed_->showSelection(summary);
        listPrefabs(*prefab_, session->palette());
        prefab_->setPlaceholderText(summary.prefab ? summary.prefab->text() : "mixed");
        prefab_->setCurrentIndex(summary.prefab ? prefab_->findText(summary.prefab->text()) : -1);
        for (int at = 0; at < 9; ++at) {
            const std::optional<float> value = summary.numbers[at / 3][at % 3];
            showText(*numbers_[at / 3][at % 3], value ? decimal(*value) : QString());
        }
        const QSignalBlocker quiet(table_);
        table_->setRowCount(static_cast<int>(summary.properties.size()) + 1);
        for (int row = 0; row < table_->rowCount(); ++row) {
            const auto [key, value] = row < std::ssize(summary.properties)
                                          ? summary.properties[row]
                                          : std::pair(QString(), std::optional(QString()));
            showCell(row, 0, key).setData(Qt::UserRole, key);
            showCell(row, 1, value.value_or("(mixed)"))
                .setFlags(key.isEmpty() ? Qt::NoItemFlags : table_->item(row, 0)->flags());
        }
    }

    /// A cell keeps its item, since a new one would reset the editor that may be open on it.
    QTableWidgetItem& showCell(int row, int column, const QString& text) {
        if (!table_->item(row, column)) {
            table_->setItem(row, column, new QTableWidgetItem);
        }
        table_->item(row, column)->setText(text);
        return *table_->item(row, column);
    }

    void change(const QString& stepName, const std::function<void(Level&, const ObjectIds&)>& apply) {
        if (const Session* session = shell_.workspace().current()) {
            applyBulkEdit(shell_.workspace(), stepName, static_cast<double>(session->selection().count()),
                          [apply](const Document& document, Transaction& transaction) {
                              apply(transaction.level, document.selection().ids());
                              return QString();
                          });
        }
        markStale();
    }

    /// Goes on from a new property's name to its value.
    void editValueOf(const QString& key) {
        typed_->edit(key);
        refresh();
        for (int row = 0; row < table_->rowCount(); ++row) {
            if (table_->item(row, 0)->text() == key) {
                table_->setCurrentCell(row, 1);
                table_->editItem(table_->item(row, 1));
            }
        }
    }

    void setNumber(QLineEdit& line, int row, int axis) {
        if (!line.isModified()) {
            return;
        }
        line.setModified(false);
        const std::optional<float> value =
            parseDecimal(line.text().trimmed().replace(',', '.').toStdString());
        if (!value) {
            shell_.say(QString("\"%1\" is not a number.").arg(line.text()));
            markStale();
            return;
        }
        change("Set " + rowNames[row].toLower() + ' ' + "XYZ"[axis], [=](Level& level, const ObjectIds& ids) {
            if (row == Scale) {
                changeFields(level, ids, [&](Fields fields) {
                    Vec3 scale = fields.scale();
                    scale[axis] = *value;
                    return fields.withScale(scale);
                });
            } else {
                level.objects.change(ids, [&](Object object) {
                    (row == Position ? object.position : object.rotation)[axis] = *value;
                    return object;
                });
            }
        });
    }

    /// Renames, adds or removes a property, or with `value` sets it.
    void changeProperty(const QString& from, const QString& to, const std::optional<QString>& value) {
        const auto changed = [=](Fields fields) {
            const std::optional<QString> old = fields.value(from.isEmpty() ? to : from);
            fields = from == to ? fields : fields.without(from);
            const bool isSet = !to.isEmpty() && (value || old || from.isEmpty());
            return isSet ? fields.with(to, value.value_or(old.value_or(QString()))) : fields;
        };
        change(to.isEmpty() ? "Remove property" : "Set property " + to,
               [changed](Level& level, const ObjectIds& ids) { changeFields(level, ids, changed); });
        if (from.isEmpty() && !to.isEmpty()) {
            QMetaObject::invokeMethod(this, [this, to] { editValueOf(to); }, Qt::QueuedConnection);
        }
    }

    Shell& shell_;
    QLabel* heading_ = hintLabel();
    QWidget* details_ = new QWidget;
    QComboBox* prefab_ = new QComboBox;
    std::array<std::array<QLineEdit*, 3>, 3> numbers_{};
    TypedProperties* typed_ = new TypedProperties(shell_);
    QTableWidget* table_ = new QTableWidget;
    bool isStale_ = true;
};

} // namespace

void installPropertiesPanel(Shell& shell) {
    shell.addPanel("properties", "Properties", DockPlace::Library, scrolling(new PropertiesPanel(shell)));
}

} // namespace levelweft
