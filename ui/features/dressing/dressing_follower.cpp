#include "core/base/words.h"
#include "core/edit/dressing/dress.h"
#include "core/edit/tileset_edits.h"
#include "core/format/tmx/tilesets/terrain_sets.h"
#include "core/generate/digest.h"
#include "core/model/dressing/rule_set.h"
#include "ui/features/dressing/dressing_edits.h"
#include "ui/features/palette/prefab_list.h"
#include "ui/shell/shell.h"
#include "ui/widgets/job.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QTimer>

namespace levelweft {
namespace {

/// Keeps one tab's art in step with rules that change elsewhere, and says when it is not.
class DressingFollower : public QObject {
public:
    DressingFollower(Shell& shell, Session& session)
        : QObject(&session), shell_(shell), session_(session),
          rules_(ruleSetsOf(session.palette()).value_or(RuleSets())) {
        // Queued, because a rule change made in this tab already dresses the level in the same undo step.
        connect(&session, &Session::paletteChanged, this, &DressingFollower::followRules,
                Qt::QueuedConnection);
        connect(&session, &Session::dressingFailed, this, [this](const Error& error) {
            session_.addNotice(
                {"dressing", "The art is out of date: " + error.cause + '.', {}, Notice::Kind::Condition});
            failedAt_ = session_.revision() + 1;
        });
        connect(&session, &Session::historyChanged, this, [this] {
            if (failedAt_ && session_.revision() > *failedAt_) {
                session_.removeNotice("dressing");
                failedAt_.reset();
            }
        });
        lookForStaleArt();
    }

private:
    void followRules() {
        const RuleSets rules = ruleSetsOf(session_.palette()).value_or(RuleSets());
        if (std::exchange(rules_, rules) != rules && isDressed(session_.committed()) &&
            session_.holdReason().isEmpty() && session_.level() == session_.committed()) {
            // Every edit dresses the level, and an edit that changes nothing adds no undo step.
            session_.edit("Follow the dressing rules", [](Level&) {});
        }
    }

    /// Opening a level never changes it, so art that went stale while it was closed only gets a notice.
    void lookForStaleArt() {
        if (!isDressed(session_.committed())) {
            return;
        }
        const auto isStale = [level = session_.committed(),
                              project = session_.palette()](const Progress&) mutable {
            level.assets = {};
            return unorderedDigestOf(redressed(level, project).value_or(level).objects) !=
                   unorderedDigestOf(level.objects);
        };
        staleCheck_.start(isStale, [this](bool stale) {
            if (stale) {
                session_.addNotice(
                    {"dressing",
                     "The art is out of date, since the level or the rules were changed elsewhere.",
                     {{"Dress It Again", [this] { dressLevel(shell_); }}},
                     Notice::Kind::Condition});
            }
        });
    }

    Shell& shell_;
    Session& session_;
    RuleSets rules_;
    /// The revision of the edit that the art last failed to follow.
    std::optional<std::uint64_t> failedAt_;
    Job staleCheck_;
};

/// Handles a sheet that is dropped on a prefab of the Palette panel. The window handles drops elsewhere.
class SheetDropper : public QObject {
public:
    SheetDropper(Shell& shell, PrefabList& list) : QObject(&list), shell_(shell), list_(list) {
        list.viewport()->setAcceptDrops(true);
        list.viewport()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove &&
            event->type() != QEvent::Drop) {
            return false;
        }
        auto* drop = static_cast<QDropEvent*>(event);
        const QList<QUrl> urls = drop->mimeData()->urls();
        const QString path = urls.size() == 1 ? urls.first().toLocalFile() : QString();
        if (!isSheetFile(path) && !tmx::isTilesetFile(path)) {
            return false;
        }
        const Name prefab = list_.prefabAt(drop->position().toPoint());
        event->setAccepted(event->type() != QEvent::Drop || !prefab.isEmpty());
        if (event->type() == QEvent::DragMove) {
            shell_.say(prefab.isEmpty() ? "Drop the sheet on a prefab to dress that."
                                        : "Dress " + prefab.text() + " in this sheet.");
        } else if (event->type() == QEvent::Drop && !prefab.isEmpty()) {
            // Queued, because a dialog inside the drop would hold up the program that is being dragged from.
            QTimer::singleShot(0, this, [this, prefab, path] { dressInSheet(shell_, prefab, path); });
        }
        return true;
    }

private:
    Shell& shell_;
    PrefabList& list_;
};

/// Outlines the selected objects that are hidden under art, which would otherwise show no selection mark.
void frameSelectionUnderArt(QPainter& painter, Canvas& canvas) {
    const Session& session = canvas.session();
    if (&session.shownPalette() == &session.palette() || session.selection().isEmpty() ||
        session.selection().count() > SpatialIndex::crowdedCount) {
        return;
    }
    PrefabTable shown(session.shownPalette());
    QColor wash(LevelPainter::selectionColor);
    painter.setPen(wash);
    wash.setAlpha(90);
    painter.setBrush(wash);
    for (const Object& object : session.level().objects.at(session.selection().ids())) {
        if (const Area area = session.level().grid.footprint(object); shown[object.prefab].art == "none" &&
                                                                      !shown[object.prefab].hasPicture() &&
                                                                      area.touches(canvas.visibleArea())) {
            painter.drawRect(canvas.view().toPixels(area) & QRectF(canvas.rect()).adjusted(-2, -2, 2, 2));
        }
    }
}

} // namespace

void installDressingFollower(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [&shell](Session& session) { new DressingFollower(shell, session); });
    shell.canvasKit().addOverlay({1, frameSelectionUnderArt});
    for (QListWidget* list : shell.findChildren<QListWidget*>()) {
        if (auto* prefabs = dynamic_cast<PrefabList*>(list)) {
            new SheetDropper(shell, *prefabs);
        }
    }
}

} // namespace levelweft
