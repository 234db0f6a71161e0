#include "ui/features/dressing/rules/variant_table.h"

#include "ui/features/tilesets/sheet_view.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>

namespace levelweft {
namespace {

enum VariantColumn {
    NumberColumn,
    PrefabColumn,
    WeightColumn,
    RightColumn,
    DownColumn,
    TurnColumn,
    LiftColumn,
    FieldsColumn
};

QPushButton* pageButton(const QString& text, const std::function<void()>& clicked) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, clicked);
    return button;
}

} // namespace

VariantTable::VariantTable(const Palette& project, std::function<void(const Variants&)> edited)
    : project_(project), edited_(std::move(edited)), table_(new QTableWidget(0, FieldsColumn + 1)),
      sources_(new QComboBox), prefabs_(new QComboBox), scroller_(new QScrollArea),
      sheet_(new SheetView([] {})) {
    table_->setAccessibleName("Variants");
    table_->setHorizontalHeaderLabels({"No.", "Places", "Weight", "Right", "Down", "Turn", "Lift", "Fields"});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setMinimumSectionSize(24);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(26);
    table_->setIconSize({22, 22});
    table_->setTabKeyNavigation(false);
    sources_->setAccessibleName("Add from");
    for (const Tileset& tileset : project.tilesets) {
        sources_->addItem(tileset.name);
    }
    sources_->addItem("Prefabs");
    prefabs_->setAccessibleName("Prefab to add");
    listPrefabs(*prefabs_, project);
    scroller_->setWidget(sheet_);
    scroller_->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(sources_, 1);
    buttons->addWidget(pageButton("Add as Variants", [this] { add(false); }));
    buttons->addWidget(pageButton("Add as a Stamp", [this] { add(true); }));
    buttons->addWidget(iconButton("delete", "Remove the chosen rows", [this] { removeChosenRows(); }));
    sources_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_, 1);
    column->addLayout(buttons);
    column->addWidget(prefabs_);
    column->addWidget(scroller_, 1);

    connect(sources_, &QComboBox::currentIndexChanged, this, &VariantTable::showSource);
    // Queued, because showing the variants again replaces the cell that is being edited.
    connect(
        table_, &QTableWidget::cellChanged, this, [this] { change(variantsInRows()); }, Qt::QueuedConnection);
    showSource();
}

void VariantTable::showVariants(const Variants& variants) {
    const QSignalBlocker quiet(table_);
    const bool wasEmpty = std::exchange(variants_, variants).empty();
    table_->setRowCount(0);
    for (int number = 0; number < std::ssize(variants); ++number) {
        const RuleVariant& variant = variants[number];
        // A variant with no parts gets one empty row.
        for (const RulePart& part : variant.parts.empty() ? std::vector<RulePart>(1) : variant.parts) {
            const QStringList cells = {QString::number(number + 1),
                                       part.prefab.text(),
                                       QString::number(variant.weight),
                                       QString::number(part.at.x(), 'g', 15),
                                       QString::number(part.at.y(), 'g', 15),
                                       QString::number(part.turn),
                                       QString::number(part.lift),
                                       QString::fromUtf8(QByteArrayView(part.fields.view()))};
            const int row = table_->rowCount();
            table_->insertRow(row);
            for (int at = 0; at < cells.size(); ++at) {
                table_->setItem(row, at, new QTableWidgetItem(cells[at]));
            }
            table_->item(row, NumberColumn)->setData(Qt::UserRole, number);
            if (!part.prefab.isEmpty()) {
                table_->item(row, PrefabColumn)->setIcon(prefabIcon(project_.describe(part.prefab)));
            }
        }
    }
    if (wasEmpty && !variants.empty() && !variants.front().parts.empty()) {
        const std::optional<TileOfSet> tile = project_.tileNamed(variants.front().parts.front().prefab);
        sources_->setCurrentIndex(tile ? sources_->findText(tile->set.name) : sources_->count() - 1);
    }
}

void VariantTable::showSource() {
    const bool isSheet = sources_->currentIndex() < std::ssize(project_.tilesets);
    prefabs_->setVisible(!isSheet);
    scroller_->setVisible(isSheet);
    if (isSheet) {
        sheet_->showTileset(project_.tilesets[sources_->currentIndex()]);
        sheet_->setZoom(std::max(sheet_->zoomToFit(440), 1.0));
    }
}

std::vector<RulePart> VariantTable::chosenParts() const {
    if (sources_->currentIndex() >= std::ssize(project_.tilesets)) {
        return prefabs_->count() == 0 ? std::vector<RulePart>()
                                      : std::vector<RulePart>{{Name(prefabs_->currentText())}};
    }
    std::vector<RulePart> parts;
    const QRect block = sheet_->block();
    for (int at = 0; at < block.width() * block.height(); ++at) {
        const QPoint place(at % block.width(), at / block.width());
        if (const int id = sheet_->tileAt(block.topLeft() + place); id >= 0) {
            parts.push_back({project_.tilesets[sources_->currentIndex()].prefabName(id), place});
        }
    }
    return parts;
}

void VariantTable::add(bool asStamp) {
    const std::vector<RulePart> parts = chosenParts();
    Variants variants = variants_;
    if (asStamp && !parts.empty()) {
        variants.push_back({parts});
    }
    for (auto part = parts.begin(); !asStamp && part != parts.end(); ++part) {
        variants.push_back({{{part->prefab}}});
    }
    change(variants);
}

void VariantTable::removeChosenRows() {
    for (int row = table_->rowCount(); row-- > 0;) {
        if (table_->selectionModel()->rowIntersectsSelection(row)) {
            table_->removeRow(row);
        }
    }
    change(variantsInRows());
}

VariantTable::Variants VariantTable::variantsInRows() const {
    std::map<double, RuleVariant> byNumber;
    for (int row = 0; row < table_->rowCount(); ++row) {
        const auto text = [&](VariantColumn column) { return table_->item(row, column)->text().trimmed(); };
        const auto number = [&](VariantColumn column, double otherwise) {
            bool isNumber = false;
            const double value = text(column).replace(',', '.').toDouble(&isNumber);
            return isNumber && std::abs(value) < 1e6 ? value : otherwise;
        };
        const RuleVariant& was = variants_[table_->item(row, NumberColumn)->data(Qt::UserRole).toInt()];
        RuleVariant& variant =
            byNumber.try_emplace(number(NumberColumn, 0), RuleVariant{{}, was.weight, was.isOpaque})
                .first->second;
        // The weight can be typed into any row of a stamp.
        if (const int weight = qRound(number(WeightColumn, 1)); weight != was.weight) {
            variant.weight = weight;
        }
        if (!text(PrefabColumn).isEmpty()) {
            variant.parts.push_back({Name(text(PrefabColumn)),
                                     {number(RightColumn, 0), number(DownColumn, 0)},
                                     number(TurnColumn, 0),
                                     number(LiftColumn, 0),
                                     Fields(text(FieldsColumn).toStdString())});
        }
    }
    Variants variants;
    std::ranges::transform(byNumber, std::back_inserter(variants),
                           [](const auto& entry) { return entry.second; });
    return variants;
}

void VariantTable::change(const Variants& variants) {
    const QPoint current(table_->currentColumn(), table_->currentRow());
    showVariants(variants);
    table_->setCurrentCell(std::min(current.y(), table_->rowCount() - 1), current.x());
    edited_(variants);
}

} // namespace levelweft
