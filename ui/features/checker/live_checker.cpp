#include "ui/features/checker/live_checker.h"

#include "core/generate/entrance.h"
namespace levelweft {
namespace {

/// A large level is checked when the edits pause, not during each.
constexpr int pauseMilliseconds = 200;
/// The shorter delay for a level whose check takes longer than a frame, used when edits arrive faster than
/// checks finish, as in a slider drag.
constexpr int shortPauseMilliseconds = 60;
constexpr int frameMilliseconds = 16;
constexpr int reportExpiryMilliseconds = 700;

bool isLarge(const Session& session) {
    return session.level().objects.count() > 200'000;
}

/// Tells the level's recipes where the world's proof first comes into it.
void noteEntrance(const Session* session, const LiveWorld& world) {
    const std::optional<WorldContext> context =
        session && world.isCurrent() ? world.study()->worldContextOf(session->path()) : std::nullopt;
    if (context) {
        const Level& level = session->level();
        const std::optional<ObjectId> at = context->firstEntrance;
        level.assets.part<KnownEntrance>().set(at ? level.objects[*at].fields.value("id").value_or(QString())
                                                  : QString());
    }
}

} // namespace

LiveChecker::LiveChecker(Workspace& workspace, const LiveWorld& world, QObject* parent)
    : QObject(parent), workspace_(workspace), world_(world) {
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &LiveChecker::checkNow);
    connect(&workspace, &Workspace::levelChanged, this, &LiveChecker::checkSoon);
    connect(&workspace, &Workspace::paletteChanged, this, &LiveChecker::checkSoon);
    connect(&workspace, &Workspace::holdChanged, this, &LiveChecker::checkSoon);
    connect(&workspace, &Workspace::sessionAdded, this, [this](const Session& session) {
        connect(&session.file(), &FileBinding::saved, this, &LiveChecker::checkSoon);
        // A level that an exit leads to may have been added or removed. A large level is not rechecked for
        // that.
        connect(&session.file(), &FileBinding::folderChanged, this, [this, &session] {
            if (&session == workspace_.current() && !isLarge(session) && !delay_.isActive()) {
                delay_.start(pauseMilliseconds);
            }
        });
    });
    connect(&workspace, &Workspace::currentChanged, this, &LiveChecker::dropReport);
    connect(&workspace, &Workspace::currentChanged, this,
            [this] { noteEntrance(workspace_.current(), world_); });
    connect(&world, &LiveWorld::studyChanged, this, [this] {
        noteEntrance(workspace_.current(), world_);
        if (const Session* session = workspace_.current();
            session && world_.study()->worldContextOf(session->path()) != worldContext_) {
            checkSoon();
        }
    });
    reportExpiry_.setSingleShot(true);
    connect(&reportExpiry_, &QTimer::timeout, this, &LiveChecker::dropReport);
    connect(&workspace, &Workspace::levelChanged, this, [this] {
        if (report_ && !reportExpiry_.isActive()) {
            reportExpiry_.start(reportExpiryMilliseconds);
        }
    });
}

void LiveChecker::dropReport() {
    report_.reset();
    emit reportChanged();
}

bool LiveChecker::isCurrent() const {
    return report_ && workspace_.current() && workspace_.current()->revision() == revision_;
}

void LiveChecker::setWantsDistances(bool wanted) {
    if (std::exchange(wantsDistances_, wanted) != wanted && wanted) {
        checkSoon();
    }
}

void LiveChecker::checkSoon() {
    const bool isOvertaken = checking_.isBusy() || delay_.isActive();
    checking_.cancel();
    const Session* session = workspace_.current();
    if (session && isLarge(*session) && session->holdReason().isEmpty()) {
        // A larger level waits longer, since a check that the next edit cancels wastes more time there.
        delay_.start(
            std::max(pauseMilliseconds, static_cast<int>(session->level().objects.count() / 10'000)));
    } else if (session && isOvertaken && session->holdReason().isEmpty() &&
               lastCheckMilliseconds_ > frameMilliseconds) {
        delay_.start(shortPauseMilliseconds);
    } else {
        checkNow();
    }
}

void LiveChecker::checkNow() {
    delay_.stop();
    const Session* session = workspace_.current();
    if (!session) {
        return;
    }
    if (!session->holdReason().isEmpty()) {
        checking_.cancel();
        dropReport();
        return;
    }
    sinceCheckBegan_.start();
    const auto take = [this, revision = session->revision()](std::shared_ptr<const Report> report) {
        report_ = std::move(report);
        revision_ = revision;
        lastCheckMilliseconds_ = sinceCheckBegan_.elapsed();
        reportExpiry_.stop();
        emit reportChanged();
    };
    worldContext_ = world_.study()->worldContextOf(session->path());
    checking_.start(
        [worldContext = worldContext_, level = session->level(), palette = session->palette(),
         options = CheckOptions{session->path(), session->index(), wantsDistances_}](
            const Progress& progress) mutable {
            options.progress = progress;
            return std::make_shared<const Report>(
                checkInWorld(level, palette, std::move(options), worldContext));
        },
        take,
        [take](const Error& error) {
            take(std::make_shared<const Report>(
                Report{.verdict = Verdict::Undecided,
                       .problems = {{Severity::Warning, "undecided", "undecided: " + error.cause}}}));
        });
}

} // namespace levelweft
