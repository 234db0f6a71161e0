#include "ui/play/flat_game_view.h"

#include "core/model/dressing/shown_palette.h"
#include "core/model/objects/outline.h"
#include "core/render/cell_pixels.h"
#include "core/render/level_picture.h"
#include "ui/play/visible_storeys.h"

#include <QPainter>

namespace levelweft {
namespace {

/// How many cells the height of the view shows, in a level without a screen guide.
constexpr double rowsInView = 15;
constexpr double rowsInViewOutdoors = 45;
constexpr int backdropMargin = 200;

double rowsInViewOf(const Game& game) {
    const QSize screen = stageOf(game.level()).screen;
    return screen.height() > 0 ? screen.height() : (game.isOutdoors() ? rowsInViewOutdoors : rowsInView);
}

/// The `text=` of a sign that the player stands at, where a sign is any visible object that has one.
QString signTextAtPlayer(const Game& game) {
    const Level& level = game.level();
    const Vec3 feet = game.simulation().position();
    const Area reach = Area::around(level.grid.pointOf(feet), level.grid.cellSize * 0.75);
    for (const ObjectId id : game.simulation().field().index().candidates(reach)) {
        const Object& object = level.objects[id];
        const std::optional<QString> text =
            object.fields.hasOutlineKey() ? object.fields.value("text") : std::nullopt;
        if (text && level.grid.footprint(object).touches(reach) &&
            std::abs(object.position.y - feet.y) < 2 * level.grid.cellSize &&
            !canBeMarkup(game.palette().describe(object.prefab)) &&
            !std::ranges::binary_search(game.hidden(), id)) {
            return *text;
        }
    }
    return {};
}

void paintSignText(QPainter& painter, const QRect& view, const QString& text) {
    constexpr int flags = static_cast<int>(Qt::AlignHCenter) | Qt::TextWordWrap;
    const QRect box =
        painter.boundingRect(view.adjusted(view.width() / 6, 30, -view.width() / 6, 0), flags, text);
    painter.fillRect(box.adjusted(-14, -10, 14, 10), QColor(0, 0, 0, 200));
    painter.setPen(Qt::white);
    painter.drawText(box, flags, text);
}

} // namespace

FlatGameView::FlatGameView() {
    setAttribute(Qt::WA_OpaquePaintEvent);
    clock_.start();
}

void FlatGameView::present(const std::shared_ptr<const Game>& game) {
    const Grid& grid = game->level().grid;
    stretch_ = game == game_ ? stretch_ : stretchOf(game->level(), game->palette());
    QPointF player = grid.pointOf(game->simulation().position());
    // The view stops at the level's edges, and a level that fits is simply centered.
    if (const CellRange& bounds = game->simulation().field().bounds(); !game->isOutdoors() && height() > 0) {
        const Area sized = stageOf(game->level()).area(grid);
        const Area level = sized.contains(player)
                               ? sized
                               : Area::spanning(grid.centerOf(bounds.low), grid.centerOf(bounds.high))
                                     .united(Area::around(player, 0))
                                     .grown(grid.cellSize * 1.5);
        const double halfHeight = rowsInViewOf(*game) / 2 * grid.cellSize;
        const auto kept = [](double at, double low, double high, double half) {
            return high - low <= 2 * half ? (low + high) / 2 : std::clamp(at, low + half, high - half);
        };
        player = {kept(player.x(), level.left, level.right, halfHeight * stretch_ * width() / height()),
                  kept(player.y(), level.bottom, level.top, halfHeight)};
    }
    if (std::exchange(game_, game) != game) {
        makePainter();
        backdrop_ = {};
        camera_ = player;
    }
    camera_ += (player - camera_) * 0.14;
    update();
}

void FlatGameView::takePictures(const Palette& project) {
    for (const Prefab& prefab : project.prefabs) {
        pictures_[prefab.sprite] = prefab.picture;
        models_[prefab.name.text()] = prefab.model;
    }
    for (const Tileset& tileset : project.tilesets) {
        sheets_[tileset.name] = tileset.pictures;
    }
    if (game_) {
        makePainter();
    }
}

void FlatGameView::makePainter() {
    Palette drawn = shownPalette(game_->level(), game_->palette(), SeenIn::TwoD);
    for (Prefab& prefab : drawn.prefabs) {
        prefab.picture = pictures_.value(prefab.sprite, prefab.picture);
        if (!prefab.model.isEmpty()) {
            prefab.model = models_.value(prefab.name.text(), prefab.model);
        }
    }
    for (Tileset& tileset : drawn.tilesets) {
        tileset.pictures = sheets_.value(tileset.name, tileset.pictures);
    }
    painter_.emplace(drawn, layersOf(game_->level(), drawn), stageOf(game_->level()).layerStates());
    painter_->hideOutlines();
}

void FlatGameView::paintEvent(QPaintEvent* /*event*/) {
    if (!game_) {
        return;
    }
    const Level& level = game_->level();
    const double ratio = devicePixelRatio();
    QImage image(size() * ratio, QImage::Format_RGB32);
    image.fill(0xff000000 | stageOf(level).background.value_or(
                                level.grid.plane == Plane::XY ? 0xff24344d : pictureBackground));
    const double rows = rowsInViewOf(*game_);
    Viewport view = Viewport::centered(
        camera_, image.size(),
        std::max(std::round(image.height() / rows / stretch_), 8.0) / level.grid.cellSize, stretch_);
    view.origin = {std::round(view.origin.x()), std::round(view.origin.y())};
    if (game_->isOutdoors()) {
        const QPointF corner = view.origin - backdropView_.origin;
        if (backdropView_.pixelsPerUnit != view.pixelsPerUnit ||
            !QRectF(corner, backdrop_.size()).contains(image.rect())) {
            backdrop_ = image.copy(image.rect().adjusted(0, 0, 2 * backdropMargin, 2 * backdropMargin));
            backdropView_ = view.withOrigin(view.origin + QPointF(backdropMargin, backdropMargin));
            paintBackdrops(backdrop_, backdropView_, level, game_->path());
        }
        QPainter(&image).drawImage(view.origin - backdropView_.origin, backdrop_);
    }
    painter_->setCamera(camera_);
    painter_->setTime(clock_.elapsed());
    ObjectIds ids =
        painter_->candidates(level, game_->simulation().field().index(), view.toWorld(QRectF(image.rect())));
    std::erase_if(ids,
                  [hidden = game_->hidden()](ObjectId id) { return std::ranges::binary_search(hidden, id); });
    // Enemies, movers and the player are added to a copy of the level, so that each is drawn in its layer.
    Level scene = level;
    ObjectIds asleep;
    for (const Enemy& enemy : game_->simulation().enemies()) {
        ids.push_back(scene.objects.append(game_->enemy(enemy)));
        if (enemy.isAsleep()) {
            asleep.push_back(ids.back());
        }
    }
    for (const Object& mover : game_->movers()) {
        ids.push_back(scene.objects.append(mover));
    }
    hideOtherStoreys(*game_, scene, ids);
    std::erase_if(asleep, [&](ObjectId id) { return std::ranges::count(ids, id) == 0; });
    Object player = game_->player();
    player.rotation = {};
    ids.push_back(scene.objects.append(player));
    painter_->paint(image, view, scene, ids);

    QPainter painter(this);
    painter.drawImage(QRectF(rect()), image);
    QFont bold = font();
    bold.setBold(true);
    bold.setPixelSize(std::max(height() / 40, 8));
    painter.setFont(bold);
    for (const ObjectId id : asleep) {
        const QPointF sleeper = view.toPixels(level.grid.pointOf(scene.objects[id].position) +
                                              QPointF(0.25, 0.25) * level.grid.cellSize);
        for (const int shadow : {1, 0}) {
            painter.setPen(shadow ? Qt::black : Qt::white);
            painter.drawText(sleeper / ratio + QPointF(shadow, shadow), "zZ");
        }
    }
    if (const QString sign = signTextAtPlayer(*game_); !sign.isEmpty()) {
        paintSignText(painter, rect(), sign);
    }
}

} // namespace levelweft
