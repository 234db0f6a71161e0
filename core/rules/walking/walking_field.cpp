#include "core/rules/walking/walking_field.h"

#include "core/model/ground/ground.h"
#include "core/model/track/gaps.h"
#include "core/rules/walking/walker.h"

namespace levelweft {
namespace {

constexpr double roamingDistance = 1e6;

/// How a place lies among its neighbors, for a jump toward `heading` or back.
enum class GapEdge { SideOfLane, EndOfCrossingLane, FacesTheGap };

GapEdge gapEdgeAt(StoreyMap& map, Node node, int heading) {
    const auto beside = [&](Node from, int way) {
        return from == StoreyMap::noPlace
                   ? from
                   : map.placeNear(map.cellOf(from) + headings[way % 4], map[from].height);
    };
    int neighbors = 0;
    bool hasSideNeighbor = false;
    for (int way = 0; way < 4; ++way) {
        const Node neighbor = beside(node, way);
        if (beside(neighbor, way + 1) != StoreyMap::noPlace && beside(node, way + 1) != StoreyMap::noPlace) {
            // The place is part of a floor at least two cells wide, which has no lanes.
            return GapEdge::FacesTheGap;
        }
        neighbors += neighbor != StoreyMap::noPlace ? 1 : 0;
        hasSideNeighbor = hasSideNeighbor || (neighbor != StoreyMap::noPlace && way % 2 != heading % 2);
    }
    return neighbors > 1 ? GapEdge::SideOfLane
                         : (hasSideNeighbor ? GapEdge::EndOfCrossingLane : GapEdge::FacesTheGap);
}

} // namespace

WalkingField::WalkingField(FieldSource source, Movement movement) : Playfield(std::move(source), movement) {
    // A track that was only guessed from the lack of walls must not change its rules when one is added.
    const bool needsFloors =
        movement == Movement::Track && (level().rules.movement || roles().spawns.empty());
    BaseGround baseGround = baseGroundOf(*this, needsFloors);
    movement_ = baseGround.flatGround ? Movement::TopDown : movement;
    startsOffItsFloors_ = movement_ != movement;
    if (const auto& terrain = baseGround.terrain) {
        extendBounds(
            terrain->area().grown(terrain->isEndless() && this->source().mayRoam ? roamingDistance : 0));
    }
    if (!baseGround.flatGround) {
        for (const RoadEnd& gap : gapsOf(level(), this->source().palette)) {
            gaps_.emplace(gap.ahead(), gap);
        }
    }
    map_.emplace(*this, std::move(baseGround), bounds(), hasGaps());
}

std::optional<Error> WalkingField::whyUnprovable() const {
    return map_->baseGround().terrain || grid().plane != Plane::XZ ? std::nullopt
                                                                   : groundProblem(level(), source().path);
}

Result<std::unique_ptr<Player>> WalkingField::playerAt(Vec3 position) {
    return standingAt(position).map(
        [&](Node node) -> std::unique_ptr<Player> { return std::make_unique<Walker>(*this, node); });
}

Result<Node> WalkingField::standingAt(Vec3 position) {
    const Node node = map_->placeAt(position);
    const unsigned flags = node != StoreyMap::noPlace ? (*map_)[node].flags : 0;
    if ((flags & StoreyMap::InWall) ||
        (node == StoreyMap::noPlace && map_->hasWall(grid().cellOf(position)))) {
        return fail("is inside a wall");
    }
    if (node == StoreyMap::noPlace) {
        return fail(movement_ == Movement::Track ? "is not on a track tile" : "has nothing to stand on");
    }
    if (flags & StoreyMap::UnderWater) {
        return fail("is in deep water");
    }
    if (flags & StoreyMap::Steep) {
        return fail(QString("is on a slope of more than %1 degrees").arg(level().rules.maxSlope));
    }
    if (flags & StoreyMap::Hazard) {
        return fail("is on a hazard");
    }
    return node;
}

Stride WalkingField::stride(Node from, int heading, StrideChoice choice, Inventory& inventory,
                            Events& events) {
    const Cell ahead = map_->cellOf(from) + headings[heading];
    const StoreyMap::Ways ways = map_->waysInto(from, heading, ahead);
    Stride step{choice.takesOtherWay && ways.other != StoreyMap::noPlace ? ways.other : ways.usual, 1};
    if (step.to == StoreyMap::noPlace) {
        step = ways.isOpenAir && choice.leaps && hasGaps() ? leap(from, heading) : Stride{from};
    }
    if (step.length == 0) {
        // The edge of a top-down level is a fence, and the edge of a track is a fall.
        events.died =
            ways.isOpenAir && hasHoles() && map_->placesIn(ahead) == 0 && !map_->hasWall(ahead) &&
            (movement_ == Movement::Track || (bounds().contains(ahead) && !map_->baseGround().terrain));
        return {from, events.died ? 1 : 0};
    }
    if ((*map_)[step.to].flags & StoreyMap::eventful) {
        arrive(from, step, inventory, events);
    }
    return step;
}

Stride WalkingField::leap(Node from, int heading) {
    const Cell start = map_->cellOf(from);
    for (int gap = 1; gap <= std::max(level().rules.trackGap, 1) &&
                      map_->isOpenAir(start + headings[heading] * gap, (*map_)[from].height, heading);
         ++gap) {
        const Stride jump{map_->waysInto(from, heading, start + headings[heading] * (gap + 1)).usual,
                          gap + 1};
        if (jump.to != StoreyMap::noPlace) {
            return isGapIntended(from, heading, jump) ? jump : Stride{from};
        }
    }
    return {from};
}

bool WalkingField::isGapIntended(Node from, int heading, Stride jump) {
    const auto [first, end] = gaps_.equal_range(map_->cellOf(from) + headings[heading]);
    const auto isThisOne = [&](const auto& entry) {
        const RoadEnd& gap = entry.second;
        const Node takeOff = gap.heading == heading ? from : jump.to;
        return gap.heading % 2 == heading % 2 &&
               std::abs(gap.height - (*map_)[takeOff].height) < grid().cellSize * 0.75;
    };
    if (jump.length == 2 && std::any_of(first, end, isThisOne)) {
        return true;
    }
    // The level's setting allows gaps but does not say where they are. The space between two parallel lanes
    // is not a gap.
    const auto [worse, better] =
        std::minmax({gapEdgeAt(*map_, from, heading), gapEdgeAt(*map_, jump.to, heading)});
    return jump.length <= level().rules.trackGap + 1 && worse != GapEdge::SideOfLane &&
           better == GapEdge::FacesTheGap;
}

void WalkingField::arrive(Node from, Stride& step, Inventory& inventory, Events& events) {
    const Occupants occupants = map_->occupantsOf(step.to);
    if (isBarred(occupants, inventory, events, true)) {
        step = {from};
        return;
    }
    events.died = ((*map_)[step.to].flags & StoreyMap::Hazard) != 0;
    if (events.died) {
        return;
    }
    touch(occupants, inventory, events);
    // An exit that covers several cells does not act on a player who started in it and has not left it yet.
    if (events.exit && std::ranges::count(map_->occupantsOf(from), *events.exit, &Occupant::id) > 0) {
        events.exit.reset();
    }
    if (const std::optional<Vec3> twin = events.exit ? std::nullopt : portalAmong(occupants)) {
        // A portal whose other end is in a wall or behind a closed door does not work.
        const Result<Node> arrival = standingAt(*twin);
        if (arrival && !isBarred(map_->occupantsOf(*arrival), inventory, events, false)) {
            step.to = *arrival;
            events.teleported = true;
            touch(map_->occupantsOf(*arrival), inventory, events);
        }
    }
}

Footing WalkingField::footingAt(Vec3 position) {
    const Node node = map_->placeAt(position);
    return {grid().cellOf(position),
            node == StoreyMap::noPlace ? grid().heightOf(position) : (*map_)[node].height};
}

std::optional<Footing> WalkingField::enemyStep(Footing from, int heading) {
    const Node here = map_->placeNear(from.cell, from.height);
    const Node to = here == StoreyMap::noPlace
                        ? here
                        : map_->waysInto(here, heading, from.cell + headings[heading]).usual;
    if (to == StoreyMap::noPlace || ((*map_)[to].flags & (StoreyMap::Lock | StoreyMap::Hazard))) {
        return std::nullopt;
    }
    return Footing{map_->cellOf(to), (*map_)[to].height};
}

} // namespace levelweft
