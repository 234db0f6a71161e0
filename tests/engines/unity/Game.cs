// A game for the tests to play: Game.exe ASSETS CULTURE STEP..., where a step is "verb" or "verb=argument".
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Levelweft;
using UnityEngine;

/// <summary>A script on every prefab, which reads its properties as early as a script can.</summary>
class Witness : MonoBehaviour
{
    public Fields SeenWhenWaking;

    void Awake() => SeenWhenWaking = SeenWhenWaking ?? LevelProperties.Of(this);
}

static partial class Game
{
    static readonly LevelLoader Loader = new GameObject("Loader").AddComponent<LevelLoader>();

    static GameObject[] Placed => Loader.transform.Children.Single().Children.Select(at => at.gameObject).ToArray();

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        Application.dataPath = arguments[0];
        CultureInfo.CurrentCulture = new CultureInfo(arguments[1]);
        Loader.loaded.AddListener(() => Console.WriteLine("loaded " + Loader.LevelName));
        foreach (string[] step in arguments.Skip(2).Select(step => (step + "=").Split('='))) Take(step[0], step[1]);
    }

    static void Take(string verb, string argument)
    {
        switch (verb)
        {
            case "half": Console.WriteLine(0.5); break;
            case "parse": Print(LevelParser.Parse(File.ReadAllBytes(argument))); break;
            case "prefab": AddPrefab(argument, Vector3.one); break;
            case "tall": AddPrefab(argument, new Vector3(1, 3, 1)); break;
            case "asset": Resources.Assets[argument] = new TextAsset { bytes = Encoding.UTF8.GetBytes("A") }; break;
            case "start": Loader.Send("Start"); break;
            case "load": Loader.Load(argument); break;
            case "number": Loader.Load(int.Parse(argument)); break;
            case "next": Console.WriteLine(Loader.LoadNext()); break;
            case "enter": Enter(argument); break;
            case "save": Save(argument); break;
            case "walk": GameObject.FindWithTag("Player").transform.localPosition.x = int.Parse(argument); break;
            case "frame": Time.unscaledTime += 1; Loader.Send("Update"); break;
            case "scene": Array.ForEach(Placed, Print); break;
            case "tiles": PrintTiles(); break;
            case "ground": PrintGround(); break;
            case "lookups": Console.WriteLine("lookups " + Resources.PrefabLookups); break;
            default: Inspect(verb, argument); break;
        }
    }

    static void AddPrefab(string name, Vector3 scale)
    {
        var prefab = new GameObject(name) { tag = name };
        prefab.transform.localScale = scale;
        prefab.AddComponent<Witness>();
        Resources.Assets[name] = prefab;
    }

    static void Enter(string tag)
    {
        Collider body = new GameObject("Body") { tag = tag }.AddComponent<Collider>();
        Placed.Select(found => found.GetComponent<LevelExit>()).First(exit => exit != null).Send("OnTriggerEnter", body);
    }

    static void Save(string line)
    {
        string path = $"{Application.streamingAssetsPath}/Levels/{Loader.LevelName}.txt";
        File.AppendAllText(path, line + "\n");
        File.SetLastWriteTimeUtc(path, DateTime.UtcNow.AddSeconds(5));
    }

    static string Text(params float[] numbers)
    {
        return string.Join(" ", numbers.Select(number => (number + 0f).ToString("R", CultureInfo.InvariantCulture)));
    }

    static string Text(Vector3 vector) => Text(vector.x, vector.y, vector.z);

    /// <summary>The form that tests/support/engines.h reads.</summary>
    static void Print(string name, Vector3 position, Vector3 rotation, Vector3 scale, Fields fields)
    {
        var keys = fields.Entries.Select(entry => entry.Key).Distinct();
        Console.WriteLine($"object\t{name}\t{Text(position)} {Text(rotation)} {Text(scale)}" + string.Concat(
            keys.Select(key => $"\t{Uri.EscapeDataString(key)}={Uri.EscapeDataString(fields.Get(key))}")));
    }

    static void Print(Level level)
    {
        Console.WriteLine("title " + level.Title);
        level.Problems.ForEach(Console.WriteLine);
        foreach (LevelObject read in level.Objects)
        {
            Print(read.Prefab, read.Position.ToVector(), read.Rotation.ToVector(), read.Fields.Scale.ToVector(), read.Fields);
        }
    }

    static void Print(GameObject placed)
    {
        Transform pose = placed.transform;
        Print(placed.name, pose.localPosition, pose.localRotation.eulerAngles, pose.localScale,
            placed.GetComponent<Witness>().SeenWhenWaking);
    }

    static Terrain[] Tiles => Placed.Select(found => found.GetComponent<Terrain>()).Where(tile => tile != null).ToArray();

    static void PrintTiles()
    {
        int held = UnityEngine.Object.Alive.OfType<TerrainData>().Count();
        Console.WriteLine($"{held} at {Text(Tiles.Select(tile => tile.transform.localPosition.x).OrderBy(x => x).ToArray())}");
    }

    /// <summary>What the first tile has at x = 5, z = 2.</summary>
    static void PrintGround()
    {
        TerrainData data = Tiles[0].terrainData;
        Console.WriteLine($"{data.heightmapResolution} samples over {Text(data.size)}");
        Console.WriteLine("height " + Math.Round(data.Heights[2, 5] * 65535));
        Console.WriteLine(string.Join(" ", data.terrainLayers.Select(
            (layer, index) => layer.name + "=" + Math.Round(data.Weights[2, 5, index] * 255))));
        Console.WriteLine(string.Join(" ", data.detailPrototypes.Select(
            (detail, index) => $"{detail.prototype.name}={data.Details[index][2, 5]}/{data.Details[index].Cast<int>().Sum()}")));
        Tiles[0].transform.Children.Where(child => child.gameObject.GetComponent<Witness>() != null).ToList().ForEach(child => Print(child.gameObject));
    }
}
