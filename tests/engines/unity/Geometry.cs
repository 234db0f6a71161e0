// Stand-ins for UnityEngine's value types.
using System;
using System.Globalization;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, Vector2 b) => new Vector2(a.x * b.x, a.y * b.y);
        public static Vector2 operator /(Vector2 a, Vector2 b) => new Vector2(a.x / b.x, a.y / b.y);
        public static Vector2 operator *(Vector2 a, float by) => new Vector2(a.x * by, a.y * by);
        public static Vector2 operator /(Vector2 a, float by) => new Vector2(a.x / by, a.y / by);
        public static implicit operator Vector3(Vector2 a) => new Vector3(a.x, a.y, 0);
        public static implicit operator Vector2(Vector3 a) => new Vector2(a.x, a.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3(0, 0, 0);
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float by) => new Vector3(a.x * by, a.y * by, a.z * by);
        public static bool operator ==(Vector3 a, Vector3 b) => a.Equals(b);
        public static bool operator !=(Vector3 a, Vector3 b) => !a.Equals(b);
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;
        /// <summary>A further turn, about X alone.</summary>
        float tilt;

        public static Quaternion Euler(Vector3 degrees) => new Quaternion { eulerAngles = degrees };
        public static Quaternion operator *(Quaternion aboutX, Quaternion first) => new Quaternion { eulerAngles = first.eulerAngles, tilt = aboutX.eulerAngles.x };

        /// <summary>About Z, then X, then Y.</summary>
        public static Vector3 operator *(Quaternion turn, Vector3 point)
        {
            Turn(ref point.x, ref point.y, turn.eulerAngles.z);
            Turn(ref point.y, ref point.z, turn.eulerAngles.x);
            Turn(ref point.z, ref point.x, turn.eulerAngles.y);
            Turn(ref point.y, ref point.z, turn.tilt);
            return point;
        }

        static void Turn(ref float from, ref float toward, float degrees)
        {
            double sine = Math.Sin(degrees * Math.PI / 180), cosine = Math.Cos(degrees * Math.PI / 180), first = from;
            from = (float)(first * cosine - toward * sine);
            toward = (float)(first * sine + toward * cosine);
        }
    }

    public struct Matrix4x4
    {
        Vector3 position, scale;
        Quaternion rotation;

        public static Matrix4x4 TRS(Vector3 position, Quaternion rotation, Vector3 scale) => new Matrix4x4 { position = position, rotation = rotation, scale = scale };
        public Vector3 MultiplyPoint(Vector3 point) => position + rotation * Vector3.Scale(point, scale);
    }

    public struct Rect
    {
        public float x, y, width, height;
        public Rect(float x, float y, float width, float height) { this.x = x; this.y = y; this.width = width; this.height = height; }
        public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }
        public float xMax => x + width;
        public float yMax => y + height;
        public Vector2 size => new Vector2(width, height);
        public Vector2 center => new Vector2(x + width / 2, y + height / 2);
    }

    public struct Bounds { public Vector3 center, size; }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public static Color white => new Color(1, 1, 1, 1);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public byte this[int channel] => new[] { r, g, b, a }[channel];
        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
        public static implicit operator Color32(Color c) => new Color32(ByteOf(c.r), ByteOf(c.g), ByteOf(c.b), ByteOf(c.a));
        static byte ByteOf(float share) => (byte)Math.Round(share * 255);
    }

    public static class ColorUtility
    {
        public static bool TryParseHtmlString(string html, out Color color)
        {
            uint bits = 0;
            bool isRead = (html.Length == 7 || html.Length == 9) && uint.TryParse((html + "ff").Substring(1, 8), NumberStyles.HexNumber, null, out bits);
            color = new Color32((byte)(bits >> 24), (byte)(bits >> 16), (byte)(bits >> 8), (byte)bits);
            return isRead;
        }
    }

    public static class Mathf
    {
        public static float Clamp(float value, float low, float high) => Math.Min(Math.Max(value, low), high);
        public static float Sqrt(float value) => (float)Math.Sqrt(value);
        public static bool IsPowerOfTwo(int value) => (value & (value - 1)) == 0;
    }
}
