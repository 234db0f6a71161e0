using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Levelweft
{
    /// <summary>A terrain's sea, rivers and lakes.</summary>
    sealed class Waters
    {
        static readonly Color32 WaterColor = new Color32(47, 127, 176, 180);

        readonly LevelContext level;
        Material material;
        Mesh square;

        public Waters(LevelContext level) => this.level = level;

        /// <summary>The prefab Water, which is one unit square, or else a plain sheet.</summary>
        public void AddSea(Transform tile, Vector3 size, float height)
        {
            var extent = new Vector3(size.x, 1, size.z);
            var center = new Vector3(size.x / 2, height, size.z / 2);
            if (level.Prefabs.Place("Water", tile, center, Vector3.zero, extent) != null || !level.Loader.standIns) return;
            if (square == null) square = SheetOf(new float[,] { { 1, 1 }, { 1, 1 } }, new Vector3(1, 0, 1));
            Transform sea = Add(tile, "Sea", square);
            sea.localPosition = new Vector3(0, height, 0);
            sea.localScale = extent;
        }

        public Mesh RiversOf(string path, Vector3 size) => SheetOf(TerrainMaps.HeightsOf(level.File.ReadBeside(path)), size);

        public Transform Add(Transform tile, string name, Mesh mesh)
        {
            if (material == null) material = level.Art.NewMaterial(MaterialKind.Blend, WaterColor, null);
            GameObject water = new Model(mesh, new[] { material }).AddTo(LevelContext.Child(tile, name));
            return water.transform;
        }

        /// <summary>A square wherever its four corners hold water. The ground cuts the shore.</summary>
        Mesh SheetOf(float[,] heights, Vector3 size)
        {
            int squares = heights.GetLength(0) - 1;
            var points = new List<Vector3>();
            var indices = new List<int>();
            for (int z = 0; z < squares; z++)
            {
                for (int x = 0; x < squares; x++)
                {
                    if (heights[z, x] * heights[z + 1, x] * heights[z, x + 1] * heights[z + 1, x + 1] == 0) continue;
                    foreach (int corner in new[] { 0, 1, 3, 0, 3, 2 }) indices.Add(points.Count + corner);
                    for (int corner = 0; corner < 4; corner++)
                    {
                        int column = x + corner / 2, row = z + corner % 2;
                        points.Add(new Vector3(size.x * column / squares, size.y * heights[row, column], size.z * row / squares));
                    }
                }
            }
            var mesh = new Mesh { name = "Water", indexFormat = IndexFormat.UInt32 };
            mesh.SetVertices(points);
            mesh.SetNormals(Enumerable.Repeat(Vector3.up, points.Count).ToList());
            mesh.SetTriangles(indices, 0);
            return level.Assets.Keep(mesh);
        }
    }
}
