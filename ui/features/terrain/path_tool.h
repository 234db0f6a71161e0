#pragma once

#include "core/generate/terrain/lists/entry_list.h"
#include "ui/session/recipe_runner.h"
#include "ui/session/tool.h"

namespace levelweft {

class GeneratedGround;

/// The state that the path tools share: the paths as they are shown, including edits that are still being
/// generated.
class SharedPathState {
public:
    /// A path in world positions.
    struct Shown {
        QPolygonF handles;
        /// The curve from each handle to the next.
        std::vector<QPolygonF> runs;
    };

    /// Reads the paths from the session's level, unless edits are still being generated. False when the level
    /// has no terrain that paths can be drawn on.
    bool follow(Session& session);
    const ListEntries& paths() const { return paths_; }
    const std::vector<Shown>& shown() const { return shown_; }

    /// Adds a path and returns its index. It reaches the level only after `send`.
    std::size_t add(Values path, const QPolygonF& handles);
    /// With fewer than two handles, the path is removed.
    void setHandles(std::size_t path, const QPolygonF& handles);
    void send(const QString& stepName, RecipeRunner::Stage stage);
    void cancel();

    RecipeRunner runner;
    /// Called with the name of the path that the designer is working on.
    std::function<void(const QString&)> choose = [](const QString&) {};

private:
    void show();

    QPointer<Session> session_;
    /// The recipe state that the paths were read from. Null once they have been edited.
    std::shared_ptr<const RecipeState> state_;
    std::shared_ptr<const GeneratedGround> ground_;
    ListEntries paths_;
    std::vector<Shown> shown_;
};

/// Draws a path click by click, and drags, adds and removes the handles of any path.
class PathTool : public Tool {
public:
    /// `kind` is a kind of path in `pathList`. With `findsWay`, the path is routed automatically and ends at
    /// the second click.
    PathTool(std::shared_ptr<SharedPathState> shared, QString kind, bool findsWay)
        : shared_(std::move(shared)), kind_(std::move(kind)), findsWay_(findsWay) {}

    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override;
    Feedback feedback(const ToolContext& context, const Pointer* pointer) override;
    /// The next click begins another path.
    void endPath();

private:
    std::unique_ptr<Gesture> edit(const ToolContext& context, const Pointer& pointer);
    std::unique_ptr<Gesture> draw(const ToolContext& context, QPointF point);
    std::size_t begin(QPointF end);

    std::shared_ptr<SharedPathState> shared_;
    QString kind_;
    bool findsWay_;
    /// Where a path will begin, once it has a second point.
    std::optional<QPointF> start_;
    /// The name of the path that a click adds a handle to.
    QString drawn_;
};

} // namespace levelweft
