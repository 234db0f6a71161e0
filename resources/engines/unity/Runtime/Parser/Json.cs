using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Levelweft
{
    /// <summary>A JSON value. JsonUtility cannot read objects whose keys are names. What is absent is empty.</summary>
    public sealed class Json
    {
        static readonly Regex Token = new Regex(@"\G[\s,:]*(""(?:[^""\\]|\\.)*""|[{}\[\]]|[\w.+-]+)");
        static readonly Dictionary<string, Json> NoMembers = new Dictionary<string, Json>();
        static readonly List<Json> NoItems = new List<Json>();
        static readonly Json Absent = new Json();

        Dictionary<string, Json> members = NoMembers;
        List<Json> items = NoItems;

        public bool Exists => this != Absent;
        public IReadOnlyDictionary<string, Json> Members => members;
        public IReadOnlyList<Json> Items => items;
        /// <summary>A string, or the spelling of a number or flag.</summary>
        public string Text { get; private set; } = "";
        public float Number => Decimals.TryParse(Text, out float value) ? value : 0;

        public Json this[string key] => members.TryGetValue(key, out Json value) ? value : Absent;
        public Json this[int index] => index < items.Count ? items[index] : Absent;

        /// <exception cref="FormatException">The text ends early, or holds what JSON does not.</exception>
        public static Json Parse(string text)
        {
            int at = 0;
            return Read(text, ref at) ?? throw new FormatException("this is not JSON");
        }

        /// <summary>Null at the end of an object or a list.</summary>
        static Json Read(string text, ref int at)
        {
            Match found = Token.Match(text, at);
            if (!found.Success) throw new FormatException("this is not JSON, at letter " + at.ToString(CultureInfo.InvariantCulture));
            at += found.Length;
            string token = found.Groups[1].Value;
            var value = new Json();
            switch (token[0])
            {
                case '}':
                case ']':
                    return null;
                case '{':
                    value.members = new Dictionary<string, Json>();
                    for (Json key; (key = Read(text, ref at)) != null;) value.members[key.Text] = Read(text, ref at) ?? Absent;
                    break;
                case '[':
                    value.items = new List<Json>();
                    for (Json item; (item = Read(text, ref at)) != null;) value.items.Add(item);
                    break;
                case '"':
                    value.Text = Unescaped(token.Substring(1, token.Length - 2));
                    break;
                default:
                    value.Text = token;
                    break;
            }
            return value;
        }

        static string Unescaped(string text)
        {
            try
            {
                return Regex.Unescape(text);
            }
            catch (ArgumentException error)
            {
                throw new FormatException(error.Message);
            }
        }
    }
}
