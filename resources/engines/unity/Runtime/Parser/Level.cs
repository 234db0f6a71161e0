using System.Collections.Generic;

namespace Levelweft
{
    /// <summary>Three numbers, without a dependency on the engine.</summary>
    public struct Triple
    {
        public float X, Y, Z;

        public Triple(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>One line of a level.</summary>
    public struct LevelObject
    {
        public string Prefab;
        public Triple Position;
        /// <summary>Euler degrees.</summary>
        public Triple Rotation;
        /// <summary>Never null. Objects whose fields are spelled alike share one instance.</summary>
        public Fields Fields;
    }

    /// <summary>What a level file holds.</summary>
    public sealed class Level
    {
        /// <summary>Empty when the file has none.</summary>
        public string Title = "";
        public readonly List<LevelObject> Objects = new List<LevelObject>();
        /// <summary>"line 3: cause" for each line that could not be read.</summary>
        public readonly List<string> Problems = new List<string>();
    }
}
