#include "ui/features/sketch/mapping_table.h"

#include "core/sketch/legend.h"
#include "core/sketch/mapping.h"
#include "ui/features/sketch/mapping_choices.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QMouseEvent>

#include <numeric>

namespace levelweft {
namespace {

using namespace mapping_table;

/// Colors come first, and ids, which editors make up by the hundred, last.
int rankOf(const SketchKey& key) {
    return key.color != 0 ? 0 : (key.text.startsWith("layer:") ? 1 : (key.text.startsWith('.') ? 2 : 3));
}

/// An id is spelled like a color, so every key that is not a color is labelled with its kind.
QString titleOf(const SketchKey& key) {
    const QStringList titles = {key.text, "layer " + key.text.section(':', 1), "class " + key.text.mid(1),
                                "id " + key.text.mid(1)};
    return titles[rankOf(key)];
}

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
        const LegendEntry& meaning = legend_[rows_[at.row()]];
        const bool isPrefab = at.column() == PrefabColumn;
        if (role == Qt::DisplayRole) {
            const QString nothing =
                meaning.isMapped ? ignoreChoice : (key.color != 0 ? "(left out)" : automaticChoice);
            return QVariantList{titleOf(key), counts_[rows_[at.row()]],
                                meaning.object.exists() ? meaning.object.prefab.text() : nothing,
                                placingChoices[static_cast<int>(meaning.placing)]}
                .at(at.column());
        }
        if (role == Qt::DecorationRole && at.column() == KeyColumn && key.color != 0) {
            return swatch(key.color);
        }
        const bool isUnmapped = !meaning.isMapped && key.color != 0;
        const bool isManySpawns = meaning.object.exists() &&
                                  prefabs_[meaning.object.prefab].role == Role::Spawn &&
                                  counts_[rows_[at.row()]] > 1;
        if (role == Qt::ToolTipRole && isPrefab && isManySpawns) {
            return "This gives several spawns, and a level needs one. Click to choose another prefab.";
        }
        if (role == Qt::DecorationRole && isPrefab && (isUnmapped || isManySpawns)) {
            return icon("warning", colors::warning);
        }
        if (role == Qt::DecorationRole && isPrefab && meaning.object.exists()) {
            return prefabIcon(prefabs_[meaning.object.prefab]);
        }
        if (role == Qt::ToolTipRole && at.column() == KeyColumn) {
            return plainTip(key.text);
        }
        if (role == Qt::ToolTipRole && isPrefab) {
            return isUnmapped ? "No prefab has this color. Click to choose one."
                              : "Click to choose a prefab.";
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
            emit table_.ruleChosen("map", key, choice == ignoreChoice ? QString("") : asInPalette(choice));
        }
        return true;
    }

private:
    /// "exit" is taken for Exit, unless the palette has both.
    QString asInPalette(const QString& typed) const {
        const std::vector<Prefab>& known = prefabs_.palette().prefabs;
        const auto alike = std::ranges::find_if(known, [&](const Prefab& prefab) {
            return prefab.name.text().compare(typed, Qt::CaseInsensitive) == 0;
        });
        return alike == known.end() || prefabs_.palette().find(Name(typed)) ? typed : alike->name.text();
    }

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
    /// The count of each key, including the stray colors that are merged into it.
    std::vector<qint64> counts_;
};

MappingTable::MappingTable(const std::shared_ptr<const Sketch>& sketch, const Palette& palette)
    : model_(new MappingModel(*this, sketch, palette)) {
    setAccessibleName("Mapping");
    setModel(model_);
    setItemDelegate(newChoiceDelegate(palette, this));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setShowGrid(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(CountColumn, QHeaderView::Fixed);
    horizontalHeader()->resizeSection(CountColumn, fontMetrics().horizontalAdvance("0000000000"));
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    connect(this, &QTableView::entered, this,
            [this](const QModelIndex& at) { emit pointedAt(model_->keysAt(at)); });
    connect(this, &QTableView::viewportEntered, this, [this] { emit pointedAt({}); });
}

void MappingTable::showLegend(const Legend& legend) {
    model_->setLegend(legend);
}

void MappingTable::mouseReleaseEvent(QMouseEvent* event) {
    QTableView::mouseReleaseEvent(event);
    const QModelIndex at = indexAt(event->pos());
    if (event->button() != Qt::LeftButton || at != currentIndex() || !(at.flags() & Qt::ItemIsEditable)) {
        return;
    }
    edit(at);
    // A click on a prefab's name is for typing another; any other asks for the list.
    const bool isOnArrow = event->pos().x() > visualRect(at).right() - rowHeight(at.row());
    if (auto* box = qobject_cast<QComboBox*>(indexWidget(at)); box && (isOnArrow || !box->isEditable())) {
        box->showPopup();
    }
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
