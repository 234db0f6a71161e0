using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Reads the heightmap, splat maps and detail maps that a Terrain line names.</summary>
    sealed class TerrainMaps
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
        static readonly Color32 RockGray = new Color32(122, 116, 110, 0);

        readonly Dictionary<string, TerrainLayer> layers = new Dictionary<string, TerrainLayer>();
        readonly LevelFile file;
        readonly LevelAssets assets;
        readonly Plants plants;

        public TerrainMaps(LevelContext level)
        {
            file = level.File;
            assets = level.Assets;
            plants = new Plants(level);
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

        /// <summary>From 0 to 1, by z and then x.</summary>
        public static float[,] HeightsOf(byte[] raw)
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
            data.terrainLayers = names.Select(name => LayerNamed(name, fields)).ToArray();
            data.alphamapResolution = side;
            data.SetAlphamaps(0, 0, weights);
        }

        void FillDetails(TerrainData data, Fields fields, int side)
        {
            var details = fields.Entries
                .Where(field => field.Key.StartsWith(DetailPrefix, StringComparison.Ordinal))
                .Select(field => (prototype: plants.PrototypeOf(field.Key.Substring(DetailPrefix.Length)), path: field.Value))
                .Where(detail => detail.prototype != null)
                .ToArray();
#if UNITY_2022_2_OR_NEWER
            data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
#endif
            data.SetDetailResolution(side, 32);
            data.detailPrototypes = details.Select(detail => detail.prototype).ToArray();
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
            LevelAssets.Discard(texture);
            if (pixels == null) throw new IOException(path + " is not a picture");
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++) visit(x, z, pixels[z * height / side * width + x * width / side]);
            }
        }

        /// <summary>The terrain layer of that name under Resources, or else one of the line's picture or color.</summary>
        TerrainLayer LayerNamed(string name, Fields fields)
        {
            string picture = fields.Get("texture." + name), html = fields.Get("color." + name, "");
            float tiling = fields.GetFloat("tiling." + name, 1);
            string key = $"{name}:{picture}:{html}:{tiling}";
            if (layers.TryGetValue(key, out TerrainLayer layer)) return layer;
            layer = Resources.Load<TerrainLayer>(name);
            if (layer != null) return layers[key] = layer;
            byte[] png = picture == null ? null : file.ReadBeside(picture);
            var texture = new Texture2D(1, 1, TextureFormat.RGBA32, png != null, false) { name = name };
            Color32[] pixels = png != null && texture.LoadImage(png) ? texture.GetPixels32() : null;
            if (pixels == null)
            {
                Color32 color = PlainColors.TryGetValue(name, out Color32 plain) ? plain : RockGray;
                if (ColorUtility.TryParseHtmlString(html, out Color own)) color = own;
                pixels = Enumerable.Repeat(color, texture.width * texture.height).ToArray();
            }
            // A terrain layer's alpha is its smoothness.
            for (int at = 0; at < pixels.Length; at++) pixels[at].a = 0;
            var matte = new Texture2D(texture.width, texture.height, TextureFormat.RGBA32, true, false) { name = name };
            LevelAssets.Discard(texture);
            matte.SetPixels32(pixels);
            matte.Apply();
            return layers[key] = assets.Keep(new TerrainLayer
            {
                name = name,
                diffuseTexture = assets.Keep(matte),
                tileSize = new Vector2(tiling, tiling),
            });
        }
    }
}
