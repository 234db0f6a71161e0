using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Levelweft
{
    /// <summary>A level's Terrain lines. Those near the player are built, and dropped again behind them.</summary>
    sealed class TerrainTiles : IDisposable
    {
        /// <summary>Tiles are dropped farther out than they are built, so that pacing rebuilds none.</summary>
        const float DropMargin = 1.25f;

        sealed class Tile
        {
            public Vector3 Corner, Size;
            public Fields Fields;
            public TerrainData Data;
            public Mesh Rivers;
            public GameObject Built;
            public bool Failed;

            public float DistanceTo(Vector3 point)
            {
                float x = Mathf.Clamp(point.x, Corner.x, Corner.x + Size.x) - point.x;
                float z = Mathf.Clamp(point.z, Corner.z, Corner.z + Size.z) - point.z;
                return Mathf.Sqrt(x * x + z * z);
            }
        }

        readonly List<Tile> tiles = new List<Tile>();
        readonly TerrainMaps maps;
        readonly Waters waters;
        readonly LevelContext level;

        public TerrainTiles(LevelContext level)
        {
            this.level = level;
            maps = new TerrainMaps(level);
            waters = new Waters(level);
        }

        public bool IsEmpty => tiles.Count == 0;

        public static bool IsTerrain(LevelObject line) => line.Prefab == "Terrain" && line.Fields.Get("heightmap") != null;

        /// <summary>False for any line but a Terrain with a heightmap.</summary>
        public bool TryAdd(LevelObject line)
        {
            if (!IsTerrain(line)) return false;
            Triple size = line.Fields.GetTriple("size") ?? default(Triple);
            tiles.Add(new Tile { Corner = line.Position.ToVector(), Size = size.ToVector(), Fields = line.Fields });
            if (File.Exists(level.File.Folder + "/" + line.Fields.Get("heightmap"))) level.BuiltCount++;
            return true;
        }

        public void Follow(Vector3 point, float distance, int mostToBuild)
        {
            foreach (Tile tile in tiles)
            {
                if (tile.DistanceTo(point) > distance * DropMargin) Drop(tile);
            }
            for (Tile tile; mostToBuild-- > 0 && (tile = NearestUnbuilt(point, distance)) != null;) Build(tile);
        }

        public void Dispose() => tiles.ForEach(Drop);

        Tile NearestUnbuilt(Vector3 point, float distance)
        {
            Tile nearest = null;
            foreach (Tile tile in tiles)
            {
                if (tile.Data != null || tile.Failed || tile.DistanceTo(point) > distance) continue;
                nearest = tile;
                distance = tile.DistanceTo(point);
            }
            return nearest;
        }

        void Build(Tile tile)
        {
            // Unity loses the layers of data that becomes an asset after it has been filled.
            tile.Data = level.Assets.Keep(new TerrainData { name = "Terrain" });
            try
            {
                maps.Fill(tile.Data, tile.Fields, tile.Size);
                if (tile.Fields.Get("water") != null) tile.Rivers = waters.RiversOf(tile.Fields.Get("water"), tile.Size);
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                Debug.LogError($"Levelweft: the terrain {tile.Fields.Get("heightmap")} was left out: {error.Message}");
                tile.Failed = true;
                Drop(tile);
                return;
            }
            tile.Built = Terrain.CreateTerrainGameObject(tile.Data);
            tile.Built.transform.SetParent(level.Root.transform, false);
            tile.Built.transform.localPosition = tile.Corner;
            level.Assets.MarkStill(tile.Built);
            Terrain terrain = tile.Built.GetComponent<Terrain>();
            terrain.allowAutoConnect = true;
            // A built game has no default material under URP.
            terrain.materialTemplate = level.Art.Template(MaterialKind.Terrain);
            if (tile.Fields.Get("sea") != null) waters.AddSea(tile.Built.transform, tile.Size, tile.Fields.GetFloat("sea"));
            if (tile.Rivers != null) waters.Add(tile.Built.transform, "Rivers", tile.Rivers);
        }

        void Drop(Tile tile)
        {
            if (tile.Built != null) LevelAssets.Discard(tile.Built);
            if (tile.Data != null) level.Assets.Release(tile.Data);
            if (tile.Rivers != null) level.Assets.Release(tile.Rivers);
            tile.Built = null;
            tile.Data = null;
            tile.Rivers = null;
        }
    }
}
