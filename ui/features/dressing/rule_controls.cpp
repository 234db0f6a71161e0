#include "ui/features/dressing/rule_controls.h"

#include "core/model/dressing/prefab_filter.h"
#include "core/render/clear_image.h"
#include "core/render/prefab_art.h"
#include "ui/widgets/theme.h"

#include <QCompleter>
#include <QLineEdit>
#include <QPainter>

namespace levelweft {

QStringList availableSelectors(const Palette& project, const RuleSet& set) {
    QStringList selectors;
    for (const QString& group : set.prefabGroups.keys()) {
        selectors += groupPrefix + group;
    }
    for (const Prefab& prefab : project.prefabs) {
        selectors += prefab.name.text();
    }
    for (const QString& role : roleNames()) {
        selectors += rolePrefix + role;
    }
    return selectors << "*";
}

QLineEdit* selectorListEdit(const QString& accessibleName, const Palette& project,
                            const QStringList& selectors) {
    auto* box = new QLineEdit(selectors.join(", "));
    box->setAccessibleName(accessibleName);
    box->setToolTip("Prefabs between commas. Door* is a family, and role:solid a role.");
    auto* completer = new QCompleter(availableSelectors(project), box);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setCompletionMode(QCompleter::InlineCompletion);
    box->setCompleter(completer);
    return box;
}

QStringList parseSelectorList(const QString& text) {
    QStringList selectors = text.split(',');
    std::ranges::transform(selectors, selectors.begin(), [](const QString& what) { return what.trimmed(); });
    selectors.removeAll(QString());
    selectors.removeDuplicates();
    return selectors;
}

Prefab firstPrefabOf(const QStringList& selectors, const RuleSet& set, const Palette& project) {
    const std::vector<Prefab> prefabs = PrefabFilter(selectors, set).prefabsIn(project);
    return prefabs.empty() ? Prefab() : prefabs.front();
}

QImage patternPicture(const std::vector<RuleTerm>& pattern, int side) {
    int reach = 1;
    for (const RuleTerm& term : pattern) {
        reach = std::max({reach, std::abs(term.at.x()), std::abs(term.at.y())});
    }
    QImage image = clearImage({side, side});
    image.fill(canvasColor());
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const double cell = side / (2.0 * reach + 1);
    for (const RuleTerm& term : pattern) {
        const QRectF box((term.at + QPointF(reach, reach)) * cell, QSizeF(cell, cell));
        const QRectF cross = box.adjusted(cell / 4, cell / 4, -cell / 4, -cell / 4);
        if (term.isWanted) {
            painter.fillRect(box.adjusted(0.5, 0.5, -0.5, -0.5), QColor(colors::accent));
        } else {
            painter.setPen(QPen(QColor(colors::error), std::max(cell / 8, 1.0)));
            painter.drawLine(cross.topLeft(), cross.bottomRight());
            painter.drawLine(cross.topRight(), cross.bottomLeft());
        }
    }
    return image;
}

QPixmap rulePicture(const DressingRule& rule, const Palette& project, int height) {
    QImage image = clearImage({2 * height + 4, height});
    QPainter painter(&image);
    painter.drawImage(0, 0, patternPicture(rule.pattern, height));
    if (!rule.variants.empty() && !rule.variants.front().parts.empty()) {
        painter.drawImage(height + 4, 0,
                          prefabImage(project.describe(rule.variants.front().parts.front().prefab), height));
    }
    painter.end();
    return QPixmap::fromImage(image);
}

QString ruleTitle(const RuleSet& set, int number) {
    const QString& name = set.rules[number].name;
    return name.isEmpty() ? QString("Rule %1").arg(number + 1) : QString("%1. %2").arg(number + 1).arg(name);
}

} // namespace levelweft
