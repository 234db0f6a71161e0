#include "ui/session/storey_view.h"

#include "core/model/space/storeys.h"

namespace levelweft {

void showStorey(Session& session, double base) {
    const Level& level = session.level();
    if (level.grid.plane != Plane::XZ) {
        showAllStoreys(session);
        return;
    }
    const std::vector<double> bases = storeysOf(level, session.index(), session.palette());
    const auto above = std::ranges::upper_bound(bases, base + storeyTolerance(level.grid));
    session.view().workingHeight = base;
    session.setStorey({base, above == bases.end() ? std::numeric_limits<double>::infinity() : *above,
                       level.grid, session.palette()});
}

void showAllStoreys(Session& session) {
    session.setStorey({});
}

void showStoreyAt(Session& session, double height) {
    if (session.storey().sideOf(height) != StoreyCut::Side::Within) {
        const std::vector<double> bases = storeysOf(session.level(), session.index(), session.palette());
        const auto above = std::ranges::upper_bound(bases, height + storeyTolerance(session.level().grid));
        showStorey(session, above == bases.begin() ? height : *std::prev(above));
    }
}

void setWorkingHeight(Session& session, double height) {
    if (session.storey().isOn()) {
        showStorey(session, height);
    } else {
        session.view().workingHeight = height;
    }
}

} // namespace levelweft
