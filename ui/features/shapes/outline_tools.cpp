#include "core/edit/arranging.h"
#include "core/edit/layer_edits.h"
#include "core/edit/picking.h"
#include "core/edit/references.h"
#include "core/edit/transaction.h"
#include "ui/features/properties/typed_properties.h"
#include "ui/shell/shell.h"
#include "ui/tools/painting_tool.h"
#include "ui/tools/reshape_handles.h"

#include <QLineF>

#include <array>

namespace levelweft {
namespace {

struct Kind {
    Outline::Form form;
    const char* id;
    const char* text;
    const char* keys;
    /// The prefab to draw with, unless the brush holds one that suits outlines.
    const char* prefab;
    const char* hint;
};

constexpr const char* zoneHint = "Drag out a zone. Zones are not shown in play.";
constexpr std::array<Kind, 5> kinds = {{
    {Outline::Rectangle, "zone", "Rectangular &Zone", "G", "Zone", zoneHint},
    {Outline::Ellipse, "zone-ellipse", "&Elliptical Zone", "Shift+G", "Zone", zoneHint},
    {Outline::Polygon, "polygon", "P&olygon", "A", "Zone",
     "Click each corner, then the first or the last one again. Right-click takes a corner back."},
    {Outline::Path, "polyline", "&Path", "Shift+A", "Route",
     "Click each point, then the last one again. Start on a mover to send it along the path."},
    {Outline::Text, "text", "&Text", "Shift+T", "Note",
     "Click, or drag out a box, and then type. Text is not shown in play."},
}};

/// The movers that have no path yet, and that stand on the first point of `line`.
ObjectIds idleMoversAtStartOf(const Session& session, const Object& line) {
    const Level& level = session.level();
    const std::optional<Outline> outline = Outline::of(line, level.grid);
    if (!outline || outline->isBox()) {
        return {};
    }
    ObjectIds ids = session.editable(session.index().covering(outline->line().first()));
    std::erase_if(ids, [&](ObjectId id) {
        const Object& object = level.objects[id];
        return session.prefab(object.prefab).role != Role::Mover || object.fields.value("path") ||
               object.fields.hasOutlineKey();
    });
    return ids;
}

/// Draws one kind of outline, and leaves the new object selected.
class OutlineTool : public Tool {
public:
    OutlineTool(const Kind& kind, std::function<void()> drawn) : kind_(kind), drawn_(std::move(drawn)) {}

    Outline::Form form() const { return kind_.form; }

    const Prefab& prefab(const ToolContext& context) const {
        const Prefab& chosen = context.session().prefab(context.workspace.brush().prefab());
        return !chosen.name.isEmpty() && canBeMarkup(chosen) ? chosen
                                                             : context.session().prefab(Name(kind_.prefab));
    }

    static double height(const ToolContext& context) {
        return context.grid().plane == Plane::XZ ? context.session().workingHeight() : 0;
    }

    /// `shown` on the current layer, moved against that layer's offset so that it is drawn where it was.
    static Object placed(const ToolContext& context, const Object& shown) {
        const Session& session = context.session();
        const Object object = session.currentLayer().isEmpty()
                                  ? shown
                                  : LayerSetter(session.palette()).onLayer(shown, session.currentLayer());
        return moved(object, context.grid(), -drawnShiftOf(session, object));
    }

    void add(const ToolContext& context, const Object& shown) const {
        Session& session = context.session();
        Object object = placed(context, shown);
        const ObjectIds movers = idleMoversAtStartOf(session, object);
        const QString id = newId();
        object.fields = movers.empty() ? object.fields : object.fields.with("id", id);
        Transaction transaction(session, "Draw " + object.prefab.text());
        transaction.selection = Selection(paint(transaction.level, session, {object}, Replacing::Nothing));
        changeFields(transaction.level, movers, [&](Fields fields) { return fields.with("path", id); });
        if (transaction.selection.isEmpty()) {
            context.say(QString("The layer of %1 is hidden or locked. Change that in the Layers panel.")
                            .arg(object.prefab.text()));
        } else if (transaction.commit()) {
            drawn_();
        }
    }

private:
    Kind kind_;
    std::function<void()> drawn_;
};

class BoxDrag : public Gesture {
public:
    BoxDrag(const OutlineTool& tool, const ToolContext& context, const Pointer& start)
        : tool_(tool), context_(context), start_(start) {}

    void move(const Pointer& pointer) override {
        const Grid& grid = context_.grid();
        const Area free =
            Area::spanning(roundedFreePoint(grid, start_.point), roundedFreePoint(grid, pointer.point));
        const bool isFlat = std::min(free.width(), free.height()) < grid.cellSize / 20;
        area_ = isSnapped(context_.workspace, pointer) || isFlat
                    ? grid.areaOf(start_.cell).united(grid.areaOf(pointer.cell))
                    : free;
        // One cell would be too narrow for a word.
        if (tool_.form() == Outline::Text && pointer.cell == start_.cell) {
            area_ = grid.areaOf(start_.cell).united(grid.areaOf(start_.cell + Cell{3, 0}));
        }
    }

    Feedback feedback() const override {
        return {.ghosts = {OutlineTool::placed(context_, object())},
                .lines = {Outline::of(object(), context_.grid())->line()}};
    }
    void finish(const Pointer& /*pointer*/) override { tool_.add(context_, object()); }

private:
    Object object() const {
        return newBox(tool_.prefab(context_), context_.grid(), tool_.form(), area_,
                      OutlineTool::height(context_));
    }

    const OutlineTool& tool_;
    ToolContext context_;
    Pointer start_;
    Area area_;
};

class BoxTool : public OutlineTool {
public:
    using OutlineTool::OutlineTool;

private:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        return pointer.button == Qt::LeftButton ? std::make_unique<BoxDrag>(*this, context, pointer)
                                                : nullptr;
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        return pointer ? Feedback{.frames = {{context.grid().areaOf(pointer->cell)}}} : Feedback();
    }
};

/// Gathers a point with each click. The level changes only when the line is ended.
class LineTool : public OutlineTool {
public:
    using OutlineTool::OutlineTool;

    void forgetPoints() { points_.clear(); }

private:
    std::unique_ptr<Gesture> press(const ToolContext& context, const Pointer& pointer) override {
        const QPointF point = outlinePointAt(context, pointer, false);
        const auto isAt = [&](QPointF other) {
            return other == point ||
                   QLineF(other, pointer.point).length() <= Feedback::handleRadius * context.pixelSize;
        };
        const bool isPolygon = form() == Outline::Polygon;
        if (pointer.button == Qt::RightButton) {
            points_.resize(std::max<qsizetype>(points_.size() - 1, 0));
        } else if (points_.isEmpty() || !(isAt(points_.last()) || (isPolygon && isAt(points_.first())))) {
            points_ += point;
        } else if (points_.size() >= (isPolygon ? 3 : 2)) {
            add(context, newLine(prefab(context), context.grid(), form(), std::exchange(points_, {}),
                                 height(context)));
        }
        return nullptr;
    }

    Feedback feedback(const ToolContext& context, const Pointer* pointer) override {
        QPolygonF line = points_;
        if (pointer) {
            line += outlinePointAt(context, *pointer, false);
        }
        return {.lines = {line}, .handles = {line.begin(), line.end()}};
    }

    QPolygonF points_;
};

} // namespace

void installOutlineTools(Shell& shell) {
    for (const Kind& kind : kinds) {
        // Switches to the Select tool, which shows the new object's handles. This is queued until the press
        // that drew the object has ended.
        const auto drawn = [&shell, isText = kind.form == Outline::Text] {
            const auto goOn = [&shell, isText] {
                shell.commands().find("tool.select")->trigger();
                shell.say("Drag its outline to move it, a handle to reshape it, or a ring to add a point. "
                          "Right-click removes a point.");
                if (isText) {
                    shell.showPanel("properties");
                    shell.findChild<TypedProperties*>()->edit("text");
                }
            };
            QMetaObject::invokeMethod(&shell, goOn, Qt::QueuedConnection);
        };
        std::shared_ptr<Tool> tool;
        if (kind.form < Outline::Polygon) {
            tool = std::make_shared<BoxTool>(kind, drawn);
        } else {
            const auto line = std::make_shared<LineTool>(kind, drawn);
            const auto forget = [line] { line->forgetPoints(); };
            QObject::connect(&shell.canvasKit(), &CanvasKit::toolChanging, &shell, forget);
            QObject::connect(&shell.workspace(), &Workspace::currentChanged, &shell, forget);
            tool = line;
        }
        shell.addTool({.id = QString("tool.") + kind.id,
                       .text = kind.text,
                       .menu = "Tools/Draw",
                       .section = 10,
                       .icon = kind.id,
                       .keys = {kind.keys},
                       .toolbar = 3},
                      kind.hint, tool);
    }
}

} // namespace levelweft
