#include "core/rules/jumping/precise/approaches.h"

namespace levelweft {
namespace {

/// Every arc ends in a fall that is at least this steep.
constexpr int steepnessOfFall = 3;
constexpr std::int64_t fallPerCell = std::int64_t{steepnessOfFall} * unitsPerCell;
/// In rows. Looking for objects in narrower bands would cost more than it saves.
constexpr int leastBandOfSky = 64;
/// The flags of cells in which a body may stand at any height.
constexpr unsigned unevenFlags =
    CellMap::Partial | CellMap::Ledge | CellMap::Ladder | CellMap::Spring | CellMap::MoverPath;

std::int64_t bottomOf(Cell cell) {
    return std::int64_t{cell.v} * unitsPerCell;
}

/// The parts of a cell whose tops can be stood on.
PartMask surfacesIn(CellMap& cells, Cell cell) {
    const unsigned flags = cells.flags(cell);
    const PartMask solid = flags & CellMap::Partial ? cells.mask(cell) : 0;
    return (solid & ~(solid >> 8)) | (flags & CellMap::Ledge ? cells.ledges(cell) : 0);
}

} // namespace

Approaches::Approaches(BodyGraph& graph, const ObjectIds& goals, const Territory& reached)
    : graph_(graph), physics_(graph.jumping().physics()), cells_(physics_.cells()), reached_(reached.cells()),
      inventory_(reached.open()) {
    measureJumps();
    measureArea(goals);
    dropUnreachableSky(reached.highestRow());
    std::ranges::for_each(goals, [&](ObjectId goal) { aimAtObject(goal); });
    spread();
    // These count as unreached only once, or a hilly level would be searched from end to end.
    std::ranges::for_each(partlyReached_, [&](Cell cell) { aimAtGround(cell); });
    spread();
}

void Approaches::measureJumps() {
    const std::vector<int>& rises = physics_.rises();
    gains_.resize(rises.size());
    for (std::size_t air = rises.size() - 1; air-- > 0;) {
        const Heights gain = gains_[air + 1] + Heights{rises[air], rises[air] + steepnessOfFall * fullSpeed};
        gains_[air] = {std::max<std::int64_t>(gain.peak, 0), std::max<std::int64_t>(gain.range, 0)};
    }
    secondJump_ = graph_.field().level().rules.doubleJump ? gains_.front() : Heights();
    // Distance is counted in whole cells from the middle of the body, which is too much by up to this.
    const Heights rounding{0, std::int64_t{steepnessOfFall} * (2 * unitsPerCell + physics_.halfWidth())};
    std::ranges::for_each(gains_, [&](Heights& gain) { gain = gain + rounding; });
    const Heights walkToEdge{0, std::int64_t{steepnessOfFall} * (unitsPerCell + physics_.halfWidth())};
    standing_ = gains_.front() + secondJump_ + walkToEdge;
    most_ = standing_ + gainOfThrow(physics_.mostThrow()) + Heights{unitsPerCell, unitsPerCell};
}

void Approaches::measureArea(const ObjectIds& goals) {
    Playfield& field = graph_.field();
    Area area = field.bounds().area(field.grid());
    for (const ObjectId goal : goals) {
        area = area.united(field.bodies().cellsAround(field.level().objects[goal]).area(field.grid()));
    }
    for (int mover = 0; mover < physics_.movers().count(); ++mover) {
        for (const CellRange& swept : physics_.movers().sweepOf(mover)) {
            area = area.united(swept.area(field.grid()));
        }
    }
    area_ = CellRange::of(field.grid(), area).grown(2);
    area_.low.v = std::min(area_.low.v, physics_.lastRowOfFall() - 1);
}

void Approaches::dropUnreachableSky(int highestRow) {
    Playfield& field = graph_.field();
    if (!field.roles().twins.empty() || physics_.movers().count() > 0) {
        return;
    }
    const int band = static_cast<int>((most_.peak + physics_.height()) / unitsPerCell) + leastBandOfSky;
    for (int top = highestRow; top < area_.high.v - band; top += band) {
        const CellRange rows{{area_.low.u, top + 1}, {area_.high.u, top + band}};
        if (std::ranges::none_of(field.bodies().near(rows), [&](ObjectId id) {
                return field.bodies().cellsAround(field.level().objects[id]).touches(rows);
            })) {
            area_.high.v = top + band;
        }
    }
}

bool Approaches::isBlocked(Cell cell) {
    const unsigned flags = cells_.flags(cell);
    if (flags & CellMap::Lock) {
        Events events;
        return (flags & CellMap::Solid) ||
               graph_.field().isBarred(cells_.occupants(cell), inventory_, events, false);
    }
    return (flags & CellMap::Solid) != 0;
}

Approaches::Heights Approaches::gainOfThrow(int boost) const {
    return {boost, boost + std::int64_t{steepnessOfFall} * fullSpeed * physics_.boostTicks({.boost = boost})};
}

Approaches::Heights Approaches::takeOffFrom(Cell cell) {
    const std::int64_t feet = bottomOf(cell) + (cells_.flags(cell) & unevenFlags ? unitsPerCell : 0);
    int boost = 0;
    for (const Cell spring : {cell, cell - Cell{0, 1}}) {
        boost = std::max(boost, cells_.flags(spring) & CellMap::Spring ? physics_.throwOfSpring(spring) : 0);
    }
    return Heights{feet, feet} + standing_ + gainOfThrow(boost);
}

Approaches::Need& Approaches::needAt(Cell cell) {
    return chunks_.at(cell, [](Chunk&, const CellRange&) {}).needs[ChunkTable<Chunk>::slotOf(cell)];
}

bool Approaches::mayLeadOn(const Body& body) {
    const Cell cell{static_cast<int>(std::clamp<std::int64_t>(body.x >> 6, area_.low.u, area_.high.u)),
                    static_cast<int>(std::clamp<std::int64_t>(body.y >> 6, area_.low.v, area_.high.v))};
    const Heights gain = body.isInAir() ? gains_[body.air] + gainOfThrow(body.boost) +
                                              (body.usedSecondJump ? Heights() : secondJump_)
                                        : standing_;
    return (Heights{body.y, body.y} + gain).covers(needAt(cell).heights);
}

bool Approaches::lower(Cell cell, Heights heights) {
    if (!area_.contains(cell) || heights.range > bottomOf(area_.high) + most_.range ||
        heights.peak > bottomOf(cell) + most_.peak || isBlocked(cell)) {
        return false;
    }
    Heights& known = needAt(cell).heights;
    const bool isLower = !heights.covers(known);
    known = {std::min(known.peak, heights.peak), std::min(known.range, heights.range)};
    return isLower;
}

void Approaches::enqueue(Cell cell, Heights heights) {
    if (lower(cell, heights)) {
        Need& need = needAt(cell);
        need.isQueued = true;
        queue_.push({need.heights.range, cell});
    }
}

void Approaches::aimAtObject(ObjectId id) {
    Bodies& bodies = graph_.field().bodies();
    const Object& object = graph_.field().level().objects[id];
    Cells filled;
    bodies.addCellsFilled(object, bodies.cellsAround(object), filled);
    for (const Cell cell : filled) {
        const std::int64_t feet = bottomOf(cell) - physics_.height();
        enqueue(cell, {feet, feet});
    }
}

void Approaches::aimAtGround(Cell cell) {
    const std::int64_t feet = bottomOf(cell) - (cells_.flags(cell) & CellMap::Ladder ? physics_.height() : 0);
    enqueue(cell, {feet, feet});
}

void Approaches::spread() {
    while (!queue_.empty() && !graph_.isExhausted()) {
        const Cell cell = queue_.top().cell;
        queue_.pop();
        if (std::exchange(needAt(cell).isQueued, false)) {
            spreadUpAndDown(cell);
        }
    }
}

/// Going up or down a column adds no distance, so that needs no queue.
void Approaches::spreadUpAndDown(Cell start) {
    const Heights heights = needAt(start).heights;
    visit(start, heights);
    for (Cell cell = start - Cell{0, 1}; lower(cell, heights); --cell.v) {
        visit(cell, needAt(cell).heights);
    }
    const auto fallingFrom = [&](Cell cell) {
        return Heights{std::max(heights.peak, bottomOf(cell)), std::max(heights.range, bottomOf(cell))};
    };
    for (Cell cell = start + Cell{0, 1}; !graph_.isExhausted() && lower(cell, fallingFrom(cell)); ++cell.v) {
        visit(cell, needAt(cell).heights);
    }
}

void Approaches::visit(Cell cell, Heights heights) {
    ++work_;
    graph_.spend(2);
    for (const int across : {-1, 1}) {
        enqueue(cell + Cell{across, 0}, heights + Heights{0, fallPerCell});
    }
    const unsigned flags = cells_.flags(cell - Cell{0, 1}, cell);
    if (flags == 0 || !takeOffFrom(cell).covers(heights)) {
        return;
    }
    const auto& twins = graph_.field().roles().twins;
    for (const Occupant& occupant : cells_.occupants(cell)) {
        if (const auto twin = twins.find(occupant.id); twin != twins.end()) {
            aimAtObject(twin->second);
        }
    }
    if (!mayBeStoodIn(cell)) {
        return;
    }
    const bool isUneven = (flags & (unevenFlags | CellMap::eventful)) != 0;
    const bool isOnSlope = (flags & CellMap::Partial) &&
                           (reached_.contains(cell - Cell{0, 1}) || reached_.contains(cell + Cell{0, 1}));
    if (!isOnSlope && !reached_.contains(cell)) {
        aimAtGround(cell);
    } else if (isUneven) {
        partlyReached_.push_back(cell);
    }
}

bool Approaches::mayBeStoodIn(Cell cell) {
    const Cell below = cell - Cell{0, 1};
    if ((cells_.flags(cell) & CellMap::MoverPath) || surfacesIn(cells_, cell) << 8 != 0 ||
        (cells_.flags(below, cell) & (CellMap::Ladder | CellMap::Spring))) {
        return true;
    }
    // The edge of a ledge can be stood on even under a hazard, because only the body's middle is hurt.
    const auto isDrop = [&](int across) {
        return !(cells_.flags(below + Cell{across, 0}, cell + Cell{across, 0}) & CellMap::Solid);
    };
    return ((cells_.flags(below) & (CellMap::Solid | CellMap::Lock)) ||
            surfacesIn(cells_, below) >> 56 != 0) &&
           (!(cells_.flags(cell) & CellMap::Hazard) || isDrop(-1) || isDrop(1));
}

} // namespace levelweft
