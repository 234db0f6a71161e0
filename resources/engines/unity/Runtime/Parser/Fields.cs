using System;
using System.Collections.Generic;

namespace Levelweft
{
    /// <summary>The <c>key=value</c> fields after an object's six numbers, decoded and in order.</summary>
    public sealed class Fields
    {
        internal static readonly char[] Blanks = { ' ', '\t' };
        public static readonly Fields None = new Fields("");

        readonly List<KeyValuePair<string, string>> entries = new List<KeyValuePair<string, string>>();

        /// <summary>From the comma-separated text of a level line. A field without "=" has an empty value.</summary>
        public Fields(string text)
        {
            foreach (string field in text.Split(','))
            {
                if (field.Trim(Blanks).Length == 0) continue;
                int equals = field.IndexOf('=');
                entries.Add(new KeyValuePair<string, string>(
                    Decoded(equals < 0 ? field : field.Substring(0, equals)),
                    equals < 0 ? "" : Decoded(field.Substring(equals + 1))));
            }
        }

        public IReadOnlyList<KeyValuePair<string, string>> Entries => entries;

        /// <summary>The <c>scale</c> field; 1 when it is absent or unreadable.</summary>
        public Triple Scale => GetTriple("scale") ?? new Triple(1, 1, 1);

        public string Get(string key, string fallback = null)
        {
            foreach (KeyValuePair<string, string> entry in entries)
            {
                if (entry.Key == key) return entry.Value;
            }
            return fallback;
        }

        public float GetFloat(string key, float fallback = 0)
        {
            return Decimals.TryParse(Get(key), out float value) ? value : fallback;
        }

        /// <summary>The parts of a value that is separated by spaces; none when the key is absent.</summary>
        public string[] GetWords(string key)
        {
            return Get(key, "").Split(Blanks, StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Three numbers, or one for all three; otherwise null.</summary>
        public Triple? GetTriple(string key)
        {
            string[] words = GetWords(key);
            if ((words.Length == 1 || words.Length == 3)
                && Decimals.TryParse(words[0], out float x)
                && Decimals.TryParse(words[words.Length / 2], out float y)
                && Decimals.TryParse(words[words.Length - 1], out float z))
            {
                return new Triple(x, y, z);
            }
            return null;
        }

        static string Decoded(string text) => Uri.UnescapeDataString(text.Trim(Blanks));
    }
}
