using System;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Levelweft
{
    /// <summary>Where a level comes from: a file where there is one, and otherwise a text asset.</summary>
    sealed class LevelFile
    {
        readonly string resource;
        readonly string path;
        (DateTime, DateTime) readAt;

        /// <summary>"2", "Level2" and "Level2.txt" are the same level.</summary>
        public LevelFile(string folder, string level)
        {
            Name = level.EndsWith(".txt", StringComparison.Ordinal) ? level.Substring(0, level.Length - 4) : level;
            if (Name.All(char.IsDigit)) Name = "Level" + Name;
            resource = folder.Length == 0 ? Name : folder + "/" + Name;
            // In the editor a level under Resources is read as a file too, because the asset lags behind a save.
            path = new[] { Application.streamingAssetsPath, Application.dataPath + "/Resources" }
                .Select(root => root + "/" + resource + ".txt")
                .FirstOrDefault(File.Exists);
        }

        /// <summary>For a file anywhere, in the editor.</summary>
        public LevelFile(string path)
        {
            Name = resource = Path.GetFileNameWithoutExtension(path);
            this.path = path;
        }

        public string Name { get; }

        /// <summary>What the catalog may call it, the likeliest first.</summary>
        public string[] CatalogKeys => new[]
        {
            path != null && path.StartsWith(Application.dataPath, StringComparison.Ordinal)
                ? "Assets" + path.Substring(Application.dataPath.Length)
                : $"Assets/{(path != null ? "StreamingAssets" : "Resources")}/{resource}.txt",
            $"Assets/StreamingAssets/{resource}.txt",
            Path.GetFileName(Name) + ".txt",
        };

        /// <summary>Empty for a text asset.</summary>
        public string Folder => path == null ? "" : Path.GetDirectoryName(path);

        /// <summary>Whether the file or the catalog was saved since it was read.</summary>
        public bool HasChanged => File.Exists(path) && !SavedAt.Equals(readAt);

        (DateTime, DateTime) SavedAt => (File.GetLastWriteTimeUtc(path), Catalog.SavedAt);

        /// <exception cref="IOException">The level is missing or cannot be read.</exception>
        public Level Read()
        {
            if (path != null)
            {
                readAt = SavedAt;
                return LevelParser.Parse(File.ReadAllBytes(path));
            }
            TextAsset asset = Resources.Load<TextAsset>(resource);
            if (asset == null) throw new IOException($"there is no {resource}.txt in StreamingAssets or Resources");
            return LevelParser.Parse(asset.bytes);
        }

        /// <summary>Reads a file that a line names, relative to the level.</summary>
        public byte[] ReadBeside(string relative)
        {
            if (path == null) throw new IOException("terrain needs the level and its maps in StreamingAssets");
            return File.ReadAllBytes(Folder + "/" + relative);
        }
    }
}
