#pragma once

#include "core/model/dressing/rule_set.h"

#include <QWidget>

namespace levelweft {

/// A rule's pattern as 9 x 9 squares. A click, or Space, requires the chosen prefab in a square. A right
/// click, or X, forbids it there. Repeating either removes the condition.
class PatternGrid : public QWidget {
public:
    explicit PatternGrid(std::function<void(const std::vector<RuleTerm>&)> edited);

    void showPattern(const std::vector<RuleTerm>& pattern, const RuleSet& set, const Palette& project);
    /// Sets the prefab selector that the next clicks require or forbid.
    void setWhat(const QString& what) { what_ = what; }
    static QRect boxOf(QPoint at);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void toggle(bool isWanted);

    std::function<void(const std::vector<RuleTerm>&)> edited_;
    std::vector<RuleTerm> pattern_;
    QHash<QString, QIcon> icons_;
    QString what_;
    QPoint cursor_;
};

} // namespace levelweft
