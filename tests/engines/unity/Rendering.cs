// Stand-ins for UnityEngine's renderers, materials and colliders.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum RenderQueue { AlphaTest = 2450, Transparent = 3000 }
    public enum BlendMode { SrcAlpha = 5, OneMinusSrcAlpha = 10 }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline; }

    /// <summary>As in URP, it has no materials outside the editor.</summary>
    public class RenderPipelineAsset : Object
    {
        public Material defaultMaterial => Application.isEditor ? new Material(Shader.Find("URP/Lit")) : null;
        public Material defaultTerrainMaterial => Application.isEditor ? new Material(Shader.Find("URP/Terrain")) : null;
    }
}

namespace UnityEngine.Tilemaps
{
    public class ITilemap { }
    public enum TileFlags { LockAll }
    public struct TileAnimationData { public Sprite[] animatedSprites; public float animationSpeed; }
    public class TilemapRenderer : Renderer { }

    public class Tile : ScriptableObject
    {
        public enum ColliderType { None }
        public Sprite sprite;
        public Color color;
        public Matrix4x4 transform;
        public TileFlags flags;
        public ColliderType colliderType;

        public virtual bool GetTileAnimationData(Vector3Int position, ITilemap tilemap, ref TileAnimationData data) => false;
    }

    public class Tilemap : Component
    {
        public readonly Dictionary<(int, int), Tile> Tiles = new Dictionary<(int, int), Tile>();
        public Vector3 tileAnchor = new Vector3(0.5f, 0.5f, 0);
        public Color color;

        public void SetTile(Vector3Int cell, Tile tile) => Tiles[(cell.x, cell.y)] = tile;
    }
}

namespace UnityEngine
{
    public class Grid : Component { public Vector3 cellSize; }

    public class Shader : Object
    {
        static readonly Dictionary<string, Shader> All = new Dictionary<string, Shader>();

        /// <summary>A built game has none that is found by name alone.</summary>
        public static Shader Find(string name)
        {
            if (!All.ContainsKey(name)) All[name] = new Shader { name = name };
            return Application.isEditor ? All[name] : null;
        }
    }

    public class Material : Object
    {
        public readonly Shader shader;
        public Color color;
        public Texture2D mainTexture;
        public bool enableInstancing;
        public int renderQueue;

        public Material(Shader shader) => this.shader = shader ?? throw new ArgumentNullException(nameof(shader));
        public Material(Material source) : this(source.shader) => enableInstancing = source.enableInstancing;
        public void SetFloat(string name, float value) { }
        public void EnableKeyword(string keyword) { }
        public void SetOverrideTag(string tag, string value) { }
    }

    public class Mesh : Object
    {
        public readonly Dictionary<int, List<int>> Parts = new Dictionary<int, List<int>>();
        public List<Vector3> Points;
        public List<Vector2> Uvs;
        public Rendering.IndexFormat indexFormat;
        public int subMeshCount = 1;
        public int vertexCount => Points.Count;

        public Bounds bounds
        {
            get
            {
                var low = new Vector3(Points.Min(at => at.x), Points.Min(at => at.y), Points.Min(at => at.z));
                var high = new Vector3(Points.Max(at => at.x), Points.Max(at => at.y), Points.Max(at => at.z));
                return new Bounds { center = (low + high) * 0.5f, size = high + low * -1 };
            }
        }

        public void SetVertices(List<Vector3> points) => Points = points;
        public void SetNormals(List<Vector3> normals) => Require(normals.Count == vertexCount);
        public void SetUVs(int channel, List<Vector2> uvs) => Require((Uvs = uvs).Count == vertexCount);
        public void SetTriangles(List<int> indices, int part) => Require((Parts[part] = indices).All(at => at < vertexCount) && part < subMeshCount);

        static void Require(bool isRight)
        {
            if (!isRight) throw new ArgumentException("the mesh's lists do not agree");
        }
    }

    public enum SpriteMeshType { FullRect }
    public enum SpriteDrawMode { Simple, Tiled }

    public class Sprite : Object
    {
        public Texture2D texture;
        public Rect rect;
        public float pixelsPerUnit;

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType type)
        {
            return new Sprite { texture = texture, rect = rect, pixelsPerUnit = pixelsPerUnit };
        }
    }

    public class Renderer : Component { public bool enabled = true; public int sortingOrder; }
    public class MeshRenderer : Renderer { public Material[] sharedMaterials; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class SpriteRenderer : Renderer { public Sprite sprite; public Color color; public SpriteDrawMode drawMode; public Vector2 size; }

    public class Collider : Component { public bool isTrigger; }
    public class BoxCollider : Collider { public Vector3 center, size; }
    public class MeshCollider : Collider { public Mesh sharedMesh; }
    public class Collider2D : Component { public bool isTrigger, usedByEffector; }
    public class PlatformEffector2D : Component { }

    public class PolygonCollider2D : Collider2D
    {
        public readonly Dictionary<int, Vector2[]> Paths = new Dictionary<int, Vector2[]>();
        public int pathCount;
        public Vector2[] points { set => Paths[0] = value; }

        public void SetPath(int index, Vector2[] path) => Paths[index] = path;
    }
}
