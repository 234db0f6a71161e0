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

double Enemy::height() const {
    return footing.height + lift +
           static_cast<double>(next.height - footing.height) * stepTicks / ticksPerStep;
}

void Enemies::reset() {
    active_.clear();
    gatheredAt_.reset();
}

void Enemies::gatherNear(Cell player) {
    const Cell chunk{player.u >> Playfield::chunkBits, player.v >> Playfield::chunkBits};
    if (std::exchange(gatheredAt_, chunk) == chunk) {
        return;
    }
    std::erase_if(active_, [&](const Enemy& enemy) {
        const Cell away = enemy.footing.cell - player;
        return std::max(std::abs(away.u), std::abs(away.v)) > (activeChunks + 2) * Playfield::chunkSide;
    });
    const Grid& grid = field_.grid();
    for (const int v : {0, -1, 1, -activeChunks, activeChunks}) {
        for (const int u : {0, -1, 1, -activeChunks, activeChunks}) {
            for (const ObjectId id : field_.enemiesNear(player + Cell{u, v} * Playfield::chunkSide)) {
                if (active_.size() >= mostActive || std::ranges::count(active_, id, &Enemy::id) > 0) {
                    continue;
                }
                const Object& object = field_.level().objects[id];
                Enemy enemy{id, kindOf(object), field_.footingAt(object.position)};
                enemy.lift = std::max(grid.heightOf(object.position) - enemy.footing.height, 0.0F);
                enemy.heading = grid.headingOf(object);
                if (!stepOf(enemy, enemy.heading) && !stepOf(enemy, enemy.heading ^ 2)) {
                    enemy.heading = (enemy.heading + 1) % 4;
                }
                active_.push_back(enemy);
            }
        }
    }
}

std::optional<Footing> Enemies::stepOf(const Enemy& enemy, int heading) {
    // The spawn's own cell is never entered, which leaves the player somewhere safe to start.
    const ObjectIds& spawns = field_.roles().spawns;
    const bool isSpawn =
        !spawns.empty() && field_.grid().cellOf(field_.level().objects[spawns.front()].position) ==
                               enemy.footing.cell + headings[heading];
    return isSpawn ? std::nullopt : field_.enemyStep(enemy.footing, heading);
}

void Enemies::startStep(Enemy& enemy, int heading) {
    enemy.heading = heading;
    enemy.next = stepOf(enemy, heading).value_or(enemy.footing);
    enemy.stepTicks = 1;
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
            enemy.footing = enemy.next;
        }
        return;
    }
    if (enemy.kind == Enemy::Kind::Patrol ? !stepOf(enemy, enemy.heading) : enemy.awakeTicks >= watchTicks) {
        enemy.heading ^= 2;
        enemy.awakeTicks = 0;
        enemy.sleepTicks = napTicks;
    } else if (enemy.kind == Enemy::Kind::Patrol) {
        startStep(enemy, enemy.heading);
    } else if (enemy.kind == Enemy::Kind::Chase && seesPlayer) {
        const auto gain = [&](int heading) {
            return stepOf(enemy, heading)
                       ? toPlayer.x() * headings[heading].u + toPlayer.y() * headings[heading].v
                       : 0;
        };
        enemy.heading = std::ranges::max({0, 1, 2, 3}, {}, gain);
        if (gain(enemy.heading) > 0.5) {
            startStep(enemy, enemy.heading);
        }
    }
}

bool Enemies::step(QPointF player, double playerHeight) {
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
