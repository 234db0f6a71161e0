using System.Collections.Generic;
using System.Linq;

namespace Levelweft
{
    /// <summary>What the player has taken and opened. A key holds in its own level, or with <c>carry=true</c> in all.</summary>
    sealed class Progress
    {
        const string Everywhere = "", SpentLink = "Small";

        readonly HashSet<string> used = new HashSet<string>();
        /// <summary>A "level:kind:link" for each key and switch that is held.</summary>
        readonly List<string> held = new List<string>();

        public bool IsUsed(string identity) => identity.Length > 0 && used.Contains(identity);

        /// <summary>False when it was taken before.</summary>
        public bool Take(LevelProperties taken)
        {
            if (!used.Add(taken.identity)) return false;
            if (taken.role == "key" || taken.role == "switch") held.Add(Holding(taken.IsCarried ? Everywhere : taken.root.levelName, taken));
            return true;
        }

        public bool CanOpen(LevelProperties door) => IsUsed(door.identity) || OpenerOf(door) != null;

        /// <summary>Spends a small key on a small door. False when the player has nothing that opens it.</summary>
        public bool Open(LevelProperties door)
        {
            if (!CanOpen(door)) return false;
            if (used.Add(door.identity) && door.role == "door" && door.link == SpentLink) held.Remove(OpenerOf(door));
            return true;
        }

        /// <summary>Whether a door or gate opens when the player touches a switch or another lock. Each small door takes a key of its own.</summary>
        public static bool OpensWith(LevelProperties door, LevelProperties touched)
        {
            bool isSmall = door.role == "door" && door.link == SpentLink;
            return Roles.IsLock(door.role) && !isSmall && Holding(Everywhere, door) == Holding(Everywhere, touched);
        }

        /// <summary>A level's own keys come first.</summary>
        string OpenerOf(LevelProperties door)
        {
            if (!Roles.IsLock(door.role)) return null;
            return new[] { Holding(door.root.levelName, door), Holding(Everywhere, door) }.FirstOrDefault(held.Contains);
        }

        static string Holding(string level, LevelProperties piece)
        {
            return $"{level}:{(piece.role == "key" || piece.role == "door" ? "key" : "switch")}:{piece.link}";
        }
    }
}
