#pragma once

#include "core/format/tmx/source_map.h"

namespace levelweft::tmx {

/// Finds the tile of an imported map that stands for each prefab. If the tile is in a tileset of the project
/// that the map lacks, that tileset is added to the map.
class MapTiles {
public:
    struct Entry {
        Prefab prefab;
        /// 0 for a prefab that is not a tile.
        Gid gid = 0;
        Tile tile;
    };

    /// The map's paths are relative to `folder`.
    MapTiles(SourceMap& map, QString folder) : map_(map), folder_(std::move(folder)), prefabs_(map.palette) {}

    const Prefab& prefab(Name name) { return prefabs_[name]; }
    const Entry& operator[](Name name);
    /// The gid, with flips, that expresses everything about `object` but its position. 0 when no gid can.
    Gid cellFor(const Object& object);

private:
    struct Variant {
        std::uint32_t fields = 0;
        Vec3 rotation;
        Gid gid = 0;
    };

    Gid computeCell(const Object& object);

    SourceMap& map_;
    QString folder_;
    PrefabTable prefabs_;
    NameTable<Entry> entries_;
    NameTable<std::vector<Variant>> variants_;
};

} // namespace levelweft::tmx
