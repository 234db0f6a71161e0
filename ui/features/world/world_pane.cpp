#include "core/base/words.h"
#include "ui/features/world/world_map_view.h"
#include "ui/session/storey_view.h"
#include "ui/shell/level_files.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QEvent>

namespace levelweft {
namespace {

/// The map, under the verdict on the world of the chosen level.
class WorldPane : public QWidget {
public:
    WorldPane(Shell& shell, LiveWorld& world, LevelCards& cards)
        : shell_(shell), world_(world), map_(new WorldMapView(shell, world, cards)) {
        verdict_->setObjectName("worldVerdict");
        verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        verdict_->installEventFilter(this);
        mark_->setFixedWidth(markPixels);
        auto* header = new QHBoxLayout;
        header->setContentsMargins(6, 2, 2, 2);
        header->setSpacing(4);
        header->addWidget(mark_);
        header->addWidget(verdict_, 1);
        header->addWidget(goToFailure_);
        header->addWidget(iconButton("add", "Add a level", [this] { map_->addLevel(); }));
        header->addWidget(
            iconButton("gallery", "Arrange the levels by their links", [this] { map_->arrange(); }));
        header->addWidget(iconButton("fit", "Fit the world in view", [this] { map_->fit(); }));
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(header);
        column->addWidget(map_, 1);
        setFocusProxy(map_);
        connect(&world, &LiveWorld::studyChanged, this, &WorldPane::showVerdict);
        connect(map_, &WorldMapView::choiceChanged, this, &WorldPane::showVerdict);
        showVerdict();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            fitVerdict();
        }
        return false;
    }

private:
    static constexpr int markPixels = 18;

    /// The verdict has at least two lines, and keeps its height during a check, so that the map seldom jumps.
    void fitVerdict() {
        const QFontMetrics metrics = verdict_->fontMetrics();
        const int needed =
            world_.isCurrent()
                ? metrics.boundingRect(0, 0, verdict_->width(), 0, Qt::TextWordWrap, verdict_->text())
                      .height()
                : verdict_->minimumHeight() - 2;
        verdict_->setFixedHeight(std::clamp(needed, metrics.lineSpacing() * 2, metrics.lineSpacing() * 8) +
                                 2);
    }

    /// That of the chosen level, or else the folder's first; null when there is none.
    const ProvedWorld* shownWorld() const {
        const WorldStudy& study = *world_.study();
        const std::optional<WorldMember> member = study.memberAt(map_->chosenPath());
        return member ? member->proved : (study.worlds.empty() ? nullptr : &study.worlds.front());
    }

    void showVerdict() {
        const ProvedWorld* proved = world_.isCurrent() ? shownWorld() : nullptr;
        QString text = "Checking...";
        if (proved) {
            text = capitalized(summaryOf(proved->world, proved->report)) + '.';
        } else if (world_.isCurrent()) {
            text = world_.study()->snapshot.isOnHold
                       ? "The world is not checked while a level is on hold."
                       : "Drag an exit onto another level to link them into a world.";
        }
        verdict_->setText(text);
        fitVerdict();
        verdict_->setToolTip(plainTip(text));
        const bool hasProblem = proved && proved->report.mainProblem(proved->world);
        Verdict shown = proved ? proved->report.verdict : Verdict::NothingToProve;
        // A world that is finished in the wrong place gets the warning sign, and no tick.
        shown = hasProblem && shown == Verdict::Finishable ? Verdict::Undecided : shown;
        mark_->setPixmap(proved ? verdictIcon(shown).pixmap(markPixels) : QPixmap());
        goToFailure_->setVisible(hasProblem);
    }

    void goToFailure() {
        const ProvedWorld* proved = shownWorld();
        if (const std::optional<WorldProblem> found =
                proved ? proved->report.mainProblem(proved->world) : std::nullopt) {
            const ObjectIds& ids = found->problem.objects;
            shell_.files().open(proved->world[found->level].path, [&shell = shell_, ids](Session& session) {
                if (!ids.empty() && session.level().objects[ids.front()].exists()) {
                    showStoreyAt(session, session.level().objects[ids.front()].position.y);
                    session.select(Selection(session.editable({ids.front()})));
                    shell.canvas().reveal(
                        session.level().grid.pointOf(session.level().objects[ids.front()].position));
                }
                shell.showPanel("problems");
            });
        }
    }

    Shell& shell_;
    LiveWorld& world_;
    WorldMapView* map_;
    QLabel* mark_ = new QLabel;
    QLabel* verdict_ = plainLabel();
    QToolButton* goToFailure_ = iconButton("target", "Go to where it fails", [this] { goToFailure(); });
};

/// Marks the selected keys and switches as carried or, if they all are, as staying.
void toggleCarrying(Shell& shell) {
    Session& session = shell.session();
    ObjectIds keys = session.selection().ids();
    std::erase_if(keys, [&](ObjectId id) {
        const Role role = session.prefab(session.level().objects[id].prefab).role;
        return role != Role::Key && role != Role::Switch;
    });
    if (keys.empty()) {
        shell.say("Select a key or a switch first.");
        return;
    }
    const bool carries = !std::ranges::all_of(keys, [&](ObjectId id) {
        const Object& key = session.level().objects[id];
        return isCarried(key, session.prefab(key.prefab));
    });
    session.edit(carries ? "Carry to other levels" : "Keep in this level", [&](Level& level) {
        for (const ObjectId id : keys) {
            Object key = level.objects[id];
            key.fields = key.fields.without("carry");
            if (isCarried(key, session.prefab(key.prefab)) != carries) {
                key.fields = key.fields.with("carry", carries ? "true" : "false");
            }
            level.objects.set(id, key);
        }
    });
    shell.say(carries ? "It now holds in every level of the world." : "It now holds in this level only.");
}

} // namespace

void installWorldPane(Shell& shell) {
    auto* world = new LiveWorld(shell.workspace(), &shell);
    auto* cards = new LevelCards(*world, &shell);
    shell.addView(
        {.id = "view.world", .text = "&World", .icon = "world", .keys = {"Ctrl+4"}},
        [&shell, world, cards] { return new WorldPane(shell, *world, *cards); }, 2);
    shell.addCommand({.id = "level.carry",
                      .text = "&Carry to Other Levels",
                      .menu = "Level",
                      .section = 15,
                      .enabledWhen = [&shell] { return !shell.session().selection().isEmpty(); },
                      .run = [&shell] { toggleCarrying(shell); }});
}

} // namespace levelweft
