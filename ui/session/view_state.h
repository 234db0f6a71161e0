#pragma once

#include "core/model/objects/object.h"

#include <QObject>

#include <vector>

namespace levelweft {

/// A tab's view settings, which are neither saved nor undone.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// The checker's route from spawn to exit in world positions, when it is to be shown; else empty.
    const std::vector<Vec3>& route() const { return route_; }
    void setRoute(std::vector<Vec3> route) {
        if (route != route_) {
            route_ = std::move(route);
            emit routeChanged();
        }
    }

    /// The height at which new objects are placed on the XZ plane.
    double workingHeight = 0;

signals:
    void routeChanged();

private:
    std::vector<Vec3> route_;
};

} // namespace levelweft
