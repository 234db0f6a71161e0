#pragma once

#include "ui/features/world/live_world.h"

#include <QElapsedTimer>

namespace levelweft {

/// Checks the current level in the background after each change. There is one in the shell, found with
/// `findChild`.
class LiveChecker : public QObject {
    Q_OBJECT

public:
    LiveChecker(Workspace& workspace, const LiveWorld& world, QObject* parent);

    /// The latest report on the current level. Null before the first, while the level is on hold, and once it
    /// has been out of date for long enough to mislead.
    const Report* report() const { return report_.get(); }
    /// Whether that report is about the level as it now is, so that its ids and fixes apply.
    bool isCurrent() const;
    /// Whether a check is due as soon as the edits pause.
    bool isWaiting() const { return delay_.isActive(); }
    void setWantsDistances(bool wanted);
    void checkNow();

signals:
    void reportChanged();

private:
    void checkSoon();
    void dropReport();

    Workspace& workspace_;
    const LiveWorld& world_;
    /// The level's place in its world when the last check began. A change of it calls for a new check.
    std::optional<WorldContext> worldContext_;
    std::shared_ptr<const Report> report_;
    std::uint64_t revision_ = 0;
    QElapsedTimer sinceCheckBegan_;
    qint64 lastCheckMilliseconds_ = 0;
    bool wantsDistances_ = false;
    QTimer delay_;
    QTimer reportExpiry_;
    Job checking_{"Checking"};
};

} // namespace levelweft
