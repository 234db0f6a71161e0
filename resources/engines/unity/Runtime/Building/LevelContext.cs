using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>What the parts that build one level share.</summary>
    sealed class LevelContext
    {
        readonly HashSet<string> underArt;

        public LevelContext(LevelLoader loader, LevelFile file, Level level, LevelAssets assets)
        {
            Loader = loader;
            File = file;
            Assets = assets;
            Art = new Art(assets);
            Prefabs = new Prefabs(assets);
            Stage = Catalog.StageOf(file, level.Objects);
            CellSize = Stage["cellSize"].Number;
            bool isSideOn = Stage["plane"].Text == "XY";
            IsFlat = loader.dimensions == Dimensions.TwoD || (loader.dimensions == Dimensions.ByPlane && isSideOn);
            underArt = new HashSet<string>(Stage[IsFlat ? "underArtIn2D" : "underArtIn3D"].Items.Select(name => name.Text));
            // Under an inactive parent nothing wakes until it has its pose and its properties.
            GameObject root = Child(loader.transform, file.Name);
            root.SetActive(false);
            Root = root.AddComponent<LevelRoot>();
            Root.levelName = file.Name;
            Root.isSideOn = isSideOn;
            Root.isStoodUp = IsFlat && !isSideOn;
        }

        public LevelLoader Loader { get; }
        public LevelFile File { get; }
        public LevelAssets Assets { get; }
        public Art Art { get; }
        public Prefabs Prefabs { get; }
        public Catalog Catalog { get; } = new Catalog();
        public Json Stage { get; }
        public LevelRoot Root { get; }
        public float CellSize { get; }
        /// <summary>Whether the loader's own objects are 2D ones.</summary>
        public bool IsFlat { get; }
        public int BuiltCount { get; set; }

        /// <summary>Turns what is laid out on XY onto the plane that the level lies on in the scene.</summary>
        public Vector3 PlaneTilt => new Vector3(Root.isSideOn || IsFlat ? 0 : 90, 0, 0);

        public static GameObject Child(Transform parent, string name)
        {
            var child = new GameObject(name);
            child.transform.SetParent(parent, false);
            return child;
        }

        public static bool IsOutlined(LevelObject line)
        {
            return (line.Fields.Get("shape") ?? line.Fields.Get("polygon") ?? line.Fields.Get("polyline")) != null;
        }

        /// <summary>Whether the dressing's art is drawn in place of it.</summary>
        public bool IsUnderArt(string prefab) => underArt.Contains(prefab);

        /// <summary>Whether a prefab that has neither a prefab of the game nor art gets the editor's own look.</summary>
        public bool TakesStandIn(string prefab)
        {
            if (!IsUnderArt(prefab)) Prefabs.ReportMissing(prefab);
            return Loader.standIns || IsUnderArt(prefab);
        }

        /// <summary>The prefab's model, or else its stand-in; null when it has neither.</summary>
        public Model ModelOf(string prefab)
        {
            Json entry = Catalog.Describe(prefab);
            Json file = entry["model"].Exists || !TakesStandIn(prefab) ? entry["model"] : entry["standIns"][Stage["plane"].Text];
            return file.Exists ? Art.ModelOf(file.Text) : null;
        }

        public string LayerOf(LevelObject line)
        {
            string own = line.Fields.Get("layer", "");
            return own.Length > 0 ? own : Catalog.Describe(line.Prefab)["layer"].Text;
        }

        /// <summary>The two of a position's or a scale's numbers that lie along the working plane.</summary>
        public Vector2 OnPlane(Triple triple) => new Vector2(triple.X, Root.isSideOn ? triple.Y : triple.Z);

        /// <summary>In degrees, counterclockwise on the screen. Once X has laid an object flat, Z turns it too.</summary>
        public float TurnOf(LevelObject line)
        {
            Triple degrees = line.Rotation;
            if (Root.isSideOn) return degrees.Z;
            float tilt = (degrees.X % 360 + 360) % 360;
            return -degrees.Y - (tilt == 270 ? degrees.Z : tilt == 90 ? -degrees.Z : 0);
        }

        public Vector3 PositionOf(LevelObject line)
        {
            Triple at = line.Position;
            return Root.isStoodUp ? new Vector3(at.X, at.Z, -at.Y) : at.ToVector();
        }

        public static Vector2 Turned(Vector2 vector, float degrees)
        {
            double angle = degrees * Math.PI / 180;
            float sine = (float)Math.Round(Math.Sin(angle), 7), cosine = (float)Math.Round(Math.Cos(angle), 7);
            return new Vector2(vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine);
        }
    }

    static class Roles
    {
        static readonly string[] Blocking = { "solid", "barrier", "one-way", "mover", "door", "gate" };
        static readonly string[] Sensing = { "hazard", "exit", "pickup", "key", "switch", "portal", "ladder", "spring" };
        static readonly string[] Still = { "decor", "floor", "solid", "barrier", "one-way" };

        public static bool Blocks(string role) => Blocking.Contains(role);
        public static bool Senses(string role) => Sensing.Contains(role);
        /// <summary>Whether it neither moves nor does anything.</summary>
        public static bool IsStill(string role) => Still.Contains(role);
        public static bool IsLock(string role) => role == "door" || role == "gate";
    }
}
