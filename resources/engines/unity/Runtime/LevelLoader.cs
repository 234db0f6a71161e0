using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Levelweft
{
    /// <summary>Builds one level at a time as its children, so that one scene serves the whole game.</summary>
    [AddComponentMenu("Levelweft/Level Loader")]
    public sealed class LevelLoader : MonoBehaviour
    {
        internal const string PlayerTag = "Player";
        const float SecondsBetweenLooks = 0.5f;

        [Tooltip("The folder of the levels, inside StreamingAssets or Resources.")]
        public string folder = "Levels";
        [Tooltip("The name or number of the level to start with. Leave it empty to load from a script.")]
        public string firstLevel = "Level1";
        [Tooltip("In the editor and in development builds, load the level again when its file is saved.")]
        public bool reloadOnSave = true;
        [Tooltip("Terrain is built around this; if empty, around the object tagged Player or the main camera.")]
        public Transform player;
        [Tooltip("Terrain tiles nearer to the player than this are built.")]
        public float terrainDistance = 600;
        public UnityEvent loaded = new UnityEvent();

        LevelFile file;
        Prefabs prefabs = new Prefabs();
        GameObject root;
        TerrainTiles terrain;
        string requested;
        float nextLook;

        /// <summary>These two are null until a level is loaded.</summary>
        public Level Level { get; private set; }
        public string LevelName => file?.Name;
        public IReadOnlyList<string> MissingPrefabs => prefabs.Missing;

        public bool Load(int number) => Load(number.ToString(CultureInfo.InvariantCulture));

        /// <summary>When the level cannot be read, this logs why and the current one stays.</summary>
        public bool Load(string level) => TryLoad(new LevelFile(folder, level));

        /// <summary>Follows the level's first <c>next=</c>. False when it has none, as at the end of a game.</summary>
        public bool LoadNext()
        {
            string next = Level?.Objects.Select(NextOf).FirstOrDefault(name => name.Length > 0);
            return next != null && Load(next);
        }

        internal void Request(string level) => requested = level;

        void Start()
        {
            if (Level == null && firstLevel.Length > 0) Load(firstLevel);
        }

        void Update()
        {
            if (!string.IsNullOrEmpty(requested))
            {
                string level = requested;
                requested = null;
                Load(level);
            }
            if (reloadOnSave && Debug.isDebugBuild && file != null && Time.unscaledTime >= nextLook)
            {
                nextLook = Time.unscaledTime + SecondsBetweenLooks;
                if (file.HasChanged) TryLoad(file);
            }
            FollowPlayer(1);
        }

        void OnDestroy() => terrain?.Dispose();

        static string NextOf(LevelObject placed) => placed.Fields.Get("next", "");

        bool TryLoad(LevelFile wanted)
        {
            try
            {
                Level = wanted.Read();
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                Debug.LogError($"Levelweft: {wanted.Name} cannot be loaded: {error.Message}");
                return false;
            }
            file = wanted;
            foreach (string problem in Level.Problems) Debug.LogError($"Levelweft: {file.Name}, {problem}");
            Build();
            loaded.Invoke();
            return true;
        }

        void Build()
        {
            if (root != null)
            {
                terrain?.Dispose();
                // Destroy waits for the end of the frame, and until then the old player could be found.
                root.SetActive(false);
                Destroy(root);
            }
            // Under an inactive parent nothing wakes until it has its pose and its properties.
            root = new GameObject(file.Name);
            root.SetActive(false);
            root.transform.SetParent(transform, false);
            prefabs = new Prefabs();
            terrain = new TerrainTiles(file, prefabs, root.transform);
            foreach (LevelObject placed in Level.Objects)
            {
                if (!terrain.TryAdd(placed)) Place(placed);
            }
            root.SetActive(true);
            FollowPlayer(int.MaxValue);
        }

        void Place(LevelObject placed)
        {
            bool plain = placed.Fields.Entries.Count == 0;
            GameObject made = prefabs.Place(placed.Prefab, root.transform, placed.Position.ToVector(),
                placed.Rotation.ToVector(), plain ? Vector3.one : placed.Fields.Scale.ToVector());
            if (made == null || plain) return;
            made.AddComponent<LevelProperties>().Fields = placed.Fields;
            if (NextOf(placed).Length > 0)
            {
                LevelExit exit = made.AddComponent<LevelExit>();
                exit.Loader = this;
                exit.Next = NextOf(placed);
            }
        }

        void FollowPlayer(int mostTilesToBuild)
        {
            if (terrain == null || terrain.IsEmpty) return;
            terrain.Follow(transform.InverseTransformPoint(Focus().position), terrainDistance, mostTilesToBuild);
        }

        Transform Focus()
        {
            if (player != null) return player;
            GameObject tagged = GameObject.FindWithTag(PlayerTag);
            if (tagged != null) return tagged.transform;
            return Camera.main != null ? Camera.main.transform : transform;
        }
    }
}
