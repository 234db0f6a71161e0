#include "core/generate/terrain/paths/curve.h"

#include "core/generate/terrain/paths/course.h"
#include "core/model/space/grid.h"

#include <QtMath>

namespace levelweft {
namespace {

QPointF directionOf(QPointF offset) {
    const double length = lengthOf(offset);
    return length > 0 ? offset / length : QPointF();
}

QPolygonF movedLeft(const QPolygonF& run, double distance) {
    QPolygonF moved = run;
    for (qsizetype at = 0; at < run.size(); ++at) {
        const QPointF along =
            directionOf(run[std::min(at + 1, run.size() - 1)] - run[std::max<qsizetype>(at - 1, 0)]);
        moved[at] += QPointF(-along.y(), along.x()) * distance;
    }
    return moved;
}

} // namespace

std::vector<QPolygonF> curveThrough(const QPolygonF& handles) {
    const qsizetype last = handles.size() - 1;
    const bool isLoop = last > 2 && handles.isClosed();
    const auto heading = [&](qsizetype at) {
        const QPointF before = handles[at > 0 ? at - 1 : (isLoop ? last - 1 : 0)];
        const QPointF after = handles[at < last ? at + 1 : (isLoop ? 1 : last)];
        return directionOf(directionOf(after - handles[at]) + directionOf(handles[at] - before));
    };
    std::vector<QPolygonF> runs;
    for (qsizetype at = 0; at < last; ++at) {
        const QPointF from = handles[at];
        const QPointF to = handles[at + 1];
        const double length = lengthOf(to - from);
        const QPointF leaving = from + heading(at) * length / 3;
        const QPointF arriving = to - heading(at + 1) * length / 3;
        const int steps = static_cast<int>(length / 3) + 1;
        QPolygonF& run = runs.emplace_back();
        for (int step = 0; step <= steps; ++step) {
            const double done = static_cast<double>(step) / steps;
            const double rest = 1 - done;
            run += from * (rest * rest * rest) + (leaving * rest + arriving * done) * (3 * rest * done) +
                   to * (done * done * done);
        }
    }
    return runs;
}

std::vector<PathSpot> pathSpotsAlong(const QPolygonF& run, double every, double toLeft) {
    const QPolygonF line = movedLeft(run, toLeft);
    std::vector<double> reached = {0};
    for (qsizetype at = 1; at < line.size(); ++at) {
        reached.push_back(reached.back() + lengthOf(line[at] - line[at - 1]));
    }
    const auto pointAt = [&](double distance) {
        const auto next = std::clamp<qsizetype>(std::ranges::upper_bound(reached, distance) - reached.begin(),
                                                1, line.size() - 1);
        return line[next - 1] + directionOf(line[next] - line[next - 1]) * (distance - reached[next - 1]);
    };
    const auto count = static_cast<int>(std::ceil(reached.back() / every - 0.1));
    std::vector<PathSpot> pathSpots;
    pathSpots.reserve(count);
    for (int at = 0; at < count; ++at) {
        const QPointF from = pointAt(reached.back() * at / count);
        const QPointF to = pointAt(reached.back() * (at + 1) / count);
        const double degrees = qRadiansToDegrees(std::atan2(from.y() - to.y(), to.x() - from.x()));
        pathSpots.push_back({(from + to) / 2, wrappedDegrees(std::round(degrees))});
    }
    return pathSpots;
}

} // namespace levelweft
