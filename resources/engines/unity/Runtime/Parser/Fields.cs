using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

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
            Text = text;
            foreach (string field in text.Split(','))
            {
                if (field.Trim(Blanks).Length == 0) continue;
                int equals = field.IndexOf('=');
                entries.Add(new KeyValuePair<string, string>(
                    Decoded(equals < 0 ? field : field.Substring(0, equals)),
                    equals < 0 ? "" : Decoded(field.Substring(equals + 1))));
            }
        }

        /// <summary>The fields as they are spelled.</summary>
        public string Text { get; }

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
            foreach (string text in ValuesOf(key))
            {
                if (Decimals.TryParse(text, out float value)) return value;
            }
            return fallback;
        }

        public int GetInt(string key, int fallback = 0)
        {
            foreach (string text in ValuesOf(key))
            {
                if (int.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out int value)) return value;
            }
            return fallback;
        }

        public bool GetFlag(string key, bool fallback = false)
        {
            string text = ValuesOf(key).FirstOrDefault(value => value == "true" || value == "false");
            return text == null ? fallback : text == "true";
        }

        /// <summary>The items of a list, which has "|" between them; none when the key is absent.</summary>
        public string[] GetList(string key)
        {
            string text = Get(key, "");
            if (text.Length == 0) return new string[0];
            return Regex.Matches(text + "|", @"((?:\\[\\|](?!\z)|[^|])*)\|").Cast<Match>()
                .Select(item => Regex.Replace(item.Groups[1].Value, @"\\([\\|])", "$1")).ToArray();
        }

        /// <summary>The line's value, and then the prefab's default, which counts where that does not fit.</summary>
        public IEnumerable<string> ValuesOf(string key) => entries.Where(entry => entry.Key == key).Select(entry => entry.Value);

        /// <summary>The numbers of a text that has nothing else; otherwise none.</summary>
        public static float[] NumbersIn(string text)
        {
            string[] words = text.Split(Blanks, StringSplitOptions.RemoveEmptyEntries);
            var numbers = new float[words.Length];
            return words.Select((word, at) => Decimals.TryParse(word, out numbers[at])).All(read => read) ? numbers : new float[0];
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
