using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>How the objects of one prefab and fields show their tile or sprite, before they are turned.</summary>
    sealed class Picture
    {
        const int MostFrames = 256;

        readonly Json json;
        readonly Vector2 pixels;
        /// <summary>Where one pixel to the right and one pixel up lead.</summary>
        readonly Vector2 across, up;

        Picture(LevelContext level, LevelObject line, Json json, Rect rect, Sprite first)
        {
            this.json = json;
            Prefab = line.Prefab;
            pixels = rect.size;
            Frames = new[] { first };
            string flip = line.Fields.Get("flip", "");
            if (flip.Trim('d', 'h', 'v').Length > 0) flip = "";
            bool isTransposed = flip.Contains("d");
            Vector2 drawn = isTransposed ? new Vector2(pixels.y, pixels.x) : pixels;
            Rect box = BoxOf(level.Stage, drawn);
            Vector2 scale = level.OnPlane(line.Fields.Scale) * level.CellSize;
            Vector2 step = box.size / drawn * scale * new Vector2(flip.Contains("h") ? -1 : 1, flip.Contains("v") ? -1 : 1);
            across = isTransposed ? new Vector2(0, -step.y) : new Vector2(step.x, 0);
            up = isTransposed ? new Vector2(-step.x, 0) : new Vector2(0, step.y);
            Center = new Vector2(box.center.x, -box.center.y) * scale;
            bool isSeen = line.Fields.Get("visible") != "false" && !level.IsUnderArt(line.Prefab);
            Opacity = isSeen ? Mathf.Clamp(line.Fields.GetFloat("tileOpacity", 1), 0, 1) : 0;
            if (json["frames"].Exists) Animate(level.Art, first.pixelsPerUnit);
        }

        public string Prefab { get; }
        /// <summary>Frames of equal length, so a long one is repeated.</summary>
        public Sprite[] Frames { get; private set; }
        public float FramesPerSecond { get; private set; }
        public Vector2 Center { get; }
        public float Opacity { get; }
        public bool HasShapes => json["shapes"].Exists;

        /// <summary>The turn and scale that bring the sprite to its place.</summary>
        public float Degrees => across.x == 0 ? 90 : 0;
        public Vector3 Scale => new Vector3(across.x + across.y, up.y - up.x, 0) * Frames[0].pixelsPerUnit + new Vector3(0, 0, 1);

        public Vector2[] Corners => new[] { At(0, 0), At(pixels.x, 0), At(pixels.x, pixels.y), At(0, pixels.y) };

        /// <summary>A tile's collision shapes, or else the whole picture.</summary>
        public IEnumerable<Vector2[]> Polygons => !HasShapes ? new[] { Corners } : json["shapes"].Items.Select(numbers =>
            Enumerable.Range(0, numbers.Items.Count / 2).Select(at => At(numbers[at * 2].Number, numbers[at * 2 + 1].Number)).ToArray());

        /// <summary>Null when the picture cannot be read.</summary>
        public static Picture Of(LevelContext level, LevelObject line)
        {
            Json json = level.Catalog.Describe(line.Prefab)["picture"];
            Rect rect = level.Catalog.RectOf(line.Prefab);
            Sprite sprite = level.Art.SpriteOf(json["file"].Text, rect, json["cell"][0].Number / level.CellSize, json["standIn"].Exists);
            return sprite == null ? null : new Picture(level, line, json, rect, sprite);
        }

        /// <summary>Where a pixel lies that is counted from the top left.</summary>
        Vector2 At(float x, float y) => Center + across * (x - pixels.x / 2) + up * (pixels.y / 2 - y);

        /// <summary>In cells from the object, with y down.</summary>
        Rect BoxOf(Json stage, Vector2 drawn)
        {
            Vector2 cell = Catalog.PairOf(json["pivot"].Exists || !stage["setsCellPixels"].Exists ? json["cell"] : stage["cellPixels"]);
            string fit = json["fit"].Text;
            Vector2 fitted = fit == "stretched" ? cell : fit == "fitted" ? drawn * Math.Min(cell.x / drawn.x, cell.y / drawn.y) : drawn;
            Vector2 size = fitted / cell;
            if (json["pivot"].Exists) return new Rect(Catalog.PairOf(json["pivot"]) * size * -1, size);
            Vector2 corner = fit == "true-size" ? new Vector2(-0.5f, 0.5f - size.y) : size * -0.5f;
            return new Rect(corner + Catalog.PairOf(json["offset"]) / cell * (fitted.x / drawn.x), size);
        }

        void Animate(Art art, float pixelsPerUnit)
        {
            int[] lengths = json["frames"].Items.Select(frame => (int)Math.Round(frame["seconds"].Number * 1000)).ToArray();
            int tick = Math.Max(lengths.Aggregate(CommonDivisor), lengths.Sum() / MostFrames);
            FramesPerSecond = 1000f / tick;
            Frames = json["frames"].Items.SelectMany((frame, at) => Enumerable.Repeat(
                art.SpriteOf(frame["file"].Text, Catalog.RectOf(frame["rect"]), pixelsPerUnit, false) ?? Frames[0],
                Math.Max(lengths[at] / tick, 1))).ToArray();
        }

        static int CommonDivisor(int one, int other) => other == 0 ? one : CommonDivisor(other, one % other);
    }
}
