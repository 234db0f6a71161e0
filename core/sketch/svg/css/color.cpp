#include "core/sketch/svg/css/color.h"

#include "core/sketch/svg/syntax/scanner.h"

#include <QColor>
#include <QtMath>

#include <array>
#include <charconv>

namespace levelweft::svg {
namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

// The matrices are those of CSS Color 4. Each gives linear sRGB unless it says otherwise.
constexpr Matrix fromXyz65 = {{{3.2409699, -1.5373832, -0.4986108},
                               {-0.9692436, 1.8759675, 0.0415551},
                               {0.0556301, -0.2039770, 1.0569715}}};
constexpr Matrix fromXyz50 = {{{3.1341360, -1.6173863, -0.4906619},
                               {-0.9787955, 1.9162546, 0.0334427},
                               {0.0719554, -0.2289768, 1.4053861}}};
constexpr Matrix fromDisplayP3 = {
    {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}};
constexpr Matrix fromAdobeRgb = {{{1.3983557, -0.3983557, 0}, {0, 1, 0}, {0, -0.0429290, 1.0429290}}};
constexpr Matrix fromRec2020 = {{{1.6604910, -0.5876411, -0.0728499},
                                 {-0.1245505, 1.1328999, -0.0083494},
                                 {-0.0181508, -0.1005789, 1.1187297}}};
constexpr Matrix fromProPhoto = {{{2.0343808, -0.7276358, -0.3067451},
                                  {-0.2288257, 1.2317425, -0.0029168},
                                  {-0.0085588, -0.1532667, 1.1618255}}};
constexpr Matrix conesFromOklab = {
    {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
constexpr Matrix fromCones = {{{4.0767416621, -3.3077115913, 0.2309699292},
                               {-1.2684380046, 2.6097574011, -0.3413193965},
                               {-0.0041960863, -0.7034186147, 1.7076147010}}};

template <class Change>
Triple each(const Triple& values, Change change) {
    return {change(values[0]), change(values[1]), change(values[2])};
}

Triple times(const Matrix& matrix, const Triple& values) {
    const auto row = [&](int at) {
        return matrix[at][0] * values[0] + matrix[at][1] * values[1] + matrix[at][2] * values[2];
    };
    return {row(0), row(1), row(2)};
}

Triple encoded(const Triple& linear) {
    return each(linear, [](double value) {
        return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    });
}

double decoded(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double fraction(double value) {
    return std::clamp(value, 0.0, 1.0);
}

Triple fromHsl(double hue, double saturation, double lightness) {
    return each({0, 8, 4}, [&](double offset) {
        const double sector = std::fmod(offset + std::fmod(hue, 360) / 30 + 12, 12);
        return lightness - saturation * std::min(lightness, 1 - lightness) *
                               std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
    });
}

Triple fromHwb(double hue, double white, double black) {
    return each(fromHsl(hue, 1, 0.5), [&](double pure) {
        return white + black >= 1 ? white / (white + black) : pure * (1 - white - black) + white;
    });
}

Triple fromLab(const Triple& lab) {
    const double y = (lab[0] + 16) / 116;
    const Triple xyz = each({y + lab[1] / 500, y, y - lab[2] / 200}, [](double root) {
        return root > 6.0 / 29 ? root * root * root : (116 * root - 16) * 27 / 24389;
    });
    return encoded(times(fromXyz50, {xyz[0] * 0.9642957, xyz[1], xyz[2] * 0.8251046}));
}

Triple fromOklab(const Triple& lab) {
    return encoded(
        times(fromCones, each(times(conesFromOklab, lab), [](double root) { return root * root * root; })));
}

/// Three channels and the alpha, as they were written.
struct Channels {
    std::array<Quantity, 4> values{{{}, {}, {}, {1}}};

    /// The channel, where 100% stands for `whole`.
    double operator()(int at, double whole) const {
        return values[at].unit == "%" ? values[at].value * whole / 100 : values[at].value;
    }
    double hue(int at) const { return values[at].angle().value_or(0); }
    Triple scaled(double first, double others) const {
        return {(*this)(0, first), (*this)(1, others), (*this)(2, others)};
    }
    Triple polar(double lightness, double chroma) const {
        const double angle = qDegreesToRadians(hue(2));
        return {(*this)(0, lightness), (*this)(1, chroma) * std::cos(angle),
                (*this)(1, chroma) * std::sin(angle)};
    }
};

std::optional<Channels> channelsOf(Scanner scanner) {
    Channels channels;
    std::size_t count = 0;
    for (; count < 4 && !scanner.atEnd(); ++count) {
        if (count == 3) {
            scanner.take('/');
        }
        const std::optional<Quantity> quantity = scanner.quantity();
        if (!quantity && !isWord(scanner.word(), "none")) {
            return std::nullopt;
        }
        channels.values[count] = quantity.value_or(Quantity());
    }
    return count >= 3 && scanner.atEnd() ? std::optional(channels) : std::nullopt;
}

std::optional<Triple> inSpace(std::string_view space, const Triple& values) {
    const auto gamma = [&](double power) {
        return each(values, [&](double value) { return std::pow(std::max(value, 0.0), power); });
    };
    const auto rec2020 = [](double value) {
        return value < 0.08124 ? value / 4.5 : std::pow((value + 0.0993) / 1.0993, 1 / 0.45);
    };
    const std::array<std::pair<std::string_view, Triple>, 9> linear = {
        {{"srgb", each(values, decoded)},
         {"srgb-linear", values},
         {"display-p3", times(fromDisplayP3, each(values, decoded))},
         {"a98-rgb", times(fromAdobeRgb, gamma(563.0 / 256))},
         {"prophoto-rgb", times(fromProPhoto, gamma(1.8))},
         {"rec2020", times(fromRec2020, each(values, rec2020))},
         {"xyz", times(fromXyz65, values)},
         {"xyz-d65", times(fromXyz65, values)},
         {"xyz-d50", times(fromXyz50, values)}}};
    const auto found =
        std::ranges::find_if(linear, [&](const auto& entry) { return isWord(space, entry.first); });
    return found == linear.end() ? std::nullopt : std::optional(encoded(found->second));
}

std::optional<Triple> inNotation(std::string_view name, const Channels& channels) {
    if (isWord(name, "rgb") || isWord(name, "rgba")) {
        return each(channels.scaled(255, 255), [](double value) { return value / 255; });
    }
    const Triple shares = each(channels.scaled(100, 100), [](double value) { return fraction(value / 100); });
    if (isWord(name, "hsl") || isWord(name, "hsla")) {
        return fromHsl(channels.hue(0), shares[1], shares[2]);
    }
    if (isWord(name, "hwb")) {
        return fromHwb(channels.hue(0), shares[1], shares[2]);
    }
    if (isWord(name, "lab") || isWord(name, "lch")) {
        return fromLab(isWord(name, "lab") ? channels.scaled(100, 125) : channels.polar(100, 150));
    }
    if (isWord(name, "oklab") || isWord(name, "oklch")) {
        return fromOklab(isWord(name, "oklab") ? channels.scaled(1, 0.4) : channels.polar(1, 0.4));
    }
    return std::nullopt;
}

std::optional<QRgb> fromCall(const Call& call) {
    Scanner arguments(call.arguments);
    const std::string_view space = isWord(call.name, "color") ? arguments.word() : std::string_view();
    const std::optional<Channels> channels = channelsOf(arguments);
    if (!channels) {
        return std::nullopt;
    }
    const std::optional<Triple> rgb =
        space.empty() ? inNotation(call.name, *channels) : inSpace(space, channels->scaled(1, 1));
    const auto byte = [](double value) { return value > 0 ? qRound(std::min(value, 1.0) * 255) : 0; };
    return rgb ? std::optional(
                     qRgba(byte((*rgb)[0]), byte((*rgb)[1]), byte((*rgb)[2]), byte((*channels)(3, 1))))
               : std::nullopt;
}

std::optional<QRgb> fromHex(std::string_view digits) {
    std::uint32_t value = 0;

    const std::size_t size = digits.size();
    if ((size != 3 && size != 4 && size != 6 && size != 8) ||
        std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr !=
            digits.data() + size) {
        return std::nullopt;
    }
    const int bits = size < 6 ? 4 : 8;
    const int count = size % 3 == 0 ? 3 : 4;
    const auto channel = [&](int at) {
        const int part = static_cast<int>(value >> (bits * (count - 1 - at))) & ((1 << bits) - 1);
        return bits == 4 ? part * 17 : part;
    };
    return qRgba(channel(0), channel(1), channel(2), count == 4 ? channel(3) : 255);
}

} // namespace

std::optional<QRgb> parseColor(std::string_view text) {
    Scanner scanner(text);
    std::optional<QRgb> color;
    if (scanner.take('#')) {
        color = fromHex(scanner.word());
    } else if (const std::optional<Call> call = scanner.call()) {
        color = fromCall(*call);
    } else if (const std::string_view name = scanner.word(); isWord(name, "rebeccapurple")) {
        color = 0xff663399;
    } else if (const QColor named = QColor::fromString(textOf(name)); named.isValid()) {
        color = named.rgba();
    }
    // SVG 1.1 allows an icc-color() after the color. It is ignored, and the first color is used.
    const std::optional<Call> profile = scanner.call();
    return scanner.atEnd() && (!profile || profile->name == "icc-color") ? color : std::nullopt;
}

} // namespace levelweft::svg
