#pragma once

#include "core/format/tmx/source_map.h"

namespace levelweft::tmx {

/// Finds the tiles of an imported map that prefabs stand for. A tileset of the project that the map lacks is
/// added to it when a tile of that is asked for.
class MapTiles {
public:
    struct Entry {
        Prefab prefab;
        /// 0 for a prefab that is no tile.
        Gid gid = 0;
        Tile tile;
    };

    /// The map's paths start at `folder`.
    MapTiles(SourceMap& map, QString folder) : map_(map), folder_(std::move(folder)), prefabs_(map.palette) {}

    const Prefab& prefab(Name name) { return prefabs_[name]; }
    const Entry& operator[](Name name);
    /// The gid with which a cell of a tile layer says all that there is to `object`, but for its position. 0
    /// when there is none.
    Gid cellFor(const Object& object);

private:
    struct Variant {
        std::uint32_t fields = 0;
        Vec3 rotation;
        Gid gid = 0;
    };

    Gid workOutCell(const Object& object);

    SourceMap& map_;
    QString folder_;
    PrefabTable prefabs_;
    NameTable<Entry> entries_;
    NameTable<std::vector<Variant>> variants_;
};

} // namespace levelweft::tmx
