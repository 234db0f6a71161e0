#include "core/edit/picking.h"
#include "core/model/objects/identity.h"
#include "ui/canvas/arrow_painting.h"
#include "ui/shell/shell.h"
#include "ui/widgets/job.h"
#include "ui/widgets/theme.h"

#include <QLineF>
#include <QPainter>

#include <algorithm>
#include <span>

namespace levelweft {
namespace {

constexpr QRgb arrowColor = 0xffffb347;
/// With more references than this, only those of the selection are drawn.
constexpr std::size_t mostArrows = 2000;

/// For a selected object with a `link=` of its own: an arrow from each key or switch that names that link to
/// each door or gate that does.
std::vector<Reference> wiresOfSelection(const Session& session) {
    const ObjectStore& objects = session.level().objects;
    const ObjectIds& selected = session.selection().ids();
    const std::optional<QString> link =
        selected.empty() ? std::nullopt : objects[selected.front()].fields.value("link");
    if (!link) {
        return {};
    }
    ObjectIds openers;
    ObjectIds locks;
    objects.forEach([&](ObjectId id, const Object& object) {
        if (object.fields.hasIdOrLink() && object.fields.value("link") == link) {
            const Role role = session.prefab(object.prefab).role;
            if (role == Role::Key || role == Role::Switch) {
                openers.push_back(id);
            } else if (role == Role::Door || role == Role::Gate) {
                locks.push_back(id);
            }
        }
    });
    std::vector<Reference> wires;
    for (const ObjectId opener : openers.size() * locks.size() <= mostArrows ? openers : ObjectIds()) {
        for (const ObjectId lock : locks) {
            wires.push_back({.from = opener, .to = lock});
        }
    }
    return wires;
}

/// Finds the current level's references in the background, and draws each as an arrow.
class ReferenceArrows : public QObject {
public:
    explicit ReferenceArrows(Shell& shell) : QObject(&shell), shell_(shell) {
        Workspace* workspace = &shell.workspace();
        connect(workspace, &Workspace::currentChanged, this, [this] {
            finding_.cancel();
            references_.clear();
            findWires();
            find();
        });
        connect(workspace, &Workspace::paletteChanged, this, &ReferenceArrows::find);
        connect(workspace, &Workspace::levelChanged, this, [this](const ChangeSet& change) {
            if (mayAffectReferences(change)) {
                find();
                findWires();
            }
        });
        connect(workspace, &Workspace::selectionChanged, this, &ReferenceArrows::findWires);
        shell.addToggle({.id = "view.references", .text = "Show Re&ferences", .menu = "View", .section = 25},
                        true, [this](bool on) {
                            isShown_ = on;
                            emit shell_.canvasKit().overlaysChanged();
                        });
        shell.canvasKit().addOverlay(
            {15, [this](QPainter& painter, Canvas& canvas) { paint(painter, canvas); }});
    }

private:
    /// A move does not count, since arrows read their objects' positions when they are drawn.
    bool mayAffectReferences(const ChangeSet& change) const {
        const ObjectStore& objects = shell_.session().level().objects;
        return !change.ids || std::ranges::any_of(*change.ids, [&](ObjectId id) {
            const Object& before = change.before.objects[id];
            return before.fields != objects[id].fields ||
                   (!before.fields.isEmpty() && before.prefab != objects[id].prefab);
        });
    }

    void findWires() {
        const Session* session = shell_.workspace().current();
        const bool hadWires = !wires_.empty();
        wires_ = session ? wiresOfSelection(*session) : std::vector<Reference>();
        if (hadWires || !wires_.empty()) {
            emit shell_.canvasKit().overlaysChanged();
        }
    }

    void find() {
        const Session* session = shell_.workspace().current();
        const auto refers = [](const Prefab& prefab) {
            return std::ranges::any_of(prefab.properties, holdsReferences);
        };
        if (session && (!references_.empty() || std::ranges::any_of(session->palette().prefabs, refers))) {
            finding_.start([objects = session->level().objects, palette = session->palette()](
                               const Progress&) { return referencesIn(objects, palette); },
                           [this](std::vector<Reference> found) {
                               references_ = std::move(found);
                               emit shell_.canvasKit().overlaysChanged();
                           });
        }
    }

    void paint(QPainter& painter, const Canvas& canvas) const {
        const ObjectIds& selected = canvas.session().selection().ids();
        painter.setRenderHint(QPainter::Antialiasing);
        paintEach(painter, canvas, wires_);
        if (isShown_ && references_.size() <= mostArrows) {
            paintEach(painter, canvas, references_);
        } else if (selected.size() <= mostArrows) {
            for (const ObjectId id : selected) {
                paintEach(painter, canvas, std::ranges::equal_range(references_, id, {}, &Reference::from));
            }
        }
    }

    static void paintEach(QPainter& painter, const Canvas& canvas, std::span<const Reference> references) {
        const Session& session = canvas.session();
        const Level& level = session.level();
        const double cell = level.grid.cellSize * canvas.view().pixelsPerUnit;
        for (const Reference& reference : references) {
            const Object& from = level.objects[reference.from];
            const Object& to = level.objects[reference.to.value_or(reference.from)];
            if (!from.exists() || !to.exists() ||
                (!session.storey().holds(from) && !session.storey().holds(to)) ||
                !session.layers().value(session.drawOrder().layerOf(from).text()).visible) {
                continue;
            }
            const QPointF start = level.grid.pointOf(from.position) + drawnShiftOf(session, from);
            const QPointF end = level.grid.pointOf(to.position) + drawnShiftOf(session, to);
            if (!Area::spanning(start, end).touches(canvas.visibleArea())) {
                continue;
            }
            // A dangling reference is drawn as a short arrow that points at nothing.
            const QLineF line(canvas.view().toPixels(start),
                              canvas.view().toPixels(end) +
                                  QPointF(1, -1) * (reference.to ? 0 : 14 + cell * 0.7));
            const bool isSelected = session.selection().contains(reference.from) ||
                                    (reference.to && session.selection().contains(*reference.to));
            if (line.length() > 4) {
                paintArrow(painter, line, cell * 0.3, reference.to ? arrowColor : colors::error,
                           isSelected ? 3 : 1.5);
            }
        }
    }

    Shell& shell_;
    std::vector<Reference> references_;
    std::vector<Reference> wires_;
    bool isShown_ = true;
    Job finding_{{}, Job::Overtaken::Finish};
};

} // namespace

void installReferenceArrows(Shell& shell) {
    new ReferenceArrows(shell);
}

} // namespace levelweft
