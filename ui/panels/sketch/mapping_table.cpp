#include "ui/panels/sketch/mapping_table.h"

#include "core/sketch/legend.h"
#include "core/sketch/mapping.h"
#include "ui/panels/sketch/swatch.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>

#include <numeric>

namespace levelweft {
namespace {

enum Column { KeyColumn, CountColumn, PrefabColumn, PlacingColumn };

const QString ignoreChoice = "(ignore)";
const QString automaticChoice = "(automatic)";
/// In the order of `Placing`.
const QStringList placingChoices = {"Automatic", "Fill cells", "One object"};

/// Colors come first, and ids, which editors make up by the hundred, last.
int rankOf(const SketchKey& key) {
    return key.color != 0 ? 0 : (key.text.startsWith("layer:") ? 1 : (key.text.startsWith('.') ? 2 : 3));
}

/// Edits a prefab or a placing with a list, which takes effect as soon as an entry is chosen.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    ChoiceDelegate(Palette palette, QObject* parent)
        : QStyledItemDelegate(parent), palette_(std::move(palette)) {}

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

class MappingModel : public QAbstractTableModel {
public:
    MappingModel(MappingTable& table, std::shared_ptr<const Sketch> sketch, const Palette& palette)
        : QAbstractTableModel(&table), table_(table), sketch_(std::move(sketch)), prefabs_(palette),
          legend_(sketch_->keys.size()) {
        listRows(sketch_->keyCounts());
    }

    /// A flag for each key: whether the row stands for it. Empty for no row.
    std::vector<bool> keysAt(const QModelIndex& at) const {
        std::vector<bool> flags;
        for (std::size_t key = 0; at.isValid() && key < legend_.size(); ++key) {
            flags.push_back(legend_[key].mergedInto.value_or(key) == rows_[at.row()]);
        }
        return flags;
    }

    void setLegend(const Legend& legend) {
        legend_ = legend;
        if (std::vector<qint64> counts = mergedCounts(legend, sketch_->keyCounts()); counts != counts_) {
            listRows(std::move(counts));
        } else if (!rows_.empty()) {
            emit dataChanged(index(0, PrefabColumn), index(rowCount({}) - 1, PlacingColumn));
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex&) const override { return PlacingColumn + 1; }

    Qt::ItemFlags flags(const QModelIndex& at) const override {
        return QAbstractTableModel::flags(at).setFlag(Qt::ItemIsEditable, at.column() >= PrefabColumn);
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        const bool isDrawing = sketch_->isDrawing();
        const QStringList titles = {isDrawing ? "Color or label" : "Color", isDrawing ? "Shapes" : "Pixels",
                                    "Becomes", "Placing"};
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles[column] : QVariant();
    }

    QVariant data(const QModelIndex& at, int role) const override {
        const SketchKey& key = sketch_->keys[rows_[at.row()]];
        const Meaning& meaning = legend_[rows_[at.row()]];
        const bool isPrefab = at.column() == PrefabColumn;
        if (role == Qt::DisplayRole) {
            const QString nothing = meaning.isMapped ? ignoreChoice : automaticChoice;
            return QVariantList{key.text, counts_[rows_[at.row()]],
                                meaning.object.exists() ? meaning.object.prefab.text() : nothing,
                                placingChoices[static_cast<int>(meaning.placing)]}
                .at(at.column());
        }
        if (role == Qt::DecorationRole && at.column() == KeyColumn && key.color != 0) {
            return swatch(key.color);
        }
        const bool isOpen = !meaning.isMapped && key.color != 0;
        if (role == Qt::DecorationRole && isPrefab && isOpen) {
            return icon("warning", colors::warning);
        }
        if (role == Qt::DecorationRole && isPrefab && meaning.object.exists()) {
            return prefabIcon(prefabs_[meaning.object.prefab]);
        }
        if (role == Qt::ToolTipRole && at.column() == KeyColumn) {
            return plainTip(key.text);
        }
        if (role == Qt::ToolTipRole && isPrefab) {
            return isOpen ? "No prefab has this color. Click to choose one." : "Click to choose a prefab.";
        }
        return {};
    }

    bool setData(const QModelIndex& at, const QVariant& value, int /*role*/) override {
        const QString& key = sketch_->keys[rows_[at.row()]].text;
        const QString choice = value.toString();
        if (at.column() == PlacingColumn) {
            emit table_.ruleChosen("place", key, placingNames().value(placingChoices.indexOf(choice)));
        } else if (choice == automaticChoice || choice.isEmpty()) {
            emit table_.ruleChosen("map", key, std::nullopt);
        } else {
            emit table_.ruleChosen("map", key, choice == ignoreChoice ? QString("") : choice);
        }
        return true;
    }

private:
    void listRows(std::vector<qint64> counts) {
        beginResetModel();
        counts_ = std::move(counts);
        rows_.resize(counts_.size());
        std::iota(rows_.begin(), rows_.end(), 0);
        std::erase_if(rows_, [&](std::size_t key) { return counts_[key] == 0; });
        std::ranges::sort(rows_, {}, [&](std::size_t key) {
            return std::tuple(rankOf(sketch_->keys[key]), -counts_[key], key);
        });
        endResetModel();
    }

    MappingTable& table_;
    std::shared_ptr<const Sketch> sketch_;
    mutable PrefabTable prefabs_;
    /// The key in each row.
    std::vector<std::size_t> rows_;
    Legend legend_;
    /// For each key, with the stray colors that are merged into it.
    std::vector<qint64> counts_;
};

MappingTable::MappingTable(const std::shared_ptr<const Sketch>& sketch, const Palette& palette)
    : model_(new MappingModel(*this, sketch, palette)) {
    setAccessibleName("Mapping");
    setModel(model_);
    setItemDelegate(new ChoiceDelegate(palette, this));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setShowGrid(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    connect(this, &QTableView::entered, this,
            [this](const QModelIndex& at) { emit pointedAt(model_->keysAt(at)); });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& at) {
        if (at.flags() & Qt::ItemIsEditable) {
            edit(at);
        }
    });
    connect(this, &QTableView::viewportEntered, this, [this] { emit pointedAt({}); });
}

void MappingTable::showLegend(const Legend& legend) {
    model_->setLegend(legend);
}

void MappingTable::leaveEvent(QEvent* /*event*/) {
    emit pointedAt({});
}

void MappingTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (previous.isValid()) {
        emit pointedAt(model_->keysAt(current));
    }
}

} // namespace levelweft
