using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

namespace Levelweft
{
    /// <summary>What Levelweft has told the game of the project's prefabs and levels. Without its file it knows none.</summary>
    sealed class Catalog
    {
        public const string ResourceFolder = "Levelweft";
        static readonly Json Unknown = Json.Parse(@"{""role"": ""decor"", ""layer"": ""Decor""}");

        readonly Json json = Json.Parse("{}");

        public Catalog()
        {
            byte[] bytes = Read("catalog", ".json");
            try
            {
                if (bytes != null) json = Json.Parse(Encoding.UTF8.GetString(bytes));
            }
            catch (FormatException error)
            {
                Debug.LogError($"Levelweft: catalog.json is damaged ({error.Message}); install the loader again.");
            }
        }

        public static string Folder => Application.dataPath + "/Resources/" + ResourceFolder;
        public static DateTime SavedAt => File.GetLastWriteTimeUtc(Folder + "/catalog.json");

        /// <summary>Null when it is missing. In the editor it is read as a file, because the asset lags behind a save.</summary>
        public static byte[] Read(string name, string extension)
        {
            if (File.Exists($"{Folder}/{name}{extension}")) return File.ReadAllBytes($"{Folder}/{name}{extension}");
            TextAsset asset = Resources.Load<TextAsset>($"{ResourceFolder}/{name}");
            return asset == null ? null : asset.bytes;
        }

        public static Vector2 PairOf(Json numbers) => new Vector2(numbers[0].Number, numbers[1].Number);

        public static Color ColorOf(Json numbers) => new Color(numbers[0].Number, numbers[1].Number, numbers[2].Number, numbers[3].Number);

        public static Rect RectOf(Json numbers) => new Rect(numbers[0].Number, numbers[1].Number, numbers[2].Number, numbers[3].Number);

        /// <summary>The prefab's role, layer, link, properties, picture and meshes.</summary>
        public Json Describe(string prefab)
        {
            if (json["prefabs"][prefab].Exists) return json["prefabs"][prefab];
            Json sheet = SheetOf(prefab, out _);
            return sheet == null ? Unknown : sheet["first"];
        }

        /// <summary>Its part of its picture's file. A sheet lists only the tiles that have something of their own.</summary>
        public Rect RectOf(string prefab)
        {
            Rect rect = RectOf(Describe(prefab)["picture"]["rect"]);
            Json sheet = SheetOf(prefab, out int id);
            if (sheet == null || json["prefabs"][prefab].Exists) return rect;
            int columns = (int)sheet["columns"].Number;
            float spacing = sheet["spacing"].Number;
            return new Rect(rect.x + id % columns * (rect.width + spacing), rect.y + id / columns * (rect.height + spacing),
                rect.width, rect.height);
        }

        /// <summary>A level's plane, cell size and layers. One that Levelweft has not seen gets a guess.</summary>
        public Json StageOf(LevelFile file, List<LevelObject> objects)
        {
            Json known = file.CatalogKeys.Select(key => json["levels"][key]).FirstOrDefault(stage => stage.Exists);
            if (known != null) return known;
            if (File.Exists($"{file.Folder}/{Path.GetFileName(file.Name)}.weft") && json["levels"].Exists)
            {
                Debug.LogWarning($"Levelweft: the grid and layers of {file.Name} are not known; install the loader again.");
            }
            bool isSideOn = objects.Select(line => line.Position.Z).Distinct().Count() < objects.Select(line => line.Position.Y).Distinct().Count();
            return Json.Parse($@"{{""plane"": ""{(isSideOn ? "XY" : "XZ")}"", ""cellSize"": 1}}");
        }

        public IReadOnlyList<Json> LayersOf(Json stage) => (stage["layers"].Exists ? stage : json)["layers"].Items;

        Json SheetOf(string prefab, out int id)
        {
            int mark = prefab.LastIndexOf('_');
            string digits = prefab.Substring(mark + 1);
            Json sheet = json["sheets"][prefab.Substring(0, Math.Max(mark, 0))];
            bool isTile = int.TryParse(digits, NumberStyles.None, CultureInfo.InvariantCulture, out id)
                && digits == id.ToString(CultureInfo.InvariantCulture) && id < sheet["count"].Number;
            return isTile ? sheet : null;
        }
    }
}
