#include "core/model/art/tile_changes.h"

namespace levelweft {
namespace {

constexpr QLatin1StringView changedPartsMember("changedHere");

QString nameOfPart(TilePart part) {
    return std::array{"probability", "animation", "collision", "properties"}[static_cast<std::size_t>(part)];
}

} // namespace

bool isChangedLocally(const TileTraits& tile, TilePart part) {
    return tile.extraJson[changedPartsMember].toArray().contains(nameOfPart(part));
}

void markLocalChanges(const Tileset& tileset, TileTraits& tile, const TileTraits& before) {
    if (tileset.source.isEmpty() && !tileset.extraJson.contains(embeddedMember)) {
        return;
    }
    for (const TilePart part : tileParts) {
        if (!hasSamePart(tile, before, part) && !isChangedLocally(tile, part)) {
            tile.extraJson[changedPartsMember] = tile.extraJson.value(changedPartsMember).toArray()
                                                 << nameOfPart(part);
        }
    }
}

bool hasSamePart(const TileTraits& one, const TileTraits& other, TilePart part) {
    TileTraits mixed = one;
    copyPart(other, mixed, part);
    return mixed == one;
}

void copyPart(const TileTraits& from, TileTraits& to, TilePart part) {
    switch (part) {
    case TilePart::Probability:
        to.probability = from.probability;
        break;
    case TilePart::Animation:
        to.animation = from.animation;
        break;
    case TilePart::Collision:
        to.collision = from.collision;
        break;
    case TilePart::Properties:
        to.properties = from.properties;
        break;
    }
}

} // namespace levelweft
