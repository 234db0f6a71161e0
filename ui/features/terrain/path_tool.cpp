#include "ui/features/terrain/path_tool.h"

#include "core/base/words.h"
#include "core/generate/terrain/generated_ground.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/generate/terrain/paths/curve.h"
#include "core/model/objects/outline.h"

namespace levelweft {
namespace {

struct HandlePlace {
    std::size_t path;
    qsizetype index;
};

std::optional<HandlePlace> handleNear(const SharedPathState& shared, QPointF point, double reach) {
    std::optional<HandlePlace> found;
    for (std::size_t path = 0; path < shared.shown().size(); ++path) {
        const QPolygonF& handles = shared.shown()[path].handles;
        for (qsizetype index = 0; index < handles.size(); ++index) {
            if (const double distance = lengthOf(handles[index] - point); distance <= reach) {
                reach = distance;
                found = {path, index};
            }
        }
    }
    return found;
}

/// Where to insert a handle for a point on a curve; null if no curve is within `reach`.
std::optional<HandlePlace> curveNear(const SharedPathState& shared, QPointF point, double reach) {
    for (std::size_t path = 0; path < shared.shown().size(); ++path) {
        const std::vector<QPolygonF>& runs = shared.shown()[path].runs;
        for (qsizetype run = 0; run < std::ssize(runs); ++run) {
            if (Outline{.form = Outline::Path, .points = runs[run]}.distanceTo(point) <= reach) {
                return HandlePlace{path, run + 1};
            }
        }
    }
    return std::nullopt;
}

Feedback feedbackOf(const SharedPathState& shared) {
    Feedback feedback;
    for (const SharedPathState::Shown& path : shared.shown()) {
        feedback.lines.insert(feedback.lines.end(), path.runs.begin(), path.runs.end());
        feedback.handles.insert(feedback.handles.end(), path.handles.begin(), path.handles.end());
    }
    return feedback;
}

class HandleDrag : public Gesture {
public:
    /// `isNew` is for a handle that is not in the level yet.
    HandleDrag(std::shared_ptr<SharedPathState> shared, HandlePlace place, QPointF grabbed, QString stepName,
               bool isNew)
        : shared_(std::move(shared)), place_(place), handles_(shared_->shown()[place.path].handles),
          offset_(handles_[place.index] - grabbed), last_(grabbed), stepName_(std::move(stepName)),
          hasChanged_(isNew) {
        shared_->choose(shared_->paths()[place.path].text("name"));
        if (isNew) {
            shared_->send(stepName_, RecipeRunner::Stage::Preview);
        }
    }
    HandleDrag(const HandleDrag&) = delete;
    HandleDrag& operator=(const HandleDrag&) = delete;

    ~HandleDrag() override {
        if (hasChanged_) {
            shared_->cancel();
        }
    }

    void move(const Pointer& pointer) override {
        if (follow(pointer.point)) {
            shared_->send(stepName_, RecipeRunner::Stage::Preview);
        }
    }

    void finish(const Pointer& pointer) override {
        follow(pointer.point);
        if (std::exchange(hasChanged_, false)) {
            shared_->send(stepName_, RecipeRunner::Stage::Final);
        }
    }

    Feedback feedback() const override { return feedbackOf(*shared_); }

private:
    bool follow(QPointF point) {
        if (std::exchange(last_, point) == point) {
            return false;
        }
        // The two ends of a loop are one handle.
        const bool isJoint =
            handles_.size() > 3 && handles_.isClosed() && handles_[place_.index] == handles_.first();
        handles_[place_.index] = point + offset_;
        if (isJoint) {
            handles_.first() = handles_.last() = point + offset_;
        }
        shared_->setHandles(place_.path, handles_);
        return hasChanged_ = true;
    }

    std::shared_ptr<SharedPathState> shared_;
    HandlePlace place_;
    QPolygonF handles_;
    QPointF offset_;
    QPointF last_;
    QString stepName_;
    bool hasChanged_;
};

/// The press that sets a path's start. If it is dragged, its release is the second point.
class FirstStroke : public Gesture {
public:
    FirstStroke(QPointF start, double reach, std::function<void(QPointF)> dragged)
        : line_({start, start}), reach_(reach), dragged_(std::move(dragged)) {}

    void move(const Pointer& pointer) override { line_.last() = pointer.point; }
    void finish(const Pointer& pointer) override {
        if (lengthOf(pointer.point - line_.first()) > reach_) {
            dragged_(pointer.point);
        }
    }
    Feedback feedback() const override { return {.lines = {line_}, .handles = {line_.first()}}; }

private:
    QPolygonF line_;
    double reach_;
    std::function<void(QPointF)> dragged_;
};

} // namespace

bool SharedPathState::follow(Session& session) {
    if (runner.isActive() && session_ == &session) {
        return true;
    }
    const Level& level = session.committed();
    const auto state = std::ranges::find(level.recipes, terrainKind, &RecipeState::kind);
    if (state == level.recipes.end() || state_ != *state) {
        ground_ = level.grid.plane == Plane::XZ ? GeneratedGround::of(level) : nullptr;
        state_ = ground_ ? *state : nullptr;
        paths_ = ground_ ? pathList().read(state_->values).value_or(ListEntries()) : ListEntries();
        show();
    }
    session_ = &session;
    return ground_ != nullptr;
}

void SharedPathState::show() {
    const auto inWorld = [&](QPolygonF points) {
        std::ranges::transform(points, points.begin(),
                               [&](QPointF point) { return ground_->worldPoint(point); });
        return points;
    };
    shown_.clear();
    for (const Values& path : paths_) {
        const QPolygonF points = pointsOf(path);
        Shown& added = shown_.emplace_back(Shown{inWorld(points)});
        std::ranges::transform(curveThrough(points), std::back_inserter(added.runs), inWorld);
    }
}

std::size_t SharedPathState::add(Values path, const QPolygonF& handles) {
    paths_.push_back(std::move(path));
    setHandles(paths_.size() - 1, handles);
    return paths_.size() - 1;
}

void SharedPathState::setHandles(std::size_t path, const QPolygonF& handles) {
    QPolygonF points = handles;
    std::ranges::transform(points, points.begin(), [&](QPointF world) { return ground_->ownPoint(world); });
    setPoints(paths_[path], points);
    if (points.size() < 2) {
        paths_.erase(paths_.begin() + static_cast<std::ptrdiff_t>(path));
    }
    state_.reset();
    show();
}

void SharedPathState::send(const QString& stepName, RecipeRunner::Stage stage) {
    if (const RecipeState* state = recipeOfKind(session_->committed().recipes, terrainKind)) {
        RecipeRequest request = RecipeRequest::from(*state);
        request.values = pathList().written(request.values, paths_);
        runner.run(*session_, stepName, request, stage);
    }
}

void SharedPathState::cancel() {
    runner.cancel();
    state_.reset();
}

std::unique_ptr<Gesture> PathTool::press(const ToolContext& context, const Pointer& pointer) {
    if (!shared_->follow(context.session())) {
        context.say("Paths need a generated terrain, in the heightmap or blocks style.");
        return nullptr;
    }
    if (indexOfEntry(shared_->paths(), drawn_) < 0) {
        drawn_.clear();
    }
    const double reach = Feedback::handleReach * context.pixelSize;
    const std::optional<HandlePlace> handle = handleNear(*shared_, pointer.point, reach);
    const bool isDrawing = start_ || !drawn_.isEmpty();
    if (pointer.button == Qt::RightButton) {
        if (handle && !isDrawing) {
            QPolygonF handles = shared_->shown()[handle->path].handles;
            handles.remove(handle->index);
            shared_->setHandles(handle->path, handles);
            shared_->send("Remove a handle", RecipeRunner::Stage::Final);
        }
        endPath();
        return nullptr;
    }
    if (!findsWay_ && !start_ && !pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        if (std::unique_ptr<Gesture> gesture = edit(context, pointer)) {
            return gesture;
        }
    }
    return draw(context, handle ? shared_->shown()[handle->path].handles[handle->index] : pointer.point);
}

/// Starts dragging a handle, or a new one on a curve. Null when the press is on no path. While a path is
/// being drawn, a press on another path or on its own start also gives null, so that it joins there.
std::unique_ptr<Gesture> PathTool::edit(const ToolContext& context, const Pointer& pointer) {
    const double reach = Feedback::handleReach * context.pixelSize;
    const std::optional<HandlePlace> handle = handleNear(*shared_, pointer.point, reach);
    const std::optional<HandlePlace> place = handle ? handle : curveNear(*shared_, pointer.point, reach);
    if (!place) {
        return nullptr;
    }
    QPolygonF handles = shared_->shown()[place->path].handles;
    const bool closesLoop = place->index == 0 && handles.size() > 2;
    if (!drawn_.isEmpty() && (shared_->paths()[place->path].text("name") != drawn_ || closesLoop)) {
        return nullptr;
    }
    endPath();
    if (!handle) {
        handles.insert(place->index, pointer.point);
        shared_->setHandles(place->path, handles);
    }
    return std::make_unique<HandleDrag>(shared_, *place, pointer.point,
                                        handle ? "Move a handle" : "Add a handle", !handle);
}

std::unique_ptr<Gesture> PathTool::draw(const ToolContext& context, QPointF point) {
    const double reach = Feedback::handleReach * context.pixelSize;
    const QString stepName = "Draw a " + kind_;
    if (drawn_.isEmpty() && (!start_ || lengthOf(point - *start_) <= reach)) {
        start_ = point;
        return std::make_unique<FirstStroke>(point, reach, [this, stepName](QPointF end) {
            begin(end);
            shared_->send(stepName, RecipeRunner::Stage::Final);
        });
    }
    const std::size_t path = start_ ? begin(point) : indexOfEntry(shared_->paths(), drawn_);
    if (findsWay_) {
        shared_->send(stepName, RecipeRunner::Stage::Final);
        return nullptr;
    }
    QPolygonF handles = shared_->shown()[path].handles;
    if (lengthOf(handles.last() - point) > reach) {
        shared_->setHandles(path, handles += point);
    }
    if (handles.isClosed()) {
        endPath();
    }
    return std::make_unique<HandleDrag>(shared_, HandlePlace{path, handles.size() - 1}, point, stepName,
                                        true);
}

std::size_t PathTool::begin(QPointF end) {
    const QString name = freeEntryName(shared_->paths(), capitalized(kind_));
    Values path = pathList().entryNamed(name).set("kind", kind_).set("find-way", findsWay_);
    if (kind_ == "line") {
        path.set("side", "middle").set("width", 1);
    }
    drawn_ = findsWay_ ? QString() : name;
    shared_->choose(name);
    return shared_->add(path, QPolygonF({std::exchange(start_, {}).value_or(end), end}));
}

void PathTool::endPath() {
    start_.reset();
    drawn_.clear();
}

Feedback PathTool::feedback(const ToolContext& context, const Pointer* pointer) {
    if (!shared_->follow(context.session())) {
        return {};
    }
    Feedback shown = feedbackOf(*shared_);
    const int drawn = indexOfEntry(shared_->paths(), drawn_);
    if (const std::optional<QPointF> last = drawn < 0 ? start_ : shared_->shown()[drawn].handles.last()) {
        shown.handles.push_back(*last);
        shown.lines.push_back(QPolygonF({*last, pointer ? pointer->point : *last}));
    }
    return shown;
}

} // namespace levelweft
