// Stand-ins for the few UnityEngine types that the loader uses. They record what is done to them, and keep the
// rules of the engine that the loader relies on.
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Reflection;

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;
        public void AddListener(Action listener) => listeners += listener;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        Action<T> listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEngine
{
    public class AddComponentMenu : Attribute { public AddComponentMenu(string path) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public class InspectorNameAttribute : Attribute { public InspectorNameAttribute(string text) { } }
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }

    public static class Time { public static float unscaledTime, time; }
    public static class Physics { public static void SyncTransforms() { } }

    public static class Application
    {
        public static string dataPath;
        public static bool isEditor = true, isPlaying = true;
        public static string streamingAssetsPath => dataPath + "/StreamingAssets";
    }

    public static class Debug
    {
        public static bool isDebugBuild => true;
        public static void LogWarning(string text) => Console.WriteLine("warning " + text);
        public static void LogError(string text) => Console.WriteLine("error " + text);
    }

    public static class Resources
    {
        public static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();
        public static int PrefabLookups;

        public static T Load<T>(string path) where T : Object
        {
            if (typeof(T) == typeof(GameObject)) PrefabLookups++;
            return Assets.TryGetValue(path, out Object asset) ? asset as T : null;
        }
    }

    public class Object
    {
        public static readonly HashSet<Object> Alive = new HashSet<Object>();
        public string name;

        public Object() { Alive.Add(this); }

        public static void Destroy(Object target)
        {
            if (!Application.isPlaying) throw new InvalidOperationException("Destroy may not be called from edit mode");
            DestroyImmediate(target);
        }

        public static void DestroyImmediate(Object target)
        {
            Alive.Remove(target);
            if (target is GameObject gameObject)
            {
                gameObject.Components.ForEach(DestroyImmediate);
                gameObject.transform.SetParent(null, false);
                gameObject.transform.Children.ToList().ForEach(child => DestroyImmediate(child.gameObject));
            }
        }

        /// <summary>What is destroyed equals null.</summary>
        public static bool operator ==(Object one, Object other) => ReferenceEquals(Living(one), Living(other));
        public static bool operator !=(Object one, Object other) => !(one == other);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        static Object Living(Object target) => !ReferenceEquals(target, null) && Alive.Contains(target) ? target : null;

        public static GameObject Instantiate(GameObject prefab, Transform parent = null)
        {
            var copy = new GameObject(prefab.name + "(Clone)") { tag = prefab.tag };
            copy.transform.SetParent(parent, false);
            copy.transform.localScale = prefab.transform.localScale;
            copy.Components.AddRange(prefab.Components.Select(component => copy.Make(component.GetType())));
            copy.Wake();
            return copy;
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public bool CompareTag(string tag) => gameObject.tag == tag;

        public T GetComponentInParent<T>() where T : class
        {
            return gameObject.GetComponent<T>() ?? transform.parent?.GetComponentInParent<T>();
        }

        /// <summary>Calls a message method, such as Update, as the engine does.</summary>
        public void Send(string method, params object[] arguments)
        {
            GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, arguments);
        }
    }

    public class MonoBehaviour : Component { }
    public class Camera : Component { public static Camera main { get; set; } public Color backgroundColor { get; set; } }
    public class TextAsset : Object { public byte[] bytes; }

    public class Transform : Component
    {
        public readonly List<Transform> Children = new List<Transform>();
        public Transform parent;
        public Vector3 localPosition, localScale = Vector3.one;
        public Quaternion localRotation;

        public Vector3 position
        {
            get => TransformPoint(Vector3.zero);
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Vector3 TransformPoint(Vector3 point)
        {
            point = Matrix4x4.TRS(localPosition, localRotation, localScale).MultiplyPoint(point);
            return parent?.TransformPoint(point) ?? point;
        }

        /// <summary>For a transform that is neither turned nor scaled.</summary>
        public Vector3 InverseTransformPoint(Vector3 point) => point + position * -1;

        public void SetParent(Transform newParent, bool worldPositionStays)
        {
            parent?.Children.Remove(this);
            (parent = newParent)?.Children.Add(this);
        }
    }

    public class GameObject : Object
    {
        public readonly List<Component> Components = new List<Component>();
        public readonly Transform transform;
        public string tag;
        public bool activeSelf = true;

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { gameObject = this };
        }

        bool IsActive => activeSelf && (transform.parent?.gameObject.IsActive ?? true);

        public static GameObject FindWithTag(string tag)
        {
            return Alive.OfType<GameObject>()
                .FirstOrDefault(found => found.tag == tag && !Resources.Assets.ContainsValue(found) && found.IsActive);
        }

        public void SetActive(bool active)
        {
            activeSelf = active;
            Wake();
        }

        public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            if (!includeInactive && !IsActive) return new T[0];
            return Components.Append(transform).OfType<T>()
                .Concat(transform.Children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive))).ToArray();
        }

        public T AddComponent<T>() where T : Component
        {
            Components.Add(Make(typeof(T)));
            return (T)Components.Last();
        }

        internal Component Make(Type type)
        {
            var component = (Component)Activator.CreateInstance(type);
            component.gameObject = this;
            return component;
        }

        internal void Wake()
        {
            if (!IsActive || !Application.isPlaying) return;
            Components.ForEach(component => component.Send("Awake"));
            transform.Children.ForEach(child => child.gameObject.Wake());
        }
    }

    public enum TextureFormat { RGBA32 }
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Repeat, Clamp }

    public class Texture2D : Object
    {
        public int width, height;
        public FilterMode filterMode;
        public TextureWrapMode wrapMode;
        Color32[] pixels;

        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear)
        {
            this.width = width;
            this.height = height;
        }

        public Color32[] GetPixels32() => pixels;
        public void SetPixels32(Color32[] colors) => pixels = colors;
        public void Apply() { }

        /// <summary>Reads an 8-bit gray, RGB or RGBA PNG. As in Unity, the bottom row comes first.</summary>
        public bool LoadImage(byte[] png)
        {
            if (png.Length < 33 || png[1] != 'P' || png[24] != 8 || png[25] == 3) return false;
            Func<int, int> numberAt = at => png[at] << 24 | png[at + 1] << 16 | png[at + 2] << 8 | png[at + 3];
            width = numberAt(16);
            height = numberAt(20);
            int channels = png[25] == 0 ? 1 : png[25] == 2 ? 3 : 4;
            var packed = new MemoryStream();
            for (int at = 8; at < png.Length; at += 12 + numberAt(at))
            {
                if (png[at + 4] == 'I' && png[at + 5] == 'D') packed.Write(png, at + 8, numberAt(at));
            }
            packed.Position = 2;
            var rows = new BinaryReader(new DeflateStream(packed, CompressionMode.Decompress));
            pixels = new Color32[width * height];
            var row = new byte[width * channels];
            for (int y = height - 1; y >= 0; y--)
            {
                row = Unfiltered(rows.ReadByte(), rows.ReadBytes(row.Length), row, channels);
                for (int x = 0, at = 0; x < width; x++, at += channels)
                {
                    pixels[y * width + x] = new Color32(row[at], row[at + 1 % channels], row[at + 2 % channels],
                        channels == 4 ? row[at + 3] : (byte)255);
                }
            }
            return true;
        }

        static byte[] Unfiltered(int filter, byte[] row, byte[] above, int channels)
        {
            for (int at = 0; at < row.Length; at++)
            {
                int left = at < channels ? 0 : row[at - channels], up = above[at];
                int corner = at < channels ? 0 : above[at - channels];
                int paeth = new[] { left, up, corner }.OrderBy(near => Math.Abs(left + up - corner - near)).First();
                row[at] += (byte)new[] { 0, left, up, (left + up) / 2, paeth }[filter];
            }
            return row;
        }
    }

    public enum DetailRenderMode { VertexLit }
    public enum DetailScatterMode { InstanceCountMode }
    public class TerrainLayer : Object { public Texture2D diffuseTexture; public Vector2 tileSize; }

    public class DetailPrototype
    {
        public GameObject prototype;
        public bool usePrototypeMesh, useInstancing;
        public DetailRenderMode renderMode;
        public float minWidth = 1, maxWidth = 2, minHeight = 1, maxHeight = 2, positionJitter;
        public Color healthyColor, dryColor;
    }

    public class TerrainData : Object
    {
        public readonly Dictionary<int, int[,]> Details = new Dictionary<int, int[,]>();
        public float[,] Heights;
        public float[,,] Weights;
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers = { };
        public DetailPrototype[] detailPrototypes = { };

        public void SetHeights(int x, int y, float[,] heights) => Heights = heights;
        public void SetAlphamaps(int x, int y, float[,,] weights) => Weights = weights;
        public void SetDetailScatterMode(DetailScatterMode mode) { }
        public void SetDetailResolution(int resolution, int perPatch) { }
        public void SetDetailLayer(int x, int y, int layer, int[,] counts) => Details[layer] = counts;
    }

    public class Terrain : Component
    {
        public TerrainData terrainData;
        public bool allowAutoConnect;
        public Material materialTemplate;

        public static GameObject CreateTerrainGameObject(TerrainData data)
        {
            var made = new GameObject("Terrain");
            made.AddComponent<Terrain>().terrainData = data;
            return made;
        }
    }
}
