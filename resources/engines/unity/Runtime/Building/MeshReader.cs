using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using UnityEngine.Rendering;

namespace Levelweft
{
    /// <summary>Reads one mesh file. The form is described in Levelweft's core/project/engines/art/mesh_file.h.</summary>
    sealed class MeshReader
    {
        const int SwatchSide = 64;

        readonly List<Vector3> points = new List<Vector3>(), normals = new List<Vector3>();
        readonly List<Vector2> uvs = new List<Vector2>();
        readonly List<List<int>> parts = new List<List<int>>();
        readonly List<Material> materials = new List<Material>();
        readonly Art art;

        public MeshReader(Art art) => this.art = art;

        /// <exception cref="IOException">The file ends early.</exception>
        public Model Read(string name, byte[] bytes)
        {
            var reader = new BinaryReader(new MemoryStream(bytes));
            do ReadPart(reader);
            while (reader.BaseStream.Position < bytes.Length);
            var mesh = new Mesh { name = name, indexFormat = IndexFormat.UInt32, subMeshCount = parts.Count };
            mesh.SetVertices(points);
            mesh.SetNormals(normals);
            mesh.SetUVs(0, uvs);
            for (int part = 0; part < parts.Count; part++) mesh.SetTriangles(parts[part], part);
            return new Model(art.Assets.Keep(mesh), materials);
        }

        static Vector3 ReadVector(BinaryReader reader) => new Vector3(reader.ReadSingle(), reader.ReadSingle(), reader.ReadSingle());

        static Color32 ReadColor(BinaryReader reader) => new Color32(reader.ReadByte(), reader.ReadByte(), reader.ReadByte(), reader.ReadByte());

        void ReadPart(BinaryReader reader)
        {
            var kind = (MaterialKind)reader.ReadByte();
            bool isDoubleSided = reader.ReadBoolean(), isSmooth = !reader.ReadBoolean();
            Color32 color = ReadColor(reader);
            string map = Encoding.ASCII.GetString(reader.ReadBytes(reader.ReadInt32()));
            int first = points.Count;
            var colors = new List<Color32>();
            for (int left = reader.ReadInt32(); left > 0; left--)
            {
                points.Add(ReadVector(reader));
                normals.Add(ReadVector(reader));
                uvs.Add(new Vector2(reader.ReadSingle(), 1 - reader.ReadSingle()));
                colors.Add(ReadColor(reader));
            }
            var indices = new List<int>();
            for (int left = reader.ReadInt32(); left > 0; left--) indices.Add(first + reader.ReadInt32());
            Texture2D texture = map.Length > 0 ? art.TextureOf(map, isSmooth) : Swatches(indices, colors, first);
            if (isDoubleSided) AddBacks(indices, first);
            parts.Add(indices);
            materials.Add(art.NewMaterial(kind, color, texture));
        }

        /// <summary>Unity's lit shaders ignore the colors of vertices, so each triangle gets a pixel of a texture.</summary>
        Texture2D Swatches(List<int> indices, List<Color32> colors, int first)
        {
            if (colors.All(color => (color.r & color.g & color.b) == 255)) return null;
            var pixels = new Color32[SwatchSide * SwatchSide];
            var pixelOfColor = new Dictionary<int, int>();
            // With more colors than pixels, four bits of each channel tell them apart.
            int mask = colors.Select(color => KeyOf(color, 0xff)).Distinct().Count() > pixels.Length ? 0xf0 : 0xff;
            for (int at = 0; at < indices.Count; at += 3)
            {
                Color32 color = colors[indices[at] - first];
                int key = KeyOf(color, mask);
                if (!pixelOfColor.TryGetValue(key, out int pixel)) pixelOfColor[key] = pixel = pixelOfColor.Count;
                pixels[pixel] = color;
                var uv = new Vector2((pixel % SwatchSide + 0.5f) / SwatchSide, (pixel / SwatchSide + 0.5f) / SwatchSide);
                for (int corner = at; corner < at + 3; corner++)
                {
                    int index = indices[corner];
                    if (KeyOf(colors[index - first], mask) == key) uvs[index] = uv;
                    else indices[corner] = AddVertex(points[index], normals[index], uv);
                }
            }
            var texture = new Texture2D(SwatchSide, SwatchSide, TextureFormat.RGBA32, false, false) { name = "Colors", filterMode = FilterMode.Point };
            texture.SetPixels32(pixels);
            texture.Apply();
            return art.Assets.Keep(texture);
        }

        static int KeyOf(Color32 color, int mask) => (color.r & mask) << 16 | (color.g & mask) << 8 | color.b & mask;

        /// <summary>The Standard shader cannot draw both sides.</summary>
        void AddBacks(List<int> indices, int first)
        {
            int count = points.Count - first;
            for (int index = first; index < first + count; index++) AddVertex(points[index], normals[index] * -1, uvs[index]);
            indices.AddRange(indices.Select(index => index + count).Reverse().ToList());
        }

        int AddVertex(Vector3 point, Vector3 normal, Vector2 uv)
        {
            points.Add(point);
            normals.Add(normal);
            uvs.Add(uv);
            return points.Count - 1;
        }
    }
}
