// The steps of the test game that concern art, worlds, baking and building.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Levelweft;
using UnityEditor;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

static partial class Game
{
    static T[] All<T>() => Loader.gameObject.GetComponentsInChildren<T>(false);

    static void Inspect(string verb, string argument)
    {
        switch (verb)
        {
            case "dimensions": Loader.dimensions = (Dimensions)Enum.Parse(typeof(Dimensions), argument); break;
            case "bare": Loader.standIns = false; break;
            case "try": Console.WriteLine(Loader.Load(argument)); break;
            case "pictures": PrintPictures(); break;
            case "background": PrintBackground(); break;
            case "animation": PrintAnimation(); break;
            case "top": PrintTop(Fields.NumbersIn(argument)); break;
            case "touch": Touch(argument); break;
            case "step": Enumerable.Range(0, 9).ToList().ForEach(_ => Loader.Send("FixedUpdate")); break;
            case "count": Console.WriteLine(All<LevelProperties>().Count(found => found.Role == argument)); break;
            case "spawn": Console.WriteLine(Text(All<LevelProperties>().Single(found => found.Role == "spawn").transform.position)); break;
            case "values": PrintValues(Loader.Find(argument).GetComponent<LevelProperties>()); break;
            case "plants": PrintPlants(); break;
            case "meshes": PrintMeshes(); break;
            case "urp": GraphicsSettings.currentRenderPipeline = new RenderPipelineAsset(); break;
            case "build": Build(); break;
            case "bake": Bake(argument); break;
            case "reopen": Reopen(); break;
            default: throw new ArgumentException(verb);
        }
    }

    /// <summary>From the bottom up: the file, the rectangle from its top, the color, and where three corners lie.</summary>
    static void PrintPictures()
    {
        foreach (Renderer renderer in All<Renderer>().Where(found => found.enabled).OrderBy(found => found.sortingOrder))
        {
            if (renderer is SpriteRenderer single) PrintSprite(single);
            Tilemap map = renderer.gameObject.GetComponent<Tilemap>();
            if (map == null) continue;
            Vector3 cell = map.GetComponentInParent<Grid>().cellSize;
            foreach (KeyValuePair<(int, int), Tile> tile in map.Tiles)
            {
                Vector3 anchor = Vector3.Scale(new Vector3(tile.Key.Item1, tile.Key.Item2, 0) + map.tileAnchor, cell);
                PrintPicture(tile.Value.sprite, new Color(map.color.r, map.color.g, map.color.b, map.color.a * tile.Value.color.a),
                    point => map.transform.TransformPoint(anchor + tile.Value.transform.MultiplyPoint(point)));
            }
        }
    }

    /// <summary>A tiled one repeats across.</summary>
    static void PrintSprite(SpriteRenderer renderer)
    {
        float width = renderer.sprite.rect.width / renderer.sprite.pixelsPerUnit;
        int reach = renderer.drawMode == SpriteDrawMode.Tiled ? (int)(renderer.size.x / width / 2) : 0;
        for (int copy = -reach; copy <= reach; copy++)
        {
            PrintPicture(renderer.sprite, renderer.color, point => renderer.transform.TransformPoint(point + new Vector3(copy * width, 0, 0)));
        }
    }

    static void PrintPicture(Sprite sprite, Color color, Func<Vector3, Vector3> place)
    {
        Vector2 half = sprite.rect.size / sprite.pixelsPerUnit / 2;
        var corners = new[] { new Vector2(-1, 1), new Vector2(1, 1), new Vector2(-1, -1) }.Select(corner => Text(place(corner * half)));
        Rect rect = sprite.rect;
        Console.WriteLine($"picture {sprite.texture.name} {Text(rect.x, sprite.texture.height - rect.yMax, rect.width, rect.height, color.r, color.g, color.b, color.a)} {string.Join(" ", corners)}");
    }

    static void PrintAnimation()
    {
        var data = new TileAnimationData();
        All<Tilemap>().SelectMany(map => map.Tiles.Values).First(tile => tile.GetTileAnimationData(new Vector3Int(), null, ref data));
        Console.WriteLine($"{Text(data.animationSpeed)} a second: {Text(data.animatedSprites.Select(frame => frame.rect.x).ToArray())}");
    }

    /// <summary>The highest top of the boxes round the solid colliders at "x" in 2D, or at "x z" in 3D.</summary>
    static void PrintTop(float[] place)
    {
        IEnumerable<Vector3[]> solids = place.Length == 1
            ? All<PolygonCollider2D>().Where(found => !found.isTrigger).SelectMany(found => found.Paths.Values.Select(
                path => path.Select(point => found.transform.TransformPoint(point)).ToArray()))
            : All<Collider>().Where(found => !found.isTrigger).Select(found => PointsOf(found).Select(found.transform.TransformPoint).ToArray());
        var over = solids.Where(points => points.Min(at => at.x) < place[0] && place[0] < points.Max(at => at.x)
            && (place.Length == 1 || (points.Min(at => at.z) < place[1] && place[1] < points.Max(at => at.z))));
        Console.WriteLine(Text((float)Math.Round(over.Select(points => points.Max(at => at.y)).DefaultIfEmpty(-99).Max(), 2)));
    }

    static IEnumerable<Vector3> PointsOf(Collider collider)
    {
        if (collider is MeshCollider mesh) return mesh.sharedMesh.Points;
        var box = (BoxCollider)collider;
        return new[] { box.center + box.size * 0.5f, box.center + box.size * -0.5f };
    }

    /// <summary>The player enters the 2D trigger of the object with this id.</summary>
    static void Touch(string id)
    {
        GameObject body = new GameObject("Body") { tag = "Player" };
        GameObject touched = Loader.Find(id);
        if (!touched.Components.OfType<Collider2D>().Any(found => found.isTrigger)) Console.WriteLine("no trigger on " + id);
        touched.Components.ToList().ForEach(component => component.Send("OnTriggerEnter2D", body.AddComponent<Collider2D>()));
        Object.Destroy(body);
        Loader.Send("Update");
    }

    /// <summary>The green of a white camera's background while the level is shown, and after it.</summary>
    static void PrintBackground()
    {
        Camera.main = new GameObject("Camera").AddComponent<Camera>();
        Camera.main.backgroundColor = Color.white;
        foreach (string message in new[] { "LateUpdate", "LateUpdate", "OnDisable" })
        {
            All<LevelBackground>().Single().Send(message);
            Console.WriteLine(((Color32)Camera.main.backgroundColor).g);
        }
    }

    static void PrintValues(LevelProperties guard)
    {
        Color32 tint = guard.GetColor("tint", Color.white);
        Fields fields = guard.Fields;
        Console.WriteLine($"{fields.GetInt("hp")} {Text(fields.GetFloat("speed"))} {fields.GetFlag("asleep", true)} {tint.g} {tint.a}");
        Console.WriteLine($"{Text(guard.GetPoint("post").Value)} {string.Join(";", fields.GetList("loot"))} {fields.Get("voice")}");
        Console.WriteLine(string.Join(" ", guard.GetReferences("friends").Select(friend => friend == null ? "null" : friend.name)));
    }

    static void PrintPlants()
    {
        Console.WriteLine("shader " + Tiles[0].materialTemplate.shader.name);
        foreach (DetailPrototype plant in Tiles[0].terrainData.detailPrototypes)
        {
            Console.WriteLine(Text(plant.minWidth, plant.maxWidth, plant.minHeight, plant.maxHeight, plant.prototype.transform.localScale.y));
        }
        Console.WriteLine(string.Join(" ", Tiles[0].terrainData.terrainLayers.Select(
            layer => $"{layer.name}={layer.diffuseTexture.GetPixels32()[0].r}/{Text(layer.tileSize.x)}")));
    }

    /// <summary>Each mesh that is drawn: its object, its triangles, and the red of the texture at its first corner.</summary>
    static void PrintMeshes()
    {
        foreach (MeshRenderer renderer in All<MeshRenderer>().Where(found => found.enabled))
        {
            Mesh mesh = renderer.gameObject.GetComponent<MeshFilter>().sharedMesh;
            Texture2D texture = renderer.sharedMaterials[0].mainTexture;
            Vector2 uv = texture == null ? new Vector2() : mesh.Uvs[mesh.Parts[0][0]];
            string red = texture?.GetPixels32()[(int)(uv.y * texture.height) * texture.width + (int)(uv.x * texture.width)].r.ToString(CultureInfo.InvariantCulture);
            Console.WriteLine($"mesh {renderer.gameObject.name} {mesh.Parts.Values.Sum(part => part.Count) / 3} {red}".Trim());
        }
    }

    /// <summary>From here on the game is a built one, which has its art as assets and no files of it.</summary>
    static void Build()
    {
        var support = new BuildSupport();
        support.OnPreprocessBuild(new BuildReport());
        support.OnProcessScene(new Scene(), new BuildReport());
        foreach (string path in Directory.GetFiles(Application.dataPath + "/Resources/Levelweft"))
        {
            Resources.Assets["Levelweft/" + Path.GetFileNameWithoutExtension(path)] = new TextAsset { bytes = File.ReadAllBytes(path) };
            File.Delete(path);
        }
        Application.isEditor = false;
        Terrain placeholder = Object.Alive.OfType<Terrain>().Single();
        Console.WriteLine($"placeholder {placeholder.gameObject.activeSelf} {placeholder.materialTemplate.shader.name}");
    }

    static void Bake(string level)
    {
        Application.isPlaying = false;
        EditorUtility.ChosenFile = level;
        typeof(LevelBaker).GetMethod("AskAndBake", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
        IEnumerable<Object> used = All<MeshFilter>().Select(found => (Object)found.sharedMesh)
            .Concat(All<MeshRenderer>().SelectMany(found => found.sharedMaterials).SelectMany(found => new Object[] { found, found.mainTexture }))
            .Concat(All<Tilemap>().SelectMany(map => map.Tiles.Values).SelectMany(tile => new Object[] { tile, tile.sprite, tile.sprite.texture }))
            .Concat(All<Terrain>().SelectMany(found => new Object[] { found.terrainData, found.materialTemplate }
                .Concat(found.terrainData.terrainLayers).Concat(found.terrainData.detailPrototypes.Select(plant => plant.prototype))));
        int unsaved = used.Count(asset => asset != null && !AssetDatabase.Paths.ContainsKey(asset));
        string still = string.Join(" ", Placed.Where(GameObjectUtility.Still.Contains).Select(found => found.name).Distinct());
        Console.WriteLine($"{All<LevelRoot>().Length} baked, {All<Terrain>().Length} terrains, {unsaved} unsaved, still: {still}".Trim());
    }

    /// <summary>Plays the scene as if it had been saved and opened: what is not serialized is forgotten.</summary>
    static void Reopen()
    {
        foreach (MonoBehaviour script in All<MonoBehaviour>().Where(found => found != Loader))
        {
            foreach (FieldInfo field in script.GetType().GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
            {
                if (!field.IsDefined(typeof(SerializeField))) field.SetValue(script, null);
            }
        }
        Application.isPlaying = true;
        Loader.Send("Awake");
        Loader.Send("Start");
    }
}
