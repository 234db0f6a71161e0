using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Levelweft
{
    /// <summary>
    /// One layer's Tilemaps and their 2D collision. Things come from the bottom up, and each goes into the lowest
    /// pass that lies above all that it overlaps. A pass has one Tilemap and one sorting order.
    /// </summary>
    sealed class PictureLayer
    {
        /// <summary>How many sorting orders a layer has.</summary>
        public const int Orders = 100;
        /// <summary>In cells: the side of the squares whose tiles share a collider, and how far an image repeats.</summary>
        const int ChunkSide = 16, RepeatReach = 1024;
        const int MostCoveredCells = 1024;
        const float Tolerance = 0.001f;
        /// <summary>In cells, between one layer's pictures and the next's where they lie among meshes.</summary>
        const float LayerGap = 0.004f;

        readonly Dictionary<(int, int), int> passCountByCell = new Dictionary<(int, int), int>();
        readonly Dictionary<(int, float), Tilemap> maps = new Dictionary<(int, float), Tilemap>();
        readonly Dictionary<(Picture, float, Vector2), LevelTile> tiles = new Dictionary<(Picture, float, Vector2), LevelTile>();
        readonly Dictionary<(int, int, int, int, bool), List<Vector2[]>> paths = new Dictionary<(int, int, int, int, bool), List<Vector2[]>>();
        readonly LevelContext level;
        readonly Json json;
        readonly string name;
        readonly int firstOrder;
        readonly Color color = Color.white;
        Transform holder, grid;
        int lowestPass, passCount;

        public PictureLayer(LevelContext level, string name, Json json, int rank, int firstOrder)
        {
            this.level = level;
            this.name = name;
            this.json = json;
            this.firstOrder = firstOrder;
            Lift = level.IsFlat ? 0 : LayerGap * (rank + 1) * level.CellSize;
            if (json["color"].Exists) color = Catalog.ColorOf(json["color"]);
            if (json["image"].Exists) AddImage(json["image"]);
        }

        public float Lift { get; }
        public bool IsHidden => json["isHidden"].Exists;

        /// <summary>The parent of its objects: the level's root, unless the layer is shifted.</summary>
        public Transform Parent => json["offset"].Exists || json["parallax"].Exists ? Holder : level.Root.transform;

        Transform Holder
        {
            get
            {
                if (holder != null) return holder;
                holder = LevelContext.Child(level.Root.transform, name).transform;
                holder.localPosition = level.Root.PointAt(Catalog.PairOf(json["offset"]), Vector3.zero);
                if (level.IsFlat && json["parallax"].Exists)
                {
                    LevelParallax parallax = holder.gameObject.AddComponent<LevelParallax>();
                    parallax.offset = Catalog.PairOf(json["offset"]);
                    parallax.speed = Catalog.PairOf(json["parallax"]);
                }
                return holder;
            }
        }

        /// <summary>Its children are laid out on XY.</summary>
        Transform Grid
        {
            get
            {
                if (grid != null) return grid;
                grid = LevelContext.Child(Holder, "Grid").transform;
                grid.localRotation = Quaternion.Euler(level.PlaneTilt);
                grid.gameObject.AddComponent<Grid>().cellSize = new Vector3(level.CellSize, level.CellSize, 0);
                return grid;
            }
        }

        /// <summary><c>depth</c> is how far it lies behind the working plane.</summary>
        public void AddTile(Picture picture, Vector2 at, float depth, float turn, string role, bool collides)
        {
            int pass = PassFor(picture, at, turn);
            var cell = new Vector3Int((int)Math.Round(at.x / level.CellSize), (int)Math.Round(at.y / level.CellSize), 0);
            if (picture.Opacity > 0)
            {
                Vector2 shift = at - new Vector2(cell.x, cell.y) * level.CellSize;
                shift = new Vector2((float)Math.Round(shift.x, 4), (float)Math.Round(shift.y, 4));
                MapOf(pass, depth).SetTile(cell, TileOf(picture, turn, shift));
            }
            if (!collides) return;
            // Paths of one collider that overlap would cut holes in each other.
            int shape = 0;
            foreach (Vector2[] polygon in picture.Polygons)
            {
                var key = (pass, shape++, cell.x / ChunkSide, cell.y / ChunkSide, role == "one-way");
                if (!paths.ContainsKey(key)) paths[key] = new List<Vector2[]>();
                paths[key].Add(polygon.Select(point => at + LevelContext.Turned(point, turn)).ToArray());
            }
        }

        public void Show(SpriteRenderer renderer, Picture picture, Vector2 at, float turn)
        {
            renderer.sprite = picture.Frames[0];
            renderer.color = new Color(color.r, color.g, color.b, color.a * picture.Opacity);
            renderer.sortingOrder = OrderOf(PassFor(picture, at, turn));
        }

        public void AddColliders()
        {
            foreach (var chunk in paths)
            {
                GameObject solid = LevelContext.Child(Holder, "Collision");
                PolygonCollider2D collider = solid.AddComponent<PolygonCollider2D>();
                collider.pathCount = chunk.Value.Count;
                for (int at = 0; at < chunk.Value.Count; at++) collider.SetPath(at, chunk.Value[at]);
                if (chunk.Key.Item5) MakeOneWay(collider);
            }
        }

        public static void MakeOneWay(Collider2D collider)
        {
            collider.usedByEffector = true;
            if (collider.gameObject.GetComponent<PlatformEffector2D>() == null) collider.gameObject.AddComponent<PlatformEffector2D>();
        }

        /// <summary>The lowest order is the image's.</summary>
        int OrderOf(int pass) => firstOrder + Math.Min(pass + 1, Orders - 1);

        int PassFor(Picture picture, Vector2 at, float turn)
        {
            Vector2[] corners = picture.Corners.Select(corner => (at + LevelContext.Turned(corner, turn)) / level.CellSize).ToArray();
            int left = CellAt(corners.Min(corner => corner.x) + Tolerance), right = CellAt(corners.Max(corner => corner.x) - Tolerance);
            int bottom = CellAt(corners.Min(corner => corner.y) + Tolerance), top = CellAt(corners.Max(corner => corner.y) - Tolerance);
            if ((right - left + 1.0) * (top - bottom + 1.0) > MostCoveredCells)
            {
                lowestPass = ++passCount;
                return lowestPass - 1;
            }
            // Its own cell counts too, since a Tilemap holds one tile there.
            var cells = new List<(int, int)> { ((int)Math.Round(at.x / level.CellSize), (int)Math.Round(at.y / level.CellSize)) };
            for (int y = bottom; y <= top; y++)
            {
                for (int x = left; x <= right; x++) cells.Add((x, y));
            }
            int pass = Math.Max(lowestPass, cells.Max(cell => passCountByCell.TryGetValue(cell, out int count) ? count : 0));
            cells.ForEach(cell => passCountByCell[cell] = pass + 1);
            passCount = Math.Max(passCount, pass + 1);
            return pass;
        }

        static int CellAt(float cells) => (int)Math.Floor(cells + 0.5f);

        Tilemap MapOf(int pass, float depth)
        {
            if (maps.TryGetValue((pass, depth), out Tilemap map)) return map;
            GameObject made = LevelContext.Child(Grid, name);
            made.transform.localPosition = new Vector3(0, 0, depth - Lift);
            map = made.AddComponent<Tilemap>();
            map.tileAnchor = Vector3.zero;
            map.color = color;
            made.AddComponent<TilemapRenderer>().sortingOrder = OrderOf(pass);
            return maps[(pass, depth)] = map;
        }

        LevelTile TileOf(Picture picture, float turn, Vector2 shift)
        {
            if (tiles.TryGetValue((picture, turn, shift), out LevelTile tile)) return tile;
            tile = ScriptableObject.CreateInstance<LevelTile>();
            tile.name = picture.Prefab;
            tile.sprite = picture.Frames[0];
            tile.frames = picture.Frames;
            tile.framesPerSecond = picture.FramesPerSecond;
            tile.color = new Color(1, 1, 1, picture.Opacity);
            tile.colliderType = Tile.ColliderType.None;
            tile.flags = TileFlags.LockAll;
            tile.transform = Matrix4x4.TRS(shift + LevelContext.Turned(picture.Center, turn),
                Quaternion.Euler(new Vector3(0, 0, turn + picture.Degrees)), picture.Scale);
            return tiles[(picture, turn, shift)] = level.Assets.Keep(tile);
        }

        void AddImage(Json image)
        {
            Texture2D texture = level.Art.TextureOf(image["file"].Text, false);
            if (texture == null) return;
            Vector2 size = Catalog.PairOf(image["size"]), corner = Catalog.PairOf(image["corner"]);
            GameObject made = LevelContext.Child(Grid, "Image");
            SpriteRenderer renderer = made.AddComponent<SpriteRenderer>();
            renderer.sprite = level.Art.SpriteOf(image["file"].Text, new Rect(0, 0, texture.width, texture.height), texture.width / size.x, false);
            renderer.color = color;
            renderer.sortingOrder = firstOrder;
            Vector2 unscaled = new Vector2(texture.width, texture.height) / renderer.sprite.pixelsPerUnit;
            var copies = new Vector2(CopiesOf(image["repeats"][0], size.x), CopiesOf(image["repeats"][1], size.y));
            renderer.drawMode = SpriteDrawMode.Tiled;
            renderer.size = unscaled * copies;
            made.transform.localPosition = new Vector3(corner.x + size.x / 2, corner.y - size.y / 2, 0);
            made.transform.localScale = new Vector3(size.x / unscaled.x, size.y / unscaled.y, 1);
            level.BuiltCount++;
        }

        /// <summary>An odd number, so that one copy lies in the middle. A tiled sprite has room for 127 each way.</summary>
        float CopiesOf(Json repeats, float length)
        {
            return repeats.Text == "true" ? Math.Min((int)(RepeatReach * level.CellSize / length) + 1, 63) * 2 + 1 : 1;
        }
    }
}
