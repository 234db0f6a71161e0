using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Builds the objects for which the game has no prefab, from the project's art or as stand-ins.</summary>
    sealed class OwnObjects
    {
        /// <summary>How much larger than a door the trigger is that opens it.</summary>
        const float DoorReach = 1.2f;
        /// <summary>A picture is a cell of a Tilemap if it has no other fields than these.</summary>
        static readonly string[] TileFields = { "layer", "flip", "scale", "visible", "tileOpacity", "override" };
        /// <summary>These stand upright on XZ where they are pictures.</summary>
        static readonly string[] FigureRoles = { "spawn", "enemy", "pickup", "key" };

        readonly Dictionary<(string, string), Picture> pictures = new Dictionary<(string, string), Picture>();
        readonly LevelContext level;

        public OwnObjects(LevelContext level) => this.level = level;

        /// <summary>Whether any solid or tile was built here.</summary>
        public bool HasStructure { get; private set; }

        /// <summary>Null when it is only a cell of a Tilemap, or when there is nothing to build.</summary>
        public GameObject Build(LevelObject line, Json entry, PictureLayer layer)
        {
            string role = entry["role"].Text;
            bool hasArt = entry["picture"].Exists && !entry["picture"]["standIn"].Exists;
            // A mover has a path and is seen all the same.
            bool isMarkup = !hasArt && !entry["model"].Exists && LevelContext.IsOutlined(line)
                && (role == "decor" || line.Fields.Get("polyline") == null);
            bool isPicture = hasArt || (!isMarkup && level.IsFlat && entry["picture"].Exists && level.TakesStandIn(line.Prefab));
            Picture picture = isPicture ? PictureOf(line) : null;
            Model model = isPicture || isMarkup ? null : level.ModelOf(line.Prefab);
            if (picture == null && model == null && !isMarkup) return line.Fields.Get("id") == null ? null : NewObject(line, layer);
            level.BuiltCount++;
            HasStructure |= role == "solid" || entry["picture"]["isTile"].Exists;
            if (model != null) return BuildModel(line, entry, model, layer);
            return picture != null ? BuildPicture(line, entry, picture, layer) : BuildZone(line, role, layer);
        }

        Picture PictureOf(LevelObject line)
        {
            var key = (line.Prefab, line.Fields.Text);
            return pictures.TryGetValue(key, out Picture picture) ? picture : pictures[key] = Picture.Of(level, line);
        }

        /// <summary>Its own XY is the working plane.</summary>
        GameObject NewObject(LevelObject line, PictureLayer layer)
        {
            GameObject made = LevelContext.Child(layer.Parent, line.Prefab);
            made.transform.localPosition = level.PositionOf(line);
            made.transform.localRotation = Quaternion.Euler(level.PlaneTilt + new Vector3(0, 0, level.TurnOf(line)));
            return made;
        }

        GameObject BuildPicture(LevelObject line, Json entry, Picture picture, PictureLayer layer)
        {
            string role = entry["role"].Text;
            bool blocks = Roles.Blocks(role) || (picture.HasShapes && Roles.IsStill(role));
            bool isTile = (Roles.IsStill(role) || role == "hazard" || role == "ladder")
                && (entry["picture"]["isTile"].Exists || !entry["properties"].Exists)
                && line.Fields.Entries.All(field => TileFields.Contains(field.Key));
            Vector2 at = level.OnPlane(line.Position);
            // On XZ a solid is a block, with its picture on top.
            float rise = level.PlaneTilt.x != 0 && role == "solid" ? level.CellSize : 0;
            if (isTile)
            {
                float depth = level.Root.isSideOn ? line.Position.Z : -line.Position.Y - rise;
                layer.AddTile(picture, at, depth, level.TurnOf(line), role, blocks && level.IsFlat);
                if (!Roles.Senses(role) && (level.IsFlat || !(blocks || role == "floor"))) return null;
            }
            GameObject made = NewObject(line, layer);
            if (!isTile)
            {
                Transform parent = made.transform;
                if (level.PlaneTilt.x != 0 && FigureRoles.Contains(role)) parent = Upright(parent, picture);
                GameObject shown = LevelContext.Child(parent, "Sprite");
                shown.transform.localPosition = new Vector3(picture.Center.x, picture.Center.y, -layer.Lift - rise);
                shown.transform.localRotation = Quaternion.Euler(new Vector3(0, 0, picture.Degrees));
                shown.transform.localScale = picture.Scale;
                layer.Show(shown.AddComponent<SpriteRenderer>(), picture, at, level.TurnOf(line));
                if (picture.Frames.Length > 1) shown.AddComponent<LevelAnimation>().Play(picture.Frames, picture.FramesPerSecond);
            }
            if (blocks || Senses(line, role) || (role == "floor" && !level.IsFlat))
            {
                AddShapes(made, picture.Polygons.ToList(), role, !blocks && role != "floor");
            }
            return made;
        }

        static Transform Upright(Transform parent, Picture picture)
        {
            Transform stand = LevelContext.Child(parent, "Upright").transform;
            stand.localRotation = Quaternion.Euler(new Vector3(-90, 0, 0));
            stand.localPosition = new Vector3(0, 0, picture.Corners.Min(corner => corner.y));
            return stand;
        }

        GameObject BuildZone(LevelObject line, string role, PictureLayer layer)
        {
            GameObject made = NewObject(line, layer);
            if (line.Fields.Get("polyline") != null) return made;
            Vector2[] outline = OutlineOf(level, line);
            if (outline.Length >= 3) AddShapes(made, new List<Vector2[]> { outline }, role, !Roles.Blocks(role));
            return made;
        }

        /// <summary>The corners of a zone or the points of a path, about the object and before it is turned.</summary>
        public static Vector2[] OutlineOf(LevelContext level, LevelObject line)
        {
            Vector2 scale = level.OnPlane(line.Fields.Scale);
            float[] numbers = Fields.NumbersIn(line.Fields.Get("polygon") ?? line.Fields.Get("polyline", ""));
            if (numbers.Length >= 4)
            {
                return Enumerable.Range(0, numbers.Length / 2).Select(at => new Vector2(numbers[at * 2], numbers[at * 2 + 1]) * scale).ToArray();
            }
            int corners = line.Fields.Get("shape") == "ellipse" ? 24 : 4;
            Vector2 first = corners == 4 ? new Vector2(0.5f, 0.5f) : new Vector2(0.5f, 0);
            return Enumerable.Range(0, corners).Select(at => LevelContext.Turned(first, 360f * at / corners) * scale * level.CellSize).ToArray();
        }

        static bool Senses(LevelObject line, string role) => Roles.Senses(role) || line.Fields.Get("next") != null;

        /// <summary>In 3D each polygon becomes the box round it, a cell thick.</summary>
        void AddShapes(GameObject target, List<Vector2[]> polygons, string role, bool isTrigger)
        {
            foreach (Vector2[] polygon in polygons)
            {
                if (level.IsFlat)
                {
                    PolygonCollider2D collider = target.AddComponent<PolygonCollider2D>();
                    collider.points = polygon;
                    collider.isTrigger = isTrigger;
                    if (role == "one-way") PictureLayer.MakeOneWay(collider);
                    continue;
                }
                var low = new Vector2(polygon.Min(point => point.x), polygon.Min(point => point.y));
                var high = new Vector2(polygon.Max(point => point.x), polygon.Max(point => point.y));
                float depth = level.Root.isSideOn ? 0 : level.CellSize * (role == "floor" ? 0.5f : -0.5f);
                AddBox(target, (Vector3)((low + high) * 0.5f) + new Vector3(0, 0, depth), (Vector3)(high - low) + new Vector3(0, 0, level.CellSize), isTrigger);
            }
            if (!isTrigger && Roles.IsLock(role))
            {
                AddShapes(target, polygons.Select(polygon => polygon.Select(point => point * DoorReach).ToArray()).ToList(), role, true);
            }
        }

        static void AddBox(GameObject target, Vector3 center, Vector3 size, bool isTrigger)
        {
            BoxCollider box = target.AddComponent<BoxCollider>();
            box.center = center;
            box.size = new Vector3(Math.Abs(size.x), Math.Abs(size.y), Math.Abs(size.z));
            box.isTrigger = isTrigger;
        }

        GameObject BuildModel(LevelObject line, Json entry, Model model, PictureLayer layer)
        {
            string role = entry["role"].Text;
            Vector3 scale = line.Fields.Scale.ToVector();
            if (!entry["model"].Exists) scale = (entry["liesFlat"].Exists ? new Vector3(scale.x, scale.z, scale.y) : scale) * level.CellSize;
            GameObject made = LevelContext.Child(layer.Parent, line.Prefab);
            made.transform.localPosition = level.PositionOf(line);
            made.transform.localRotation = Quaternion.Euler(new Vector3(level.Root.isStoodUp ? -90 : 0, 0, 0)) * Quaternion.Euler(line.Rotation.ToVector());
            // A box collider cannot be mirrored, so only the mesh is scaled.
            GameObject shown = model.AddTo(LevelContext.Child(made.transform, "Mesh"));
            shown.transform.localScale = scale;
            shown.GetComponent<MeshRenderer>().enabled = !level.IsUnderArt(line.Prefab) && !layer.IsHidden && line.Fields.Get("visible") != "false";
            Vector3 center = Vector3.Scale(model.Mesh.bounds.center, scale), size = Vector3.Scale(model.Mesh.bounds.size, scale);
            bool blocks = Roles.Blocks(role) || role == "floor";
            if (blocks && (entry["model"].Exists || entry["isTrackPiece"].Exists)) shown.AddComponent<MeshCollider>().sharedMesh = model.Mesh;
            else if (blocks || Senses(line, role)) AddBox(made, center, size, !blocks);
            if (Roles.IsLock(role)) AddBox(made, center, size * DoorReach, true);
            return made;
        }
    }
}
