#include "core/rules/walking/storey_map.h"

#include "core/rules/walking/chunk_builder.h"

namespace levelweft {
namespace {

/// In cells: the highest step, and the lowest opening that is ducked through on the way up or down one.
constexpr float tallestStep = 1.01F;
constexpr float lowestOpening = 0.6F;

bool hasSide(unsigned sides, int heading) {
    return (sides >> heading & 1U) != 0;
}

} // namespace

StoreyMap::StoreyMap(Playfield& field, BaseGround baseGround, CellRange bounds, bool keepsWalls)
    : field_(field), baseGround_(std::move(baseGround)), cellSize_(static_cast<float>(field.grid().cellSize)),
      chunkBuilder_(std::make_unique<ChunkBuilder>(field, baseGround_, bounds, keepsWalls)) {}

StoreyMap::~StoreyMap() = default;

void StoreyMap::fill(Chunk& chunk, const CellRange& cells) {
    chunkBuilder_->build(chunk, cells);
    chunk.firstBlock = static_cast<std::uint32_t>(blocks_.size());
    for (std::size_t first = 0; first < chunk.places.size(); first += Playfield::chunkCells) {
        blocks_.push_back({&chunk, &chunk.places[first]});
    }
}

Node StoreyMap::placeAt(Vec3 position) {
    const Cell cell = field_.grid().cellOf(position);
    const float height = field_.bodies().heightOf(position);
    for (int storey = placesIn(cell) - 1; storey >= 0; --storey) {
        const Node node = placeIn(cell, storey);
        const float above = (*this)[node].height - height;
        if (above <= mostDepthInFloor(field_.grid()) ||
            (storey == 0 &&
             (above <= mostHeightAboveFloor(field_.grid()) || ((*this)[node].flags & OnTerrain)))) {
            return node;
        }
    }
    return noPlace;
}

Node StoreyMap::placeNear(Cell cell, float height) {
    Node nearest = noPlace;
    float rise = tallestStep * cellSize_;
    for (int storey = 0; storey < placesIn(cell); ++storey) {
        if (const Node node = placeIn(cell, storey); std::abs((*this)[node].height - height) <= rise) {
            nearest = node;
            rise = std::abs((*this)[node].height - height);
        }
    }
    return nearest;
}

float StoreyMap::edgeHeight(Node node, int heading) const {
    const Place& place = (*this)[node];
    return place.height +
           ((place.flags & Slope) ? chunkOfPlace(node).edgesOfSlopes.at(slotInChunk(node))[heading] : 0);
}

/// `top` is the height of the higher of the two edges that meet.
bool StoreyMap::canClimb(Node lower, Node upper, float rise, float top) const {
    // Models allow only small steps, since they show how they are meant to be walked: stairs lead only where
    // their steps do, and a floor that can be walked under is a ceiling.
    const float smallStep = std::clamp(0.75F, cellSize_ / 4, cellSize_);
    const bool isCeiling =
        ((*this)[upper].flags & Slab) && storeyOf(upper) > 0 &&
        std::abs((*this)[upper - Playfield::chunkCells].height - (*this)[lower].height) < smallStep;
    const bool isModelled = isCeiling || (((*this)[lower].flags | (*this)[upper].flags) & Slope);
    const auto isOpenAbove = [&](Node node) {
        return storeyOf(node) + 1 == chunkOfPlace(node).counts[node % Playfield::chunkCells] ||
               (*this)[node + Playfield::chunkCells].height - top >= lowestOpening * cellSize_;
    };
    return rise <= (isModelled ? smallStep : tallestStep * cellSize_) && isOpenAbove(lower) &&
           isOpenAbove(upper);
}

bool StoreyMap::canPass(Node from, int heading, Node to) const {
    const Place& here = (*this)[from];
    const Place& there = (*this)[to];
    if (there.flags & impassable) {
        return false;
    }
    const int back = opposite(heading);
    if ((here.flags & there.flags & OnTerrain) ||
        (here.height == there.height && (here.flags | there.flags) < OnTerrain)) {
        return !hasSide(here.walledSides | here.closedSides, heading) &&
               !hasSide(there.walledSides | there.closedSides, back);
    }
    if ((!(here.flags & OnTerrain) && hasSide(here.closedSides, heading)) ||
        (!(there.flags & OnTerrain) && hasSide(there.closedSides, back))) {
        return false;
    }
    const float leaving = edgeHeight(from, heading);
    const float entering = edgeHeight(to, back);
    // A wall at the foot of a step is under the player's feet.
    if ((hasSide(here.walledSides, heading) && entering - leaving <= cellSize_ / 2) ||
        (hasSide(there.walledSides, back) && leaving - entering <= cellSize_ / 2)) {
        return false;
    }
    return entering > leaving ? canClimb(from, to, entering - leaving, entering)
                              : canClimb(to, from, leaving - entering, leaving);
}

StoreyMap::Ways StoreyMap::waysInto(Node from, int heading, Cell cell) {
    const Chunk& chunk = chunkOf(cell);
    const int slot = Chunks::slotOf(cell);
    const Place& here = (*this)[from];
    Ways ways{.isOpenAir = !hasSide(here.walledSides | here.closedSides, heading)};
    for (unsigned storey = 0; storey < chunk.counts[slot]; ++storey) {
        const Node to = (chunk.firstBlock + storey) * Playfield::chunkCells + slot;
        const float rise = std::abs((*this)[to].height - here.height);
        ways.isOpenAir = ways.isOpenAir && rise > tallestStep * cellSize_;
        if (!canPass(from, heading, to)) {
            continue;
        }
        // The more level way is the usual one, or else the one that leads up.
        const bool isUsual = ways.usual == noPlace ||
                             rise <= std::abs((*this)[ways.usual].height - here.height) + cellSize_ / 100;
        ways.other = isUsual ? std::exchange(ways.usual, to) : to;
    }
    ways.isOpenAir = ways.isOpenAir && ways.usual == noPlace;
    return ways;
}

bool StoreyMap::isOpenAir(Cell cell, float height, int heading) {
    const unsigned across = Obstacle::lanesOf(heading) | Obstacle::lanesOf(opposite(heading));
    return placeNear(cell, height) == noPlace &&
           std::ranges::none_of(std::ranges::equal_range(chunkOf(cell).walls, cell, {}, &Obstacle::cell),
                                [&](const Obstacle& wall) {
                                    return (wall.lanes == 0 || (wall.lanes & across) != 0) &&
                                           height > wall.from - wall.extraDepth && height < wall.to;
                                });
}

} // namespace levelweft
