using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Levelweft
{
    /// <summary>Reads the heightmap, splat maps and detail maps that a Terrain line names.</summary>
    sealed class TerrainMaps : IDisposable
    {
        const string DetailPrefix = "detail.";
        /// <summary>How many plants a cell of the thickest density gets.</summary>
        const int PlantsPerCell = 4;
        /// <summary>Larger maps are thinned out, since not every version of Unity takes 4096.</summary>
        const int LargestMap = 2048;

        static readonly Dictionary<string, Color32> PlainColors = new Dictionary<string, Color32>
        {
            ["Sand"] = new Color32(214, 196, 146, 0),
            ["Grass"] = new Color32(92, 140, 66, 0),
            ["Meadow"] = new Color32(138, 164, 78, 0),
            ["Snow"] = new Color32(240, 244, 248, 0),
        };
        /// <summary>A terrain layer's alpha is its smoothness.</summary>
        static readonly Color32 RockGray = new Color32(122, 116, 110, 0);

        readonly Dictionary<string, TerrainLayer> layers = new Dictionary<string, TerrainLayer>();
        readonly List<Object> made = new List<Object>();
        readonly LevelFile file;
        readonly Prefabs prefabs;

        public TerrainMaps(LevelFile file, Prefabs prefabs)
        {
            this.file = file;
            this.prefabs = prefabs;
        }

        /// <exception cref="IOException">A map is missing or damaged.</exception>
        public void Fill(TerrainData data, Fields fields, Vector3 size)
        {
            if (size.x <= 0 || size.z <= 0) throw new IOException("its line needs size=X Y Z");
            float[,] heights = HeightsOf(file.ReadBeside(fields.Get("heightmap")));
            // Setting the resolution changes the size, so it comes first.
            data.heightmapResolution = heights.GetLength(0);
            data.size = size;
            data.SetHeights(0, 0, heights);
            int side = Math.Min(heights.GetLength(0) - 1, LargestMap);
            FillSplat(data, fields, side);
            FillDetails(data, fields, side);
        }

        public void Dispose() => made.ForEach(Object.Destroy);

        static float[,] HeightsOf(byte[] raw)
        {
            int side = (int)Math.Round(Math.Sqrt(raw.Length / 2));
            if (side * side * 2 != raw.Length || side < 33 || side > 4097 || !Mathf.IsPowerOfTwo(side - 1))
            {
                throw new IOException("a heightmap is a 16-bit square of 33, 65, 129 and so on to 4097 samples");
            }
            var heights = new float[side, side];
            for (int z = 0, at = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++, at += 2) heights[z, x] = (raw[at] | raw[at + 1] << 8) / 65535f;
            }
            return heights;
        }

        void FillSplat(TerrainData data, Fields fields, int side)
        {
            string[] names = fields.GetWords("layers");
            if (names.Length == 0) return;
            var weights = new float[side, side, names.Length];
            for (int first = 0; first < names.Length; first += 4)
            {
                string key = "splat" + first / 4;
                string path = fields.Get(key) ?? throw new IOException($"its line needs {key}=");
                ForEachPixel(path, side, (x, z, pixel) =>
                {
                    for (int layer = first; layer < Math.Min(first + 4, names.Length); layer++)
                    {
                        weights[z, x, layer] = pixel[layer - first] / 255f;
                    }
                });
            }
            data.terrainLayers = names.Select(LayerNamed).ToArray();
            data.alphamapResolution = side;
            data.SetAlphamaps(0, 0, weights);
        }

        void FillDetails(TerrainData data, Fields fields, int side)
        {
            var details = fields.Entries
                .Where(field => field.Key.StartsWith(DetailPrefix, StringComparison.Ordinal))
                .Select(field => (prefab: prefabs.Find(field.Key.Substring(DetailPrefix.Length)), path: field.Value))
                .Where(detail => detail.prefab != null)
                .ToArray();
#if UNITY_2022_2_OR_NEWER
            data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
#endif
            data.SetDetailResolution(side, 32);
            data.detailPrototypes = details.Select(detail => new DetailPrototype
            {
                prototype = detail.prefab,
                usePrototypeMesh = true,
                useInstancing = true,
                renderMode = DetailRenderMode.VertexLit,
            }).ToArray();
            for (int layer = 0; layer < details.Length; layer++)
            {
                var counts = new int[side, side];
                ForEachPixel(details[layer].path, side,
                    (x, z, pixel) => counts[z, x] = (pixel.r * PlantsPerCell + Dither(x, z)) / 255);
                data.SetDetailLayer(0, 0, layer, counts);
            }
        }

        /// <summary>From 0 to 254, so that a thin density gives a plant here and there rather than none.</summary>
        static int Dither(int x, int z) => (int)(unchecked((uint)(x * 73856093 ^ z * 19349663)) % 255);

        /// <summary>Visits a picture as a square of <c>side</c> cells. Its bottom row is at the least z.</summary>
        void ForEachPixel(string path, int side, Action<int, int, Color32> visit)
        {
            byte[] png = file.ReadBeside(path);
            var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            Color32[] pixels = texture.LoadImage(png) ? texture.GetPixels32() : null;
            int width = texture.width, height = texture.height;
            Object.Destroy(texture);
            if (pixels == null) throw new IOException(path + " is not a picture");
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++) visit(x, z, pixels[z * height / side * width + x * width / side]);
            }
        }

        /// <summary>The terrain layer of that name under Resources, or else one of a plain color.</summary>
        TerrainLayer LayerNamed(string name)
        {
            if (layers.TryGetValue(name, out TerrainLayer layer)) return layer;
            layer = Resources.Load<TerrainLayer>(name);
            if (layer == null)
            {
                var texture = new Texture2D(1, 1, TextureFormat.RGBA32, false, false);
                texture.SetPixels32(new[] { PlainColors.TryGetValue(name, out Color32 color) ? color : RockGray });
                texture.Apply();
                layer = new TerrainLayer { name = name, diffuseTexture = texture };
                made.Add(texture);
                made.Add(layer);
            }
            return layers[name] = layer;
        }
    }
}
