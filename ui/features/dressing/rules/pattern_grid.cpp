#include "ui/features/dressing/rules/pattern_grid.h"

#include "ui/features/dressing/rule_controls.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace levelweft {
namespace {

constexpr int squareSide = 27;
constexpr int squaresAcross = 2 * RuleTerm::farthest + 1;

QPoint withinPattern(QPoint at) {
    return {std::clamp(at.x(), -RuleTerm::farthest, RuleTerm::farthest),
            std::clamp(at.y(), -RuleTerm::farthest, RuleTerm::farthest)};
}

QPoint squareAt(QPoint pixel) {
    return withinPattern(
        {pixel.x() / squareSide - RuleTerm::farthest, pixel.y() / squareSide - RuleTerm::farthest});
}

} // namespace

PatternGrid::PatternGrid(std::function<void(const std::vector<RuleTerm>&)> edited)
    : edited_(std::move(edited)) {
    setAccessibleName("Pattern");
    setFocusPolicy(Qt::StrongFocus);
    setFixedSize(squareSide * squaresAcross, squareSide * squaresAcross);
}

void PatternGrid::showPattern(const std::vector<RuleTerm>& pattern, const RuleSet& set,
                              const Palette& project) {
    pattern_ = pattern;
    icons_.clear();
    for (const RuleTerm& term : pattern) {
        if (!icons_.contains(term.what)) {
            icons_[term.what] =
                term.what == "*" ? QIcon() : prefabIcon(firstPrefabOf({term.what}, set, project));
        }
    }
    update();
}

QRect PatternGrid::boxOf(QPoint at) {
    return {(at + QPoint(RuleTerm::farthest, RuleTerm::farthest)) * squareSide,
            QSize(squareSide - 1, squareSide - 1)};
}

bool PatternGrid::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList asked;
    for (const RuleTerm& term : pattern_) {
        asked += term.at == squareAt(help->pos()) ? QStringList((term.isWanted ? "" : "not ") + term.what)
                                                  : QStringList();
    }
    QToolTip::showText(help->globalPos(),
                       plainTip(asked.isEmpty() ? "Anything or nothing" : asked.join(", and ")), this);
    return true;
}

void PatternGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (int at = 0; at < squaresAcross * squaresAcross; ++at) {
        const QPoint square(at % squaresAcross - RuleTerm::farthest, at / squaresAcross - RuleTerm::farthest);
        const bool isNear = std::max(std::abs(square.x()), std::abs(square.y())) <= 1;
        painter.fillRect(boxOf(square), QColor(128, 128, 128, isNear ? 80 : 36));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const RuleTerm& term : pattern_) {
        const QRect box = boxOf(term.at);
        painter.setOpacity(term.isWanted ? 1 : 0.35);
        icons_.value(term.what).paint(&painter, box);
        painter.setOpacity(1);
        // The asterisk shows that a group, a family or a role matches more than the one prefab that is drawn.
        if (term.what.contains(':') || term.what.endsWith('*')) {
            painter.setPen(palette().text().color());
            painter.drawText(box, Qt::AlignCenter, "*");
        }
        if (!term.isWanted) {
            const QRectF cross = box.adjusted(6, 6, -6, -6);
            painter.setPen(QPen(QColor(colors::error), 2.5));
            painter.drawLine(cross.topLeft(), cross.bottomRight());
            painter.drawLine(cross.topRight(), cross.bottomLeft());
        }
    }
    painter.setPen(QPen(QColor(colors::warning), 2));
    painter.drawRect(boxOf({}));
    if (hasFocus()) {
        painter.setPen(QPen(QColor(colors::accent), 2));
        painter.drawRect(boxOf(cursor_).adjusted(2, 2, -2, -2));
    }
}

void PatternGrid::mousePressEvent(QMouseEvent* event) {
    cursor_ = squareAt(event->position().toPoint());
    toggle(event->button() != Qt::RightButton);
}

void PatternGrid::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPoint> steps = {
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    if (steps.contains(event->key())) {
        cursor_ = withinPattern(cursor_ + steps[event->key()]);
        update();
    } else if (event->key() == Qt::Key_Space || event->key() == Qt::Key_X) {
        toggle(event->key() == Qt::Key_Space);
    } else {
        QWidget::keyPressEvent(event);
    }
}

/// Several prefabs can be forbidden in one square, but requiring one replaces the square's other conditions.
void PatternGrid::toggle(bool isWanted) {
    const RuleTerm term{cursor_, what_, isWanted};
    std::vector<RuleTerm> pattern = pattern_;
    if (std::erase(pattern, term) == 0 && !what_.isEmpty()) {
        std::erase_if(pattern, [&](const RuleTerm& other) {
            return other.at == cursor_ && (isWanted || other.isWanted);
        });
        pattern.push_back(term);
    }
    edited_(pattern);
}

} // namespace levelweft
