// Prints the median milliseconds that the package's parser, and then a classic loader's loop, take to read a level.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Levelweft;

static class ParserBench
{
    static List<LevelObject> SplitAndParse(string path)
    {
        var objects = new List<LevelObject>();
        char[] separators = { ':', ',' };
        using (var reader = new StreamReader(path))
        {
            reader.ReadLine();
            for (string line; (line = reader.ReadLine()) != null;)
            {
                string[] parts = line.Split(separators);
                objects.Add(new LevelObject
                {
                    Prefab = parts[0], Position = TripleAt(parts, 1), Rotation = TripleAt(parts, 4),
                });
            }
        }
        return objects;
    }

    static Triple TripleAt(string[] parts, int first)
    {
        CultureInfo culture = CultureInfo.InvariantCulture;
        return new Triple(float.Parse(parts[first], culture), float.Parse(parts[first + 1], culture),
            float.Parse(parts[first + 2], culture));
    }

    /// <summary>The median time, and a sum that shows whether both readers read the same.</summary>
    static (long milliseconds, double sum) Measure(Func<List<LevelObject>> read)
    {
        return Enumerable.Range(0, 3).Select(_ =>
        {
            GC.Collect();
            Stopwatch watch = Stopwatch.StartNew();
            List<LevelObject> objects = read();
            return (watch.ElapsedMilliseconds, objects.Sum(one => (double)one.Position.X + one.Rotation.Y));
        }).OrderBy(run => run.Item1).ElementAt(1);
    }

    static int Main(string[] arguments)
    {
        var ours = Measure(() => LevelParser.Parse(File.ReadAllBytes(arguments[0])).Objects);
        var classic = Measure(() => SplitAndParse(arguments[0]));
        Console.WriteLine(ours.milliseconds + " " + classic.milliseconds);
        return ours.sum == classic.sum ? 0 : 1;
    }
}
