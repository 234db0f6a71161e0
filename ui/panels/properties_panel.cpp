#include "core/base/decimal.h"
#include "core/base/words.h"
#include "core/edit/arranging.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTableWidget>

#include <set>

namespace levelweft {
namespace {

enum Row { Position, Rotation, Scale };
const QStringList rowNames = {"Position", "Rotation", "Scale"};
constexpr int mostPropertyRows = 100;
/// Reading the properties of more different objects than this would stall the window.
constexpr std::size_t mostReadFields = 2000;

/// What the selected objects have in common. A null optional stands for "mixed".
struct Summary {
    std::optional<Name> prefab;
    std::array<std::array<std::optional<float>, 3>, 3> numbers;
    std::vector<std::pair<QString, std::optional<QString>>> properties;
};

Summary summarize(const Level& level, const ObjectIds& ids) {
    const Object& first = level.objects[ids.front()];
    const std::array<Vec3, 3> wanted = {first.position, first.rotation, first.fields.scale()};
    std::array<std::array<bool, 3>, 3> differs{};
    bool prefabsDiffer = false;
    std::vector<Fields> fields = {first.fields};
    std::set<std::uint32_t> seenFields = {first.fields.number()};
    for (const ObjectId id : ids) {
        const Object& object = level.objects[id];
        const Vec3 scale = object.fields == first.fields ? wanted[Scale] : object.fields.scale();
        for (int axis = 0; axis < 3; ++axis) {
            differs[Position][axis] |= object.position[axis] != wanted[Position][axis];
            differs[Rotation][axis] |= object.rotation[axis] != wanted[Rotation][axis];
            differs[Scale][axis] |= scale[axis] != wanted[Scale][axis];
        }
        prefabsDiffer = prefabsDiffer || object.prefab != first.prefab;
        if (object.fields != first.fields && fields.size() < mostReadFields &&
            seenFields.insert(object.fields.number()).second) {
            fields.push_back(object.fields);
        }
    }
    Summary summary{prefabsDiffer ? std::nullopt : std::optional(first.prefab)};
    for (int at = 0; at < 9; ++at) {
        summary.numbers[at / 3][at % 3] =
            differs[at / 3][at % 3] ? std::nullopt : std::optional(wanted[at / 3][at % 3]);
    }
    QStringList keys = {"scale"};
    for (const Fields& some : fields) {
        for (const auto& entry : some.entries()) {
            if (!keys.contains(entry.first) && keys.size() <= mostPropertyRows) {
                keys += entry.first;
                const bool isShared =
                    fields.size() < mostReadFields &&
                    std::ranges::all_of(
                        fields,
                        [&](const Fields& other) { return other.value(entry.first) == entry.second; });
                summary.properties.emplace_back(entry.first,
                                                isShared ? std::optional(entry.second) : std::nullopt);
            }
        }
    }
    return summary;
}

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
        grid->addWidget(table_, 5, 0, 1, 4);
        grid->addWidget(hintLabel("Clear a property's name to remove it."), 6, 0, 1, 4);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(8, 8, 8, 8);
        column->addWidget(heading_);
        column->addWidget(details_, 100);
        column->addStretch(1);

        connect(prefab_, &QComboBox::textActivated, this, [this](const QString& name) {
            change("Change prefab", [prefab = Name(name)](Object& object) { object.prefab = prefab; });
        });
        connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
            const QTableWidgetItem& key = *table_->item(item->row(), 0);
            const std::optional<QString> value =
                item->column() == 1 ? std::optional(item->text()) : std::nullopt;
            changeProperty(key.data(Qt::UserRole).toString(), key.text().trimmed(), value);
        });
        connect(&shell.workspace(), &Workspace::historyChanged, this, &PropertiesPanel::markStale);
        connect(&shell.workspace(), &Workspace::selectionChanged, this, &PropertiesPanel::markStale);
    }

protected:
    /// A panel that is behind another's tab is never painted, and so never pays for a large selection.
    void paintEvent(QPaintEvent* /*event*/) override {
        if (std::exchange(isStale_, false)) {
            QMetaObject::invokeMethod(this, [this] { refresh(); }, Qt::QueuedConnection);
        }
    }

private:
    void markStale() {
        isStale_ = true;
        update();
    }

    void refresh() {
        const Session* session = shell_.workspace().current();
        const ObjectIds ids = session ? session->selection().ids() : ObjectIds();
        details_->setVisible(!ids.empty());
        heading_->setText(ids.empty() ? "Select objects (R) to see and change their properties."
                                      : counted(std::ssize(ids), "object"));
        if (ids.empty()) {
            return;
        }
        const Summary summary = summarize(session->level(), ids);
        listPrefabs(*prefab_, session->palette());
        prefab_->setPlaceholderText(summary.prefab ? summary.prefab->text() : "mixed");
        prefab_->setCurrentIndex(summary.prefab ? prefab_->findText(summary.prefab->text()) : -1);
        for (int at = 0; at < 9; ++at) {
            const std::optional<float> value = summary.numbers[at / 3][at % 3];
            numbers_[at / 3][at % 3]->setText(value ? decimal(*value) : QString());
        }
        const QSignalBlocker quiet(table_);
        table_->setRowCount(static_cast<int>(summary.properties.size()) + 1);
        for (int row = 0; row < table_->rowCount(); ++row) {
            const auto [key, value] = row < std::ssize(summary.properties)
                                          ? summary.properties[row]
                                          : std::pair(QString(), std::optional(QString()));
            table_->setItem(row, 0, new QTableWidgetItem(key));
            table_->item(row, 0)->setData(Qt::UserRole, key);
            table_->setItem(row, 1, new QTableWidgetItem(value.value_or("(mixed)")));
            table_->item(row, 1)->setFlags(key.isEmpty() ? Qt::NoItemFlags : table_->item(row, 1)->flags());
        }
    }

    void change(const QString& stepName, const std::function<void(Object&)>& apply) {
        if (Session* session = shell_.workspace().current()) {
            session->edit(stepName, [&](Level& level) {
                changeObjects(level, session->selection().ids(), [&](Object object) {
                    apply(object);
                    return object;
                });
            });
        }
        markStale();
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
        change("Set " + rowNames[row].toLower() + ' ' + "XYZ"[axis], [&](Object& object) {
            Vec3 scale = object.fields.scale();
            (row == Position ? object.position : (row == Rotation ? object.rotation : scale))[axis] = *value;
            object.fields = row == Scale ? object.fields.withScale(scale) : object.fields;
        });
    }

    /// Renames, adds or removes a property, or with `value` sets it.
    void changeProperty(const QString& from, const QString& to, const std::optional<QString>& value) {
        std::map<std::uint32_t, Fields> changed;
        change(to.isEmpty() ? "Remove property" : "Set property " + to, [&](Object& object) {
            const auto [entry, isNew] = changed.try_emplace(object.fields.number(), object.fields);
            const std::optional<QString> old =
                isNew ? object.fields.value(from.isEmpty() ? to : from) : std::nullopt;
            if (isNew && from != to) {
                entry->second = entry->second.without(from);
            }
            if (isNew && !to.isEmpty() && (value || old || from.isEmpty())) {
                entry->second = entry->second.with(to, value.value_or(old.value_or(QString())));
            }
            object.fields = entry->second;
        });
    }

    Shell& shell_;
    QLabel* heading_ = hintLabel();
    QWidget* details_ = new QWidget;
    QComboBox* prefab_ = new QComboBox;
    std::array<std::array<QLineEdit*, 3>, 3> numbers_{};
    QTableWidget* table_ = new QTableWidget;
    bool isStale_ = true;
};

const Registration<Feature> registration([] {
    return Feature{58, [](Shell& shell) {
                       shell.addPanel("properties", "Properties", DockPlace::Library,
                                      scrolling(new PropertiesPanel(shell)));
                   }};
});

} // namespace
} // namespace levelweft
