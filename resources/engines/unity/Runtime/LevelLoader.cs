using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Levelweft
{
    /// <summary>What the loader makes of tiles, sprites and stand-ins: 2D objects and colliders, or 3D ones.</summary>
    public enum Dimensions
    {
        [InspectorName("By the Level's Plane")] ByPlane,
        [InspectorName("2D")] TwoD,
        [InspectorName("3D")] ThreeD,
    }

    /// <summary>Builds one level at a time as its children, so that one scene serves the whole game.</summary>
    [AddComponentMenu("Levelweft/Level Loader")]
    public sealed class LevelLoader : MonoBehaviour
    {
        internal const string PlayerTag = "Player";
        const float SecondsBetweenLooks = 0.5f;
        /// <summary>Physics reports a collider that starts inside a trigger within this many steps.</summary>
        const int ArrivalSteps = 4;

        [Tooltip("The folder of the levels, inside StreamingAssets or Resources.")]
        public string folder = "Levels";
        [Tooltip("The name or number of the level to start with. Leave it empty to load from a script.")]
        public string firstLevel = "Level1";
        [Tooltip("In the editor and in development builds, load the level again when its file is saved.")]
        public bool reloadOnSave = true;
        [Tooltip("Where there is neither a prefab nor art, build the editor's own picture or shape.")]
        public bool standIns = true;
        [Tooltip("By its plane, a level on XY is 2D and one on XZ is 3D. In 2D, a level on XZ is stood up on XY.")]
        public Dimensions dimensions;
        [Tooltip("Terrain is built around this; if empty, around the object tagged Player or the main camera.")]
        public Transform player;
        [Tooltip("Terrain tiles nearer to the player than this are built.")]
        public float terrainDistance = 600;
        public UnityEvent loaded = new UnityEvent();
        [Tooltip("A key, switch or pickup was taken, or a door or gate was opened.")]
        public UnityEvent<LevelProperties> used = new UnityEvent<LevelProperties>();

        /// <summary>Null for a baked level.</summary>
        LevelBuilder shown;
        LevelRoot root;
        Fields requested;
        string entry = "";
        int stepsSinceArrival;
        float nextLook;

        /// <summary>Null until a level is loaded from its file.</summary>
        public Level Level { get; private set; }
        public string LevelName => root == null ? null : root.levelName;
        public IReadOnlyList<string> MissingPrefabs { get; private set; } = new string[0];
        internal Progress Progress { get; private set; } = new Progress();

        public bool Load(int number) => Load(number.ToString(CultureInfo.InvariantCulture));

        /// <summary>When the level cannot be read, or none of it built, this logs why and the current one stays.</summary>
        public bool Load(string level) => Load(level, "");

        /// <summary>The player arrives at the object whose <c>id</c> is <c>entryId</c>.</summary>
        public bool Load(string level, string entryId) => TryLoad(new LevelFile(folder, level), entryId);

        /// <summary>Follows the level's first <c>next=</c>. False when it has none, as at the end of a game.</summary>
        public bool LoadNext()
        {
            if (root == null) return false;
            IEnumerable<Fields> all = Level != null
                ? Level.Objects.Select(line => line.Fields)
                : root.gameObject.GetComponentsInChildren<LevelProperties>(true).Select(baked => baked.Fields);
            Fields exit = all.FirstOrDefault(fields => fields.Get("next", "").Length > 0);
            return exit != null && Follow(exit);
        }

        /// <summary>The object with this <c>id</c>, or null.</summary>
        public GameObject Find(string id) => root == null ? null : root.Find(id);

        /// <summary>Forgets all that was taken and opened, for the levels that are loaded from now on.</summary>
        public void StartOver() => Progress = new Progress();

        internal void Request(Fields exit) => requested = exit;

        /// <summary>An exit that is arrived at does not act until the player has left it.</summary>
        internal bool HasJustArrivedAt(GameObject exit) => stepsSinceArrival <= ArrivalSteps && entry.Length > 0 && Find(entry) == exit;

        /// <summary>Null, with an error, when the file cannot be read.</summary>
        internal static Level Read(LevelFile file)
        {
            try
            {
                Level level = file.Read();
                foreach (string problem in level.Problems) Debug.LogError($"Levelweft: {file.Name}, {problem}");
                return level;
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                Debug.LogError($"Levelweft: {file.Name} cannot be loaded: {error.Message}");
                return null;
            }
        }

        /// <summary>A level that is baked under it takes the place of the first level.</summary>
        void Awake() => root = gameObject.GetComponentsInChildren<LevelRoot>(false).FirstOrDefault();

        void Start()
        {
            if (root == null && firstLevel.Length > 0) Load(firstLevel);
        }

        void FixedUpdate() => stepsSinceArrival++;

        void Update()
        {
            if (requested != null)
            {
                Fields exit = requested;
                requested = null;
                Follow(exit);
            }
            if (reloadOnSave && Debug.isDebugBuild && shown != null && Time.unscaledTime >= nextLook)
            {
                nextLook = Time.unscaledTime + SecondsBetweenLooks;
                if (shown.Context.File.HasChanged) TryLoad(shown.Context.File, entry);
            }
            FollowPlayer(1);
        }

        void OnDestroy() => shown?.Context.Assets.ReleaseAll();

        bool Follow(Fields exit) => Load(exit.Get("next"), exit.Get("entry", ""));

        bool TryLoad(LevelFile file, string entryId)
        {
            Level level = Read(file);
            if (level == null) return false;
            var builder = new LevelBuilder(this, file, level, new LevelAssets());
            MissingPrefabs = builder.Context.Prefabs.Missing;
            if (!builder.Build(entryId, root == null ? "" : root.spawn)) return false;
            if (shown != null) shown.Remove();
            else if (root != null) root.Remove();
            // The old level is out of the way and the new one is not active, so this is a player who outlives both.
            GameObject outsider = builder.Arrival == null ? null : GameObject.FindWithTag(PlayerTag);
            if (outsider != null)
            {
                outsider.transform.position = transform.TransformPoint(builder.Arrival.Value);
                Physics.SyncTransforms();
            }
            shown = builder;
            root = builder.Context.Root;
            Level = level;
            entry = entryId;
            requested = null;
            stepsSinceArrival = 0;
            root.gameObject.SetActive(true);
            FollowPlayer(int.MaxValue);
            loaded.Invoke();
            return true;
        }

        void FollowPlayer(int mostTilesToBuild)
        {
            if (shown == null || shown.Terrain.IsEmpty) return;
            shown.Terrain.Follow(transform.InverseTransformPoint(Focus().position), terrainDistance, mostTilesToBuild);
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
