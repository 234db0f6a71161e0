using System.Globalization;

namespace Levelweft
{
    /// <summary>Reads numbers with a decimal point, whatever the player's culture.</summary>
    public static class Decimals
    {
        /// <summary>A double holds every whole number of this many digits.</summary>
        const int ExactDigits = 15;

        static readonly double[] PowersOfTen =
            { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

        /// <summary>Whether the whole of the text is one finite number.</summary>
        public static bool TryParse(string text, out float value)
        {
            // .NET writes the minus sign U+2212 in Norwegian, Swedish and Finnish.
            text = text?.Replace('\u2212', '-');
            return float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out value)
                && !float.IsNaN(value) && !float.IsInfinity(value);
        }

        /// <summary>Reads up to the next comma or to <c>end</c>, and moves <c>at</c> past the comma.</summary>
        internal static bool TryRead(string text, ref int at, int end, out float value)
        {
            int start = at, next = at, count = 0, point = -1;
            long digits = 0;
            while (next < end && text[next] == ' ') next++;
            bool negative = next < end && text[next] == '-';
            for (next += negative ? 1 : 0; next < end; next++)
            {
                int digit = text[next] - '0';
                if ((uint)digit <= 9)
                {
                    digits = unchecked(digits * 10 + digit);
                    count++;
                }
                else if (text[next] == '.' && point < 0) point = count;
                else break;
            }
            while (next < end && text[next] == ' ') next++;
            // A plain decimal needs no substring, which is where a Split and Parse loop spends its time.
            bool plain = count > 0 && count <= ExactDigits && (next >= end || text[next] == ',');
            while (next < end && text[next] != ',') next++;
            at = next + 1;
            if (!plain) return TryParse(start < end ? text.Substring(start, next - start) : "", out value);
            value = (float)((negative ? -digits : digits) / PowersOfTen[point < 0 ? 0 : count - point]);
            return true;
        }
    }
}
