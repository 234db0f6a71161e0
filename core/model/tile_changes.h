#pragma once

#include "core/model/tileset.h"

namespace levelweft {

/// Among the unknown members of a tileset that came from inside a map, and so has no `source`.
constexpr QLatin1StringView embeddedMember("embedded");

/// The parts of a tile that a Tiled tileset holds too.
enum class TilePart { Probability, Animation, Collision, Properties };
inline constexpr std::array<TilePart, 4> tileParts = {TilePart::Probability, TilePart::Animation,
                                                      TilePart::Collision, TilePart::Properties};

/// Whether the designer has changed that part in Levelweft. Such a part outlasts a new import of its tileset,
/// and goes into an export.
bool isChangedHere(const TileTraits& tile, TilePart part);
/// Marks the parts in which `tile` differs from `before` as changed here, if its tileset came from Tiled.
void noteChanges(const Tileset& tileset, TileTraits& tile, const TileTraits& before);

bool hasSamePart(const TileTraits& one, const TileTraits& other, TilePart part);
void copyPart(const TileTraits& from, TileTraits& to, TilePart part);

} // namespace levelweft
