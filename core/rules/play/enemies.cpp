#include "core/rules/play/enemies.h"

#include "core/rules/movement/input.h"

#include <cmath>

namespace levelweft {
namespace {

constexpr int ticksPerStep = 2 * ticksPerCell + 2;
constexpr int napTicks = ticksPerSecond * 3 / 2;
constexpr int watchTicks = ticksPerSecond * 5 / 2;
constexpr double sightCells = 5;
constexpr double catchCells = 0.6;
constexpr int activeChunks = 2;
constexpr std::size_t mostActive = 400;

Enemy::Kind kindOf(const Object& object) {
    const QString word = object.fields.value("behavior").value_or(object.prefab.text()).toLower();
    return word.contains("chase") ? Enemy::Kind::Chase
                                  : (word.contains("guard") ? Enemy::Kind::Guard : Enemy::Kind::Patrol);
}

} // namespace

QPointF Enemy::point() const {
    return QPointF(footing.cell.u, footing.cell.v) +
           QPointF(headings[heading].u, headings[heading].v) * stepTicks / ticksPerStep;
}

void Enemies::reset() {
    active_.clear();
    gatheredAt_.reset();
}

void Enemies::gatherNear(Cell player) {
    const Cell chunk{player.u >> CellMap::chunkBits, player.v >> CellMap::chunkBits};
    if (std::exchange(gatheredAt_, chunk) == chunk) {
        return;
    }
    std::erase_if(active_, [&](const Enemy& enemy) {
        const Cell away = enemy.footing.cell - player;
        return std::max(std::abs(away.u), std::abs(away.v)) > (activeChunks + 2) * CellMap::chunkSide;
    });
    const Grid& grid = field_.grid();
    for (const int v : {0, -1, 1, -activeChunks, activeChunks}) {
        for (const int u : {0, -1, 1, -activeChunks, activeChunks}) {
            for (const Occupant& occupant : field_.cells().occupantsNear(
                     player + Cell{u * CellMap::chunkSide, v * CellMap::chunkSide})) {
                if (occupant.role != Role::Enemy || active_.size() >= mostActive ||
                    std::ranges::count(active_, occupant.id, &Enemy::id) > 0) {
                    continue;
                }
                const Object& object = field_.level().objects[occupant.id];
                Enemy enemy{
                    occupant.id, kindOf(object),
                    footingAt(field_, object.position).value_or(Footing{grid.cellOf(object.position)})};
                enemy.heading = grid.headingOf(object);
                if (!canStep(enemy, enemy.heading) && !canStep(enemy, enemy.heading ^ 2)) {
                    enemy.heading = (enemy.heading + 1) % 4;
                }
                active_.push_back(enemy);
            }
        }
    }
}

bool Enemies::canStep(const Enemy& enemy, int heading) {
    CellMap& cells = field_.cells();
    const Cell from = enemy.footing.cell;
    const Cell to = from + headings[heading];
    // Doors and the spawn's own cell are never entered, which leaves the player somewhere safe to start.
    const ObjectIds& spawns = field_.roles().spawns;
    if (isWalledOff(field_, from, heading) ||
        (cells.flags(to) & (CellMap::Lock | CellMap::Hazard | CellMap::Partial)) ||
        (!spawns.empty() && field_.grid().cellOf(field_.level().objects[spawns.front()].position) == to)) {
        return false;
    }
    if (field_.movement() == Movement::Platformer) {
        const auto hasGround = [&](Cell cell) {
            return (cells.flags(cell - Cell{0, 1}) & (CellMap::Solid | CellMap::Partial)) != 0;
        };
        return heading % 2 == 1 && field_.isInBounds(to) && (hasGround(to) || !hasGround(from));
    }
    return field_.movement() != Movement::Track || field_.tileNear(to, enemy.footing.height);
}

void Enemies::advance(Enemy& enemy, QPointF player) {
    if (enemy.isAsleep()) {
        --enemy.sleepTicks;
        return;
    }
    const QPointF toPlayer = player - enemy.point();
    const bool seesPlayer = toPlayer.manhattanLength() <= sightCells;
    enemy.awakeTicks = enemy.kind == Enemy::Kind::Chase && !seesPlayer ? 0 : enemy.awakeTicks + 1;
    if (enemy.stepTicks > 0) {
        if (++enemy.stepTicks == ticksPerStep) {
            enemy.stepTicks = 0;
            enemy.footing.cell = enemy.footing.cell + headings[enemy.heading];
            const Occupant* tile = field_.tileNear(enemy.footing.cell, enemy.footing.height);
            enemy.footing.height = tile ? tile->height : enemy.footing.height;
        }
        return;
    }
    if (enemy.kind == Enemy::Kind::Patrol ? !canStep(enemy, enemy.heading) : enemy.awakeTicks >= watchTicks) {
        enemy.heading ^= 2;
        enemy.awakeTicks = 0;
        enemy.sleepTicks = napTicks;
    } else if (enemy.kind == Enemy::Kind::Patrol) {
        enemy.stepTicks = 1;
    } else if (enemy.kind == Enemy::Kind::Chase && seesPlayer) {
        const auto gain = [&](int heading) {
            return canStep(enemy, heading)
                       ? toPlayer.x() * headings[heading].u + toPlayer.y() * headings[heading].v
                       : 0;
        };
        enemy.heading = std::ranges::max({0, 1, 2, 3}, {}, gain);
        enemy.stepTicks = gain(enemy.heading) > 0.5 ? 1 : 0;
    }
}

bool Enemies::step(QPointF player, float playerHeight) {
    gatherNear(Grid().cellAt(player));
    bool caught = false;
    for (Enemy& enemy : active_) {
        advance(enemy, player);
        const QPointF apart = enemy.point() - player;
        caught =
            caught || (!enemy.isAsleep() && std::max(std::abs(apart.x()), std::abs(apart.y())) < catchCells &&
                       std::abs(enemy.footing.height - playerHeight) <= field_.grid().cellSize * 1.01);
    }
    return caught;
}

} // namespace levelweft
