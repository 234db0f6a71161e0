#pragma once

#include "core/model/art/tileset.h"

namespace levelweft {

/// The key in `Tileset::extraJson` that marks a tileset which was embedded in a Tiled map, and so has no
/// `source`.
constexpr QLatin1StringView embeddedMember("embedded");

/// The parts of a tile that a Tiled tileset holds too.
enum class TilePart { Probability, Animation, Collision, Properties };
inline constexpr std::array<TilePart, 4> tileParts = {TilePart::Probability, TilePart::Animation,
                                                      TilePart::Collision, TilePart::Properties};

/// Whether the designer has changed that part in Levelweft. Such a part survives a new import of its tileset,
/// and is written on export.
bool isChangedLocally(const TileTraits& tile, TilePart part);
/// Marks the parts in which `tile` differs from `before` as changed in Levelweft, if the tileset came from
/// Tiled.
void markLocalChanges(const Tileset& tileset, TileTraits& tile, const TileTraits& before);

bool hasSamePart(const TileTraits& one, const TileTraits& other, TilePart part);
void copyPart(const TileTraits& from, TileTraits& to, TilePart part);

} // namespace levelweft
