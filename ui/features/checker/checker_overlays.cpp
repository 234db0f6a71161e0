#include "ui/features/checker/checker_overlays.h"

#include "core/base/decimal.h"
#include "core/model/stage.h"
#include "core/rules/jumping/jump_preview.h"
#include "ui/canvas/trail_painting.h"
#include "ui/features/checker/live_checker.h"
#include "ui/shell/shell.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

constexpr QRgb routeColor = 0xff1f9dff;

/// One pixel per cell: near is blue and far is red, and what cannot be reached is dark.
QImage distanceImage(const DistanceMap& map, bool showsHeat, bool showsUnreachable) {
    std::array<QRgb, 256> heat{};
    for (int step = 0; step < std::ssize(heat); ++step) {
        heat[step] = qPremultiply(QColor::fromHsv(230 - step * 230 / 255, 230, 255, 105).rgba());
    }
    const std::int64_t farthest = std::max(std::ranges::max(map.distances), 1);
    const QRgb unreachable = showsUnreachable ? qPremultiply(qRgba(110, 10, 40, 170)) : 0;
    QImage image(map.width, map.height, QImage::Format_ARGB32_Premultiplied);
    for (int row = 0; row < map.height; ++row) {
        const auto distances =
            std::span(map.distances).subspan(static_cast<std::size_t>(row) * map.width, map.width);
        std::ranges::transform(distances, reinterpret_cast<QRgb*>(image.scanLine(map.height - 1 - row)),
                               [&](std::int32_t distance) {
                                   return distance == DistanceMap::unreachable
                                              ? unreachable
                                              : (distance >= 0 && showsHeat ? heat[distance * 255 / farthest]
                                                                            : 0);
                               });
    }
    return image;
}

class CheckerOverlays : public QObject {
public:
    CheckerOverlays(Shell& shell, LiveChecker& checker) : QObject(&shell), shell_(shell), checker_(checker) {
        const auto addToggle = [&](const char* id, const char* text, const char* iconText, bool initially,
                                   bool& setting) {
            shell
                .addToggle({.id = id, .text = text, .menu = "View", .section = 25}, initially,
                           [this, &setting](bool on) {
                               setting = on;
                               checker_.setWantsDistances(showsHeat_ || showsUnreachable_);
                               refresh();
                           })
                ->setIconText(iconText);
        };
        addToggle("view.route", "Show the Ro&ute", "Route", true, showsRoute_);
        addToggle("view.unreachable", "Show Unreacha&ble Areas", "Unreachable", false, showsUnreachable_);
        addToggle("view.heat", "Show Distance as a &Heat Map", "Heat map", false, showsHeat_);
        connect(&checker, &LiveChecker::reportChanged, this, &CheckerOverlays::refresh);
        connect(&checker, &LiveChecker::reportChanged, this, &CheckerOverlays::findJumps);
        connect(&shell.workspace(), &Workspace::selectionChanged, this, &CheckerOverlays::findJumps);
        shell.canvasKit().addOverlay(
            {20, [this](QPainter& painter, const Canvas& canvas) { paint(painter, canvas); }});
    }

private:
    void refresh() {
        const Report* report = checker_.report();
        const bool showsMap = report && report->distances && (showsHeat_ || showsUnreachable_);
        distances_ = showsMap ? distanceImage(*report->distances, showsHeat_, showsUnreachable_) : QImage();
        if (Session* session = shell_.workspace().current()) {
            session->view().setRoute(showsRoute_ && report && report->route ? report->route->trail.points
                                                                            : std::vector<Vec3>());
        }
        emit shell_.canvasKit().overlaysChanged();
    }

    void findJumps() {
        preview_ = {};
        findingJumps_.cancel();
        const Session* session = shell_.workspace().current();
        if (!session || session->selection().count() != 1 || !checker_.report() ||
            checker_.report()->movement != Movement::Platformer) {
            return;
        }
        const Level& level = session->level();
        const Object& tile = level.objects[session->selection().ids().front()];
        const Role role = session->prefab(tile.prefab).role;
        const bool isStoodIn = role == Role::Spawn || role == Role::Spring;
        if (!isStoodIn && role != Role::Solid && role != Role::OneWay) {
            return;
        }
        const Area area = level.grid.footprint(tile);
        const Cell standing =
            isStoodIn ? level.grid.cellOf(tile.position)
                      : level.grid.cellAt({area.center().x(), area.top + level.grid.cellSize / 4});
        findingJumps_.start([level, index = session->index(), palette = session->palette(), standing](
                                const Progress&) { return previewJumps(level, index, palette, standing); },
                            [this](JumpPreview preview) {
                                preview_ = std::move(preview);
                                emit shell_.canvasKit().overlaysChanged();
                            });
    }

    void paint(QPainter& painter, const Canvas& canvas) const {
        const Report* report = checker_.report();
        if (!report) {
            return;
        }
        const Grid& grid = canvas.grid();
        const double cell = grid.cellSize * canvas.view().pixelsPerUnit;
        if (!distances_.isNull()) {
            const Cell corner = report->distances->corner;
            const Area area = grid.areaOf(corner).united(
                grid.areaOf(corner + Cell{distances_.width() - 1, distances_.height() - 1}));
            painter.drawImage(canvas.view().toPixels(area), distances_);
        }
        if (showsRoute_ && report->route && canvas.paintStyle() == PaintStyle::Art) {
            paintRoute(painter, canvas, report->route->trail, cell);
            paintEnds(painter, canvas, report->route->trail, cell);
            paintKeyOrder(painter, canvas, *report->route, cell);
            paintStoreyChanges(painter, canvas, *report->route, cell);
        }
        for (const Trail& jump : preview_.jumps) {
            paintTrail(painter, canvas, jump.points, jump.breaks, QColor(colors::success), 1.5);
        }
        if (!preview_.player.isEmpty()) {
            painter.setPen(QPen(QColor(colors::success), 1.5, Qt::DashLine));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(canvas.view().toPixels(preview_.player));
        }
        paintProblemMarks(painter, canvas, *report, cell);
    }

    /// While one storey is shown, the route is faint on the others.
    static void paintRoute(QPainter& painter, const Canvas& canvas, const Trail& trail, double cell) {
        const double width = std::clamp(cell / 10, 1.5, 3.0);
        const StoreyCut& storey = canvas.session().storey();
        // A dark rim, since the level's own background may be as blue as the route.
        if (!storey.isOn() && stageOf(canvas.session().level()).background) {
            paintTrail(painter, canvas, trail.points, trail.breaks, QColor(routeColor).darker(400),
                       width + 2);
        }
        QColor color(routeColor);
        color.setAlpha(storey.isOn() ? 70 : 255);
        paintTrail(painter, canvas, trail.points, trail.breaks, color, width);
        if (storey.isOn()) {
            paintTrail(painter, canvas, trail.points, trail.breaks, QColor(routeColor), width,
                       [&](Vec3 point) { return storey.sideOf(point.y) == StoreyCut::Side::Within; });
        }
    }

    /// A round label in the route's color.
    static void paintBadge(QPainter& painter, const Canvas& canvas, QPointF center, const QString& text) {
        constexpr double radius = 7.5;
        if (!QRectF(canvas.rect()).contains(center)) {
            return;
        }
        QFont font = painter.font();
        font.setPixelSize(10);
        font.setBold(true);
        painter.setFont(font);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::white);
        painter.setBrush(QColor(routeColor).darker(140));
        const double half = std::max(radius, painter.fontMetrics().horizontalAdvance(text) / 2.0 + 4);
        const QRectF box = QRectF(center, center).adjusted(-half, -radius, half, radius);
        painter.drawRoundedRect(box, radius, radius);
        painter.drawText(box, Qt::AlignCenter, text);
    }

    /// Labels the spawn and the exit while they are too small to see.
    static void paintEnds(QPainter& painter, const Canvas& canvas, const Trail& trail, double cell) {
        constexpr double leastVisibleCell = 5;
        if (cell >= leastVisibleCell || trail.points.empty()) {
            return;
        }
        for (const auto& [end, text] :
             {std::pair(trail.points.front(), "Start"), std::pair(trail.points.back(), "Exit")}) {
            paintBadge(painter, canvas, canvas.view().toPixels(canvas.grid().pointOf(end)) - QPointF(0, 10),
                       text);
        }
    }

    static void paintKeyOrder(QPainter& painter, const Canvas& canvas, const Route& route, double cell) {
        for (std::size_t at = 0; at < route.keys.size(); ++at) {
            const QPointF key = canvas.view().toPixels(canvas.grid().pointOf(route.keys[at].second));
            paintBadge(painter, canvas, key + QPointF(1, -1) * (cell * 0.3 + 4), QString::number(at + 1));
        }
    }

    /// Marks each change of storey with an up or down arrow and the height that it leads to.
    static void paintStoreyChanges(QPainter& painter, const Canvas& canvas, const Route& route, double cell) {
        constexpr double leastPixelsApart = 40;
        std::optional<QPointF> last;
        for (const auto& [from, to] : route.storeyChanges) {
            const QPointF middle =
                canvas.view().toPixels((canvas.grid().pointOf(from) + canvas.grid().pointOf(to)) / 2);
            if (!last || (middle - *last).manhattanLength() >= leastPixelsApart) {
                paintBadge(painter, canvas, middle - QPointF(0, cell * 0.3 + 8),
                           QChar(to.y > from.y ? 0x2191 : 0x2193) +
                               (' ' + decimal(typedValue(std::round(to.y * 10.0) / 10))));
                last = middle;
            }
        }
    }

    void paintProblemMarks(QPainter& painter, const Canvas& canvas, const Report& report, double cell) const {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::NoBrush);
        for (const Problem& problem : report.problems) {
            const std::optional<QPointF> place =
                checker_.isCurrent() ? placeOf(problem, canvas.session().level()) : std::nullopt;
            if (place && problem.severity != Severity::Notice && canvas.visibleArea().contains(*place)) {
                const double radius = std::max(cell * 0.72, 8.0);
                painter.setPen(
                    QPen(QColor(problem.severity == Severity::Error ? colors::error : colors::warning), 2.5));
                painter.drawEllipse(canvas.view().toPixels(*place), radius, radius);
            }
        }
    }

    Shell& shell_;
    LiveChecker& checker_;
    bool showsRoute_ = false;
    bool showsUnreachable_ = false;
    bool showsHeat_ = false;
    QImage distances_;
    JumpPreview preview_;
    Job findingJumps_;
};

} // namespace

void addCheckerOverlays(Shell& shell, LiveChecker& checker) {
    new CheckerOverlays(shell, checker);
}

} // namespace levelweft
