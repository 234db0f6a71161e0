using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Reads the pictures and meshes that Levelweft has put under Resources, each once.</summary>
    sealed class Art
    {
        readonly Dictionary<string, Texture2D> textures = new Dictionary<string, Texture2D>();
        readonly Dictionary<(string, float, float, float, float), Sprite> sprites = new Dictionary<(string, float, float, float, float), Sprite>();
        readonly Dictionary<string, Model> models = new Dictionary<string, Model>();
        readonly Dictionary<MaterialKind, Material> templates = new Dictionary<MaterialKind, Material>();

        public Art(LevelAssets assets) => Assets = assets;

        public LevelAssets Assets { get; }

        /// <summary>Null, with an error, when it cannot be read.</summary>
        public Texture2D TextureOf(string file, bool isSmooth)
        {
            if (textures.TryGetValue(file, out Texture2D texture)) return texture;
            byte[] bytes = Catalog.Read(file, ".bytes");
            texture = new Texture2D(2, 2, TextureFormat.RGBA32, isSmooth, false) { name = file };
            if (bytes != null && texture.LoadImage(bytes))
            {
                texture.filterMode = isSmooth ? FilterMode.Bilinear : FilterMode.Point;
                return textures[file] = Assets.Keep(texture);
            }
            Debug.LogError($"Levelweft: the picture {file} cannot be read.");
            LevelAssets.Discard(texture);
            return textures[file] = null;
        }

        /// <summary>Centered, from a rectangle that is measured from the top. Null when it is not in the picture.</summary>
        public Sprite SpriteOf(string file, Rect rect, float pixelsPerUnit, bool isSmooth)
        {
            var key = (file, rect.x, rect.y, rect.width, rect.height);
            if (sprites.TryGetValue(key, out Sprite sprite)) return sprite;
            Texture2D texture = TextureOf(file, isSmooth);
            if (texture == null || rect.xMax > texture.width || rect.yMax > texture.height) return sprites[key] = null;
            texture.wrapMode = TextureWrapMode.Clamp;
            var fromBottom = new Rect(rect.x, texture.height - rect.yMax, rect.width, rect.height);
            sprite = Sprite.Create(texture, fromBottom, new Vector2(0.5f, 0.5f), pixelsPerUnit, 0, SpriteMeshType.FullRect);
            sprite.name = file;
            return sprites[key] = Assets.Keep(sprite);
        }

        /// <summary>Null, with an error, when it cannot be read.</summary>
        public Model ModelOf(string file)
        {
            if (models.TryGetValue(file, out Model model)) return model;
            try
            {
                return models[file] = new MeshReader(this).Read(file, Catalog.Read(file, ".bytes") ?? throw new IOException("it is missing"));
            }
            catch (IOException error)
            {
                Debug.LogError($"Levelweft: the mesh {file} cannot be read: {error.Message}");
                return models[file] = null;
            }
        }

        public Material Template(MaterialKind kind)
        {
            if (templates.TryGetValue(kind, out Material template)) return template;
            return templates[kind] = Materials.Saved(kind) ?? Assets.Keep(Materials.Create(kind));
        }

        public Material NewMaterial(MaterialKind kind, Color color, Texture2D texture)
        {
            return Assets.Keep(new Material(Template(kind)) { color = color, mainTexture = texture });
        }
    }

    sealed class Model
    {
        readonly Material[] materials;

        public Model(Mesh mesh, IEnumerable<Material> materials)
        {
            Mesh = mesh;
            this.materials = materials.ToArray();
        }

        public Mesh Mesh { get; }

        public GameObject AddTo(GameObject target)
        {
            target.AddComponent<MeshFilter>().sharedMesh = Mesh;
            target.AddComponent<MeshRenderer>().sharedMaterials = materials;
            return target;
        }
    }
}
