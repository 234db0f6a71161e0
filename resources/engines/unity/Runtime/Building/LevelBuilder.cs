using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Builds one level under an inactive child of the loader.</summary>
    sealed class LevelBuilder
    {
        /// <summary>In cells: how far the ground of a level without floors reaches past its objects.</summary>
        const float GroundMargin = 16;

        readonly Dictionary<string, PictureLayer> layers = new Dictionary<string, PictureLayer>();
        readonly List<LevelObject> lines;
        readonly OwnObjects own;

        public LevelBuilder(LevelLoader loader, LevelFile file, Level level, LevelAssets assets)
        {
            Context = new LevelContext(loader, file, level, assets);
            Terrain = new TerrainTiles(Context);
            own = new OwnObjects(Context);
            lines = level.Objects.ToList();
            HasContents = level.Objects.Count + level.Problems.Count > 0;
        }

        public LevelContext Context { get; }
        public TerrainTiles Terrain { get; }
        /// <summary>Where the object with the entry's id is; null without one.</summary>
        public Vector3? Arrival { get; private set; }
        bool HasContents { get; }

        /// <summary>
        /// False, with an error and nothing left behind, when none of the level can be built. A level that is
        /// entered at an id and has no spawn gets the prefab <c>lastSpawn</c>.
        /// </summary>
        public bool Build(string entry, string lastSpawn)
        {
            Arrive(entry, lastSpawn);
            MakeLayers();
            Json background = Context.Stage["background"];
            if (background.Exists) Context.Root.gameObject.AddComponent<LevelBackground>().color = Catalog.ColorOf(background);
            foreach (LevelObject line in lines)
            {
                if (!Terrain.TryAdd(line) && Context.Prefabs.Find(line.Prefab) != null) Place(line);
            }
            // Pictures come from the bottom up.
            foreach (LevelObject line in lines.Where(NeedsOwn).OrderBy(line => Context.Root.isSideOn ? -line.Position.Z : line.Position.Y))
            {
                Place(line);
            }
            foreach (PictureLayer layer in layers.Values) layer.AddColliders();
            if (own.HasStructure && Context.PlaneTilt.x != 0 && lines.All(line => RoleOf(line) != "floor")) AddGround();
            if (Context.BuiltCount > 0 || !HasContents) return true;
            Debug.LogError($"Levelweft: nothing in {Context.File.Name} could be built.");
            Remove();
            return false;
        }

        public void Remove()
        {
            Terrain.Dispose();
            Context.Root.Remove();
            Context.Assets.ReleaseAll();
        }

        string RoleOf(LevelObject line) => Context.Catalog.Describe(line.Prefab)["role"].Text;

        bool NeedsOwn(LevelObject line) => !TerrainTiles.IsTerrain(line) && Context.Prefabs.Find(line.Prefab) == null;

        void Arrive(string entry, string lastSpawn)
        {
            int spawn = lines.FindIndex(line => RoleOf(line) == "spawn");
            Context.Root.spawn = spawn >= 0 ? lines[spawn].Prefab : lastSpawn;
            if (entry.Length == 0) return;
            int arrival = lines.FindIndex(line => line.Fields.Get("id") == entry);
            if (arrival < 0)
            {
                Debug.LogWarning($"Levelweft: nothing in {Context.File.Name} has the id \"{entry}\".");
                return;
            }
            Arrival = Context.PositionOf(lines[arrival]);
            LevelObject player = spawn >= 0 ? lines[spawn] : new LevelObject { Prefab = lastSpawn, Fields = Fields.None };
            player.Position = lines[arrival].Position;
            if (spawn >= 0) lines[spawn] = player;
            else if (!string.IsNullOrEmpty(lastSpawn)) lines.Add(player);
        }

        /// <summary>The game's own sprites, at sorting order 0, lie at the top of the spawn's layer.</summary>
        void MakeLayers()
        {
            IReadOnlyList<Json> described = Context.Catalog.LayersOf(Context.Stage);
            List<string> names = described.Select(layer => layer["name"].Text).Concat(lines.Select(Context.LayerOf)).Distinct().ToList();
            int spawn = lines.FindIndex(line => RoleOf(line) == "spawn");
            int above = spawn >= 0 ? names.IndexOf(Context.LayerOf(lines[spawn])) + 1 : names.Count;
            for (int rank = 0; rank < names.Count; rank++)
            {
                Json json = rank < described.Count ? described[rank] : Json.Parse("{}");
                int firstOrder = (rank - above) * PictureLayer.Orders + (rank >= above ? 1 : 0);
                layers[names[rank]] = new PictureLayer(Context, names[rank], json, rank, firstOrder);
            }
        }

        void Place(LevelObject line)
        {
            Json entry = Context.Catalog.Describe(line.Prefab);
            string role = entry["role"].Text;
            string identity = Roles.IsStill(role) ? "" : FormattableString.Invariant(
                $"{Context.File.Name}:{line.Prefab}:{line.Position.X} {line.Position.Y} {line.Position.Z}");
            if (role != "switch" && Context.Loader.Progress.IsUsed(identity))
            {
                Context.BuiltCount++;
                return;
            }
            PictureLayer layer = layers[Context.LayerOf(line)];
            GameObject prefab = PlacePrefab(line, layer);
            GameObject made = prefab != null ? prefab : own.Build(line, entry, layer);
            if (made == null) return;
            if (Roles.IsStill(role) && (prefab == null || role != "decor")) Context.Assets.MarkStill(made);
            if (line.Fields.Entries.Count == 0 && Roles.IsStill(role) && !entry["properties"].Exists) return;
            LevelProperties properties = Describe(made, line, entry);
            properties.identity = identity;
            // The game's own prefabs take and open for themselves, but a carried key must not be lost with its level.
            if (!Roles.IsStill(role) && (prefab == null || properties.IsCarried)) made.AddComponent<LevelSensor>().acts = prefab == null;
            if (line.Fields.Get("next", "").Length > 0) made.AddComponent<LevelExit>();
        }

        GameObject PlacePrefab(LevelObject line, PictureLayer layer)
        {
            if (Context.Prefabs.Find(line.Prefab) == null) return null;
            Vector3 scale = line.Fields.Entries.Count == 0 ? Vector3.one : line.Fields.Scale.ToVector();
            Vector3 rotation = Context.Root.isStoodUp ? new Vector3(0, 0, Context.TurnOf(line)) : line.Rotation.ToVector();
            GameObject made = Context.Prefabs.Place(line.Prefab, layer.Parent, Context.PositionOf(line), rotation,
                Context.Root.isStoodUp ? new Vector3(scale.x, scale.z, scale.y) : scale);
            if (Context.IsUnderArt(line.Prefab))
            {
                foreach (Renderer renderer in made.GetComponentsInChildren<Renderer>(true)) renderer.enabled = false;
            }
            Context.BuiltCount++;
            return made;
        }

        LevelProperties Describe(GameObject made, LevelObject line, Json entry)
        {
            LevelProperties properties = made.AddComponent<LevelProperties>();
            string defaults = string.Concat(entry["properties"].Members.Where(property => property.Value["default"].Exists).Select(
                property => $",{Uri.EscapeDataString(property.Key)}={Uri.EscapeDataString(property.Value["default"].Text)}"));
            properties.Fields = defaults.Length == 0 ? line.Fields : new Fields(line.Fields.Text + defaults);
            properties.root = Context.Root;
            properties.role = entry["role"].Text;
            properties.link = line.Fields.Get("link", "").Length > 0 ? line.Fields.Get("link") : entry["link"].Text;
            properties.home = Context.PositionOf(line);
            if (LevelContext.IsOutlined(line))
            {
                properties.outline = OwnObjects.OutlineOf(Context, line).Select(point => Context.Root.PointAt(
                    Context.OnPlane(line.Position) + LevelContext.Turned(point, Context.TurnOf(line)), properties.home)).ToArray();
            }
            if (line.Fields.Get("id") != null) Context.Root.identified.Add(properties);
            return properties;
        }

        /// <summary>In a level without floors the ground is everywhere, as it is to the checker.</summary>
        void AddGround()
        {
            float left = lines.Min(line => line.Position.X), right = lines.Max(line => line.Position.X);
            float near = lines.Min(line => line.Position.Z), far = lines.Max(line => line.Position.Z);
            float margin = GroundMargin * Context.CellSize;
            GameObject ground = LevelContext.Child(Context.Root.transform, "Ground");
            BoxCollider box = ground.AddComponent<BoxCollider>();
            box.size = new Vector3(right - left + 2 * margin, margin, far - near + 2 * margin);
            box.center = new Vector3((left + right) / 2, lines.Min(line => line.Position.Y) - margin / 2, (near + far) / 2);
            Context.Assets.MarkStill(ground);
        }
    }
}
