using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Levelweft
{
    /// <summary>Reads level text by the same rules as Levelweft.</summary>
    public sealed class LevelParser
    {
        readonly Level level = new Level();
        readonly string[] recentNames = new string[256];
        readonly Dictionary<string, Fields> knownFields = new Dictionary<string, Fields>();
        readonly string text;

        LevelParser(string text)
        {
            this.text = text;
        }

        /// <summary>Reads UTF-8, or UTF-16 with a byte order mark.</summary>
        public static Level Parse(byte[] bytes)
        {
            using (var reader = new StreamReader(new MemoryStream(bytes), Encoding.UTF8, true, 1 << 16))
            {
                return Parse(reader.ReadToEnd());
            }
        }

        /// <summary>A line that cannot be read is left out, and listed in the level's problems.</summary>
        public static Level Parse(string text) => new LevelParser(text).ReadLines();

        Level ReadLines()
        {
            bool first = true;
            for (int at = 0, line = 1; at < text.Length; line++)
            {
                int end = text.IndexOf('\n', at);
                if (end < 0) end = text.Length;
                int start = at;
                at = end + 1;
                while (start < end && IsBlank(text[start])) start++;
                while (end > start && IsBlank(text[end - 1])) end--;
                if (start == end || IsComment(start, end)) continue;
                if (!TryAddObject(start, end))
                {
                    string content = text.Substring(start, end - start);
                    if (first && !ResemblesRecord(content) && !content.Contains("\r")) level.Title = content;
                    else level.Problems.Add($"line {line}: {Diagnosis(content)}");
                }
                first = false;
            }
            return level;
        }

        static bool IsBlank(char letter) => letter == ' ' || letter == '\t' || letter == '\r';

        bool IsComment(int start, int end)
        {
            return text[start] == '#' || (text[start] == '/' && start + 1 < end && text[start + 1] == '/');
        }

        bool TryAddObject(int start, int end)
        {
            int colon = start;
            while (colon < end && text[colon] != ':') colon++;
            int at = colon + 1;
            var read = new LevelObject { Fields = Fields.None };
            if (colon == start || !TryReadTriple(ref at, end, ref read.Position)
                || !TryReadTriple(ref at, end, ref read.Rotation))
            {
                return false;
            }
            if (at < end && (read.Fields = FieldsOf(text.Substring(at, end - at))) == null) return false;
            while (IsBlank(text[colon - 1])) colon--;
            read.Prefab = NameAt(start, colon - start);
            level.Objects.Add(read);
            return true;
        }

        bool TryReadTriple(ref int at, int end, ref Triple triple)
        {
            return Decimals.TryRead(text, ref at, end, out triple.X)
                && Decimals.TryRead(text, ref at, end, out triple.Y)
                && Decimals.TryRead(text, ref at, end, out triple.Z);
        }

        /// <summary>Null when they start with a seventh number.</summary>
        Fields FieldsOf(string spelled)
        {
            if (!knownFields.TryGetValue(spelled, out Fields fields))
            {
                bool seventh = IsNumber(spelled.TrimStart(',', ' ', '\t').Split(',')[0]);
                knownFields[spelled] = fields = seventh ? null : new Fields(spelled);
            }
            return fields;
        }

        /// <summary>A level has few names, so most lines need no new string.</summary>
        string NameAt(int start, int length)
        {
            int hash = length * 31 + text[start] * 7 + text[start + length / 2] * 3 + text[start + length - 1];
            int slot = hash & (recentNames.Length - 1);
            string known = recentNames[slot];
            if (known?.Length != length || string.CompareOrdinal(known, 0, text, start, length) != 0)
            {
                recentNames[slot] = known = text.Substring(start, length);
            }
            return known;
        }

        static bool IsNumber(string part) => Decimals.TryParse(part, out float _);

        static string[] PartsAfterColon(string line)
        {
            return line.Substring(line.IndexOf(':') + 1).TrimEnd(',', ' ', '\t').Split(',');
        }

        /// <summary>Whether a first line that is no record was meant as one, and so is not a title.</summary>
        static bool ResemblesRecord(string line)
        {
            string[] parts = PartsAfterColon(line);
            int colon = line.IndexOf(':');
            return colon >= 0
                && (parts.Count(IsNumber) >= Math.Min(3, parts.Length) || HoldsVectors(line.Substring(colon + 1)));
        }

        /// <summary>Whether it is a record's numbers with other punctuation: "(1, 2, 3)", or six with ";".</summary>
        static bool HoldsVectors(string numbers)
        {
            int count = numbers.Split(" \t,;|()[]{}<>".ToCharArray()).Count(IsNumber);
            return count >= (numbers.Contains("(") && numbers.Contains(",") ? 3 : 6);
        }

        static string Diagnosis(string line)
        {
            if (line.Contains("\r")) return "save the file with LF or CRLF line ends";
            if (line.IndexOf(':') < 1) return "a line reads name:px,py,pz,rx,ry,rz";
            string[] parts = PartsAfterColon(line);
            int numbers = parts.TakeWhile(IsNumber).Count();
            if (numbers >= 6) return "more than six numbers; write 2.1, not 2,1, since decimal commas cannot be read";
            return numbers < parts.Length && !parts[numbers].Contains("=")
                ? $"\"{parts[numbers].Trim()}\" is not a finite number"
                : $"too few numbers: {numbers} where 6 belong";
        }
    }
}
