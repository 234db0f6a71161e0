#include "ui/features/maze/carving_replay.h"

#include "core/generate/maze/maze.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace levelweft {
namespace {

constexpr qint64 millisecondsPerWall = 25;
constexpr qint64 longestMilliseconds = 12'000;

} // namespace

CarvingReplay::CarvingReplay(Shell& shell) : QObject(&shell), shell_(shell) {
    frames_.setInterval(16);
    connect(&frames_, &QTimer::timeout, this, &CarvingReplay::advance);
    connect(&shell.workspace(), &Workspace::historyChanged, this, &CarvingReplay::stop);
    shell.canvasKit().addOverlay({90, [this](QPainter& painter, const Canvas& canvas) {
                                      if (!cover_.isNull()) {
                                          painter.drawImage(canvas.view().toPixels(area_), cover_);
                                      }
                                  }});
}

void CarvingReplay::toggle(const RecipeState& maze) {
    if (frames_.isActive()) {
        stop();
        return;
    }
    const auto state = std::make_shared<const RecipeState>(maze);
    tracing_.start([state](const Progress&) { return carvingOrder(*state); },
                   [this, state](Cells walls) {
                       const MazeSettings settings(state->values);
                       cover_ = QImage(2 * settings.width + 1, 2 * settings.height + 1,
                                       QImage::Format_ARGB32_Premultiplied);
                       cover_.fill(QColor(0x39, 0x41, 0x5a));
                       const OwnGrid grid = ownGridOf(*state);
                       area_ = Area::spanning(grid.centerOf({0, 0}),
                                              grid.centerOf({cover_.width() - 1, cover_.height() - 1}))
                                   .grown(grid.step * state->grid.cellSize / 2);
                       walls_ = std::move(walls);
                       shown_ = 0;
                       clock_.start();
                       frames_.start();
                   });
}

void CarvingReplay::advance() {
    if (shown_ == walls_.size()) {
        stop();
        return;
    }
    const auto paint = [&](Cell tile, QRgb color) {
        cover_.setPixel(tile.u, cover_.height() - 1 - tile.v, color);
    };
    const qint64 duration = std::min(std::ssize(walls_) * millisecondsPerWall, longestMilliseconds);
    const auto due =
        static_cast<std::size_t>(std::min(clock_.elapsed(), duration) * std::ssize(walls_) / duration);
    // The newest wall glows until the next frame.
    for (std::size_t at = shown_ > 0 ? shown_ - 1 : 0; at < due; ++at) {
        const Cell wall = walls_[at];
        const Cell across = wall.u % 2 == 0 ? Cell{1, 0} : Cell{0, 1};
        paint(wall - across, 0);
        paint(wall + across, 0);
        paint(wall, at + 1 == due ? colors::accent : 0);
    }
    shown_ = due;
    emit shell_.canvasKit().overlaysChanged();
}

void CarvingReplay::stop() {
    tracing_.cancel();
    frames_.stop();
    cover_ = {};
    emit shell_.canvasKit().overlaysChanged();
}

} // namespace levelweft
