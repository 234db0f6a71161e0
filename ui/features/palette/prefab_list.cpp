#include "ui/features/palette/prefab_list.h"

#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QSettings>
#include <QStyledItemDelegate>

#include <algorithm>

namespace levelweft {
namespace {

enum ItemRole { NameRole = Qt::UserRole, GroupRole, WordsRole, FoldedRole };

constexpr const char* starterKit = "Starter kit";
constexpr const char* foldedKey = "palette/foldedGroups";

/// A built-in prefab that was given a sprite or a model has become the project's own.
QString groupOf(const Prefab& prefab) {
    if (!prefab.group.isEmpty()) {
        return prefab.group;
    }
    return prefab.sprite.isEmpty() && prefab.model.isEmpty() && Palette::builtIn().find(prefab.name)
               ? starterKit
               : "This project";
}

bool isHeading(const QListWidgetItem* item) {
    return item && !item->data(NameRole).isValid();
}

/// A heading is as wide as the list, which gives it a row of its own.
class HeadingDelegate : public QStyledItemDelegate {
public:
    explicit HeadingDelegate(QListView& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (index.data(NameRole).isValid()) {
            return index.data(Qt::SizeHintRole).toSize();
        }
        const int scrollBar = list_.style()->pixelMetric(QStyle::PM_ScrollBarExtent);
        return {list_.maximumViewportSize().width() - scrollBar - 6, option.fontMetrics.height() + 10};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (index.data(NameRole).isValid()) {
            QStyledItemDelegate::paint(painter, option, index);
            return;
        }
        const int side = option.rect.height();
        QStyleOption arrow = option;
        arrow.rect = QRect(option.rect.topLeft(), QSize(side, side)).adjusted(5, 5, -5, -5);
        list_.style()->drawPrimitive(index.data(FoldedRole).toBool() ? QStyle::PE_IndicatorArrowRight
                                                                     : QStyle::PE_IndicatorArrowDown,
                                     &arrow, painter);
        QFont bold = option.font;
        bold.setBold(true);
        bold.setUnderline(option.state.testFlag(QStyle::State_HasFocus));
        const QRect box = option.rect.adjusted(side, 0, 0, 0);
        painter->save();
        painter->setFont(bold);
        painter->setPen(option.palette.text().color());
        painter->drawText(
            box, Qt::AlignVCenter,
            QFontMetrics(bold).elidedText(index.data().toString(), Qt::ElideRight, box.width()));
        painter->restore();
    }

private:
    QListView& list_;
};

} // namespace

PrefabList::PrefabList() : folded_(QSettings().value(foldedKey).toStringList()) {
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWordWrap(true);
    setIconSize({32, 32});
    setItemDelegate(new HeadingDelegate(*this));
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    setFont(small);
    buttonSize_ = {fontMetrics().horizontalAdvance("Apartment") + 8, 38 + fontMetrics().height() * 2};
}

void PrefabList::showPalette(const Palette& shown) {
    QStringList groups;
    QHash<QString, std::vector<const Prefab*>> members;
    for (const Prefab& prefab : shown.prefabs) {
        groups += groupOf(prefab);
        members[groups.last()].push_back(&prefab);
    }
    groups.removeDuplicates();
    if (groups.removeOne(starterKit)) {
        groups += starterKit;
    }
    const QSignalBlocker quiet(this);
    clear();
    for (const QString& group : groups) {
        auto* heading =
            new QListWidgetItem(QString("%1 (%2)").arg(group, QString::number(members[group].size())), this);
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setData(GroupRole, group);
        for (const Prefab* prefab : members[group]) {
            addPrefab(*prefab, group);
        }
    }
    showMatches();
}

void PrefabList::addPrefab(const Prefab& prefab, const QString& group) {
    // Long names break between their words.
    static const QRegularExpression wordStart("(?<=\\p{Ll})(?=\\p{Lu})|(?<=[/_-])");
    const QString name = prefab.name.text();
    const QString& role = roleNames()[static_cast<int>(prefab.role)];
    auto* button =
        new QListWidgetItem(prefabIcon(prefab), QString(name).replace(wordStart, QChar(0x200b)), this);
    button->setData(NameRole, name);
    button->setData(GroupRole, group);
    button->setData(WordsRole, QStringList{name, prefab.layer, role, prefab.group}.join(' '));
    button->setData(Qt::AccessibleTextRole, name);
    button->setSizeHint(buttonSize_);
    button->setToolTip(plainTip(QString("%1\n%2, on the %3 layer").arg(name, role, prefab.layer)));
}

void PrefabList::filter(const QString& words) {
    words_ = words.trimmed();
    showMatches();
}

void PrefabList::showMatches() {
    // The rows are visited backward, so that each heading is reached after its prefabs.
    bool groupHasMatch = false;
    for (int row = count() - 1; row >= 0; --row) {
        QListWidgetItem* entry = item(row);
        const bool isFolded = words_.isEmpty() && folded_.contains(entry->data(GroupRole).toString());
        if (isHeading(entry)) {
            entry->setData(FoldedRole, isFolded);
            entry->setData(Qt::AccessibleDescriptionRole, isFolded ? "Folded group" : "Group");
            entry->setHidden(!std::exchange(groupHasMatch, false));
        } else {
            const bool matches = entry->data(WordsRole).toString().contains(words_, Qt::CaseInsensitive);
            entry->setHidden(isFolded || !matches);
            groupHasMatch = groupHasMatch || matches;
        }
    }
}

void PrefabList::toggle(const QString& group) {
    if (!folded_.removeOne(group)) {
        folded_ += group;
    }
    QSettings().setValue(foldedKey, folded_);
    showMatches();
}

QListWidgetItem* PrefabList::bestMatch() const {
    QListWidgetItem* best = nullptr;
    for (int row = 0; row < count(); ++row) {
        const bool isExact = item(row)->data(NameRole).toString().compare(words_, Qt::CaseInsensitive) == 0;
        best = !isHeading(item(row)) && (isExact || (!best && !item(row)->isHidden())) ? item(row) : best;
    }
    return best;
}

Name PrefabList::prefabAt(QPoint pixel) const {
    return Name(indexAt(pixel).data(NameRole).toString());
}

std::vector<Name> PrefabList::chosen() const {
    std::vector<Name> names;
    // The view's own list of selected items leaves out those in folded groups.
    for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
        names.emplace_back(index.data(NameRole).toString());
    }
    return names;
}

void PrefabList::showChosen(const Objects& stamp) {
    const QSignalBlocker quiet(this);
    for (int row = 0; row < count(); ++row) {
        item(row)->setSelected(!isHeading(item(row)) &&
                               std::ranges::find(stamp, Name(item(row)->data(NameRole).toString()),
                                                 &Object::prefab) != stamp.end());
    }
    if (selectedItems().size() == 1) {
        scrollToItem(selectedItems().first());
    }
}

bool PrefabList::toggleCurrentHeading() {
    const bool isOnHeading = isHeading(currentItem());
    if (isOnHeading) {
        toggle(currentItem()->data(GroupRole).toString());
    }
    return isOnHeading;
}

void PrefabList::mousePressEvent(QMouseEvent* event) {
    // A click on a heading is not passed on, because the list would clear the selected prefabs.
    if (const QListWidgetItem* hit = itemAt(event->pos()); isHeading(hit)) {
        toggle(hit->data(GroupRole).toString());
    } else {
        QListWidget::mousePressEvent(event);
    }
}

void PrefabList::mouseDoubleClickEvent(QMouseEvent* event) {
    isHeading(itemAt(event->pos())) ? mousePressEvent(event) : QListWidget::mouseDoubleClickEvent(event);
}

} // namespace levelweft
