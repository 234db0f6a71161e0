using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using Object = UnityEngine.Object;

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
        readonly Prefabs prefabs;
        readonly Transform parent;

        public TerrainTiles(LevelFile file, Prefabs prefabs, Transform parent)
        {
            maps = new TerrainMaps(file, prefabs);
            this.prefabs = prefabs;
            this.parent = parent;
        }

        public bool IsEmpty => tiles.Count == 0;

        /// <summary>False for any line but a Terrain with a heightmap.</summary>
        public bool TryAdd(LevelObject line)
        {
            if (line.Prefab != "Terrain" || line.Fields.Get("heightmap") == null) return false;
            Triple size = line.Fields.GetTriple("size") ?? default(Triple);
            tiles.Add(new Tile { Corner = line.Position.ToVector(), Size = size.ToVector(), Fields = line.Fields });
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

        public void Dispose()
        {
            tiles.ForEach(Drop);
            maps.Dispose();
        }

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
            tile.Data = new TerrainData();
            try
            {
                maps.Fill(tile.Data, tile.Fields, tile.Size);
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                Debug.LogError($"Levelweft: the terrain {tile.Fields.Get("heightmap")} was left out: {error.Message}");
                tile.Failed = true;
                Drop(tile);
                return;
            }
            tile.Built = Terrain.CreateTerrainGameObject(tile.Data);
            tile.Built.transform.SetParent(parent, false);
            tile.Built.transform.localPosition = tile.Corner;
            tile.Built.GetComponent<Terrain>().allowAutoConnect = true;
            if (tile.Fields.Get("sea") != null)
            {
                var center = new Vector3(tile.Size.x / 2, tile.Fields.GetFloat("sea"), tile.Size.z / 2);
                var extent = new Vector3(tile.Size.x, 1, tile.Size.z);
                prefabs.Place("Water", tile.Built.transform, center, Vector3.zero, extent);
            }
        }

        static void Drop(Tile tile)
        {
            if (tile.Built != null) Object.Destroy(tile.Built);
            if (tile.Data != null) Object.Destroy(tile.Data);
            tile.Built = null;
            tile.Data = null;
        }
    }
}
