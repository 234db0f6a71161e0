#pragma once

#include "tests/support/fixtures.h"
#include "ui/session/tool.h"

namespace levelweft {

/// Drives a tool on a level, with no widget. Positions are in world units.
class ToolFixture {
public:
    explicit ToolFixture(const Level& level = {}) { workspace.addLevel(level); }

    Session& session() const { return context.session(); }
    QStringList records() const { return sortedRecords(session().level()); }

    Pointer at(QPointF point, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton) const {
        return {point, context.grid().cellAt(point), button, modifiers};
    }

    void drag(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) {
        driver.press(*tool, context, at(from, modifiers, button));
        driver.move(at(to, modifiers));
        driver.release(at(to, modifiers, button));
    }

    void click(QPointF point, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton) {
        drag(point, point, modifiers, button);
    }

    Workspace workspace;
    ToolContext context{workspace, Replacing::SameLayer, Area::around({}, 10.25)};
    std::shared_ptr<Tool> tool;
    ToolDriver driver;
};

} // namespace levelweft
