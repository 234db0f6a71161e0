#include "core/generate/terrain/maps/heightmap_file.h"

#include "core/base/limits.h"
#include "core/base/words.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <cmath>

namespace levelweft {
namespace {

const QStringList channelNames = {"red", "green", "blue", "alpha"};
constexpr int green = 1;
constexpr int alpha = 3;
constexpr int floatBits = 32;

auto tooLarge() {
    return fail(
        QString("the heightmap is larger than the limit of %1 samples a side").arg(limits::heightmapSamples));
}

/// One channel of an image that is Grayscale16 or RGBA64.
Heightmap heightsIn(const QImage& image, int channel) {
    const int channels = image.depth() / 16;
    Heightmap heightmap;
    heightmap.samples.resize(image.width(), image.height());
    for (int row = 0; row < image.height(); ++row) {
        const auto* line = reinterpret_cast<const quint16*>(image.constScanLine(image.height() - 1 - row));
        for (int column = 0; column < image.width(); ++column) {
            heightmap.samples(column, row) = line[column * channels + channel % channels];
        }
    }
    return heightmap;
}

/// Green holds the heights, unless it is flat and another channel is not.
Result<DecodedHeightmap> fromLikelyChannel(const QImage& image) {
    const std::array<Heightmap, 4> channels = {heightsIn(image, 0), heightsIn(image, 1), heightsIn(image, 2),
                                               heightsIn(image, alpha)};
    std::vector<int> varying;
    for (const int channel : {green, 0, 2, alpha}) {
        const auto& samples = channels[channel].samples;
        const bool repeats = !varying.empty() && (samples == channels[varying.front()].samples).all();
        if ((samples != samples(0, 0)).any() && !repeats && (channel != alpha || varying.empty())) {
            varying.push_back(channel);
        }
    }
    const int chosen = varying.empty() ? green : varying.front();
    if (chosen != green && varying.size() > 1) {
        return fail("its red and blue channels hold different heights; set source-channel to one of them");
    }
    const bool isPlain = chosen == green && varying.size() <= 1;
    return DecodedHeightmap{
        channels[chosen],
        isPlain ? QString()
                : QString("The heights were taken from the %1 channel. Set source-channel to take another.")
                      .arg(channelNames[chosen]),
        chosen == green};
}

Result<DecodedHeightmap> fromPicture(QByteArray bytes, const QString& extension, std::optional<int> channel) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, extension.toLatin1());
    if (std::max(reader.size().width(), reader.size().height()) > limits::heightmapSamples) {
        return tooLarge();
    }
    QImage image = reader.read();
    if (image.isNull()) {
        return fail(QString("this %1 cannot be read: %2").arg(extension.toUpper(), reader.errorString()));
    }
    // Converting to a gray format would change the values.
    const bool isGray = image.format() == QImage::Format_Grayscale16;
    image.convertTo(isGray ? image.format() : QImage::Format_RGBA64);
    if (isGray || channel) {
        return DecodedHeightmap{heightsIn(image, channel.value_or(0)), {}, isGray || channel == green};
    }
    return fromLikelyChannel(image);
}

/// One way to read a RAW file's bytes as samples.
class RawReading {
public:
    RawReading(const QByteArray& bytes, int sampleBits, bool bigEndian)
        : bits(sampleBits), isBigEndian(bigEndian), count(bytes.size() / (sampleBits / 8)),
          data_(bytes.constData()) {
        double steps = 0;
        double last = sample(0);
        for (qint64 at = 0; at < count; ++at) {
            const double value = sample(at);
            // Data that is not really floats gives absurdly large or small values, which rules this reading
            // out.
            if (!(std::abs(value) < 1e9) || (value != 0 && std::abs(value) < 1e-30)) {
                return;
            }
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
            steps += std::abs(value - std::exchange(last, value));
        }
        roughness = steps == 0 ? 0 : steps / (highest - lowest) / static_cast<double>(count);
    }

    double sample(qint64 at) const {
        if (bits == 8) {
            return static_cast<quint8>(data_[at]);
        }
        return bits == floatBits ? number<float>(at) : number<quint16>(at);
    }

    QString text() const {
        const QString depth = bits == floatBits ? "32-bit float" : QString("%1-bit").arg(bits);
        return bits == 8 ? depth : depth + (isBigEndian ? ", big-endian" : ", little-endian");
    }

    int bits;
    bool isBigEndian;
    qint64 count;
    double lowest = std::numeric_limits<double>::max();
    double highest = std::numeric_limits<double>::lowest();
    /// The mean step from one sample to the next, as a fraction of their range. Infinite if the values cannot
    /// be heights.
    double roughness = std::numeric_limits<double>::infinity();

private:
    template <class Number>
    double number(qint64 at) const {
        const char* const from = data_ + at * static_cast<qint64>(sizeof(Number));
        return isBigEndian ? qFromBigEndian<Number>(from) : qFromLittleEndian<Number>(from);
    }

    const char* data_;
};

/// The samples in a row, if the bytes make at least two whole rows.
std::optional<qint64> rowLength(qint64 bytes, int bits, std::optional<int> width) {
    const qint64 count = bytes / (bits / 8);
    const qint64 length = width ? *width : std::llround(std::sqrt(static_cast<double>(count)));
    const bool fits = length >= 2 && count * (bits / 8) == bytes && count >= 2 * length &&
                      (width ? count % length == 0 : length * length == count);
    return fits ? std::optional(length) : std::nullopt;
}

/// The depths that the file may have, the likeliest first.
std::vector<int> depthsOf(const QString& extension, const HeightmapLayout& layout) {
    static const QHash<QString, int> named = {{"r8", 8}, {"r16", 16}, {"r32", floatBits}, {"f32", floatBits}};
    const int known = layout.bits.value_or(named.value(extension));
    return known > 0 ? std::vector{known} : std::vector{16, 8, floatBits};
}

/// Land is smooth, and bytes that are read the wrong way are noise. So a likelier reading gives way only to
/// one that is several times smoother.
std::optional<RawReading> likelyReading(const QByteArray& bytes, const QString& extension,
                                        const HeightmapLayout& layout) {
    constexpr double clearlySmoother = 3;
    std::optional<RawReading> best;
    for (const int bits : depthsOf(extension, layout)) {
        for (const bool isBigEndian : {false, true}) {
            if (rowLength(bytes.size(), bits, layout.width) &&
                isBigEndian == layout.isBigEndian.value_or(isBigEndian)) {
                const RawReading reading(bytes, bits, isBigEndian);
                best = !best || reading.roughness * clearlySmoother < best->roughness ? reading : best;
            }
        }
    }
    return best;
}

QString rawNote(const RawReading& reading, const Heightmap& heightmap, const HeightmapLayout& layout) {
    QStringList open;
    if (!layout.width) {
        open += "source-width";
    }
    if (!layout.bits) {
        open += "source-depth";
    }
    if (!layout.isBigEndian && reading.bits > 8) {
        open += "source-byte-order";
    }
    return open.isEmpty()
               ? QString()
               : QString("The RAW heightmap was taken to be %1 x %2 samples, %3. If it is not, set %4.")
                     .arg(heightmap.samples.rows())
                     .arg(heightmap.samples.cols())
                     .arg(reading.text(), listed(open).replace(" and ", " or "));
}

Result<DecodedHeightmap> fromRaw(const QByteArray& bytes, const QString& extension,
                                 const HeightmapLayout& layout) {
    const std::optional<RawReading> reading = likelyReading(bytes, extension, layout);
    if (!reading) {
        return fail(
            QString("as a RAW heightmap, its %1 bytes make no %2; check source-width and source-depth")
                .arg(bytes.size())
                .arg(layout.width ? QString("whole rows of %1 samples").arg(*layout.width)
                                  : "square of samples"));
    }
    if (std::isinf(reading->roughness)) {
        return fail(QString("as %1, it holds numbers that cannot be heights; check source-depth and "
                            "source-byte-order")
                        .arg(reading->text()));
    }
    const qint64 width = *rowLength(bytes.size(), reading->bits, layout.width);
    if (std::max(width, reading->count / width) > limits::heightmapSamples) {
        return tooLarge();
    }
    // Floats from 0 to 1 are fractions of the full height. Any other range, such as meters, is stretched to
    // fit.
    const bool isStretched = reading->bits == floatBits && (reading->lowest < 0 || reading->highest > 1);
    const double full = reading->bits == floatBits ? 1 : (1 << reading->bits) - 1;
    const double bottom = isStretched ? reading->lowest : 0;
    const double range = isStretched && reading->highest > bottom ? reading->highest - bottom : full;
    DecodedHeightmap decoded{.isStandard = reading->bits == 16 && !reading->isBigEndian &&
                                           width * width == reading->count};
    auto& samples = decoded.heightmap.samples;
    samples.resize(width, reading->count / width);
    for (qint64 at = 0; at < reading->count; ++at) {
        samples(at) =
            static_cast<std::uint16_t>(std::lround((reading->sample(at) - bottom) * Heightmap::top / range));
    }
    decoded.note = rawNote(*reading, decoded.heightmap, layout);
    if (isStretched) {
        decoded.note = (decoded.note + QString(" The heights from %1 to %2 became 0 to the terrain's height.")
                                           .arg(reading->lowest)
                                           .arg(reading->highest))
                           .trimmed();
    }
    return decoded;
}

} // namespace

HeightmapLayout HeightmapLayout::from(const Values& values) {
    HeightmapLayout layout;
    if (const int bits = values.text("source-depth").toInt(); bits > 0) {
        layout.bits = bits;
    }
    if (const QString order = values.text("source-byte-order"); order == "little" || order == "big") {
        layout.isBigEndian = order == "big";
    }
    if (const qint64 width = values.integer("source-width"); width > 0) {
        layout.width = static_cast<int>(width);
    }
    if (const qsizetype channel = channelNames.indexOf(values.text("source-channel")); channel >= 0) {
        layout.channel = static_cast<int>(channel);
    }
    return layout;
}

Parameters heightmapParameters() {
    const QString group = "Heightmap";
    return {{.name = "source",
             .label = "File",
             .type = Parameter::File,
             .initial = "",
             .group = group,
             .help = "A PNG, TIFF or RAW heightmap to stretch over the area in place of the noise."},
            {.name = "source-depth",
             .label = "Depth",
             .type = Parameter::Choice,
             .initial = "auto",
             .choices = {"auto", "8", "16", "32"},
             .choiceLabels = {{"8", "8-bit"}, {"16", "16-bit"}, {"32", "32-bit float"}},
             .group = group,
             .help = "The bits in a sample of a RAW heightmap; 32 is a float."},
            {.name = "source-byte-order",
             .label = "Byte order",
             .type = Parameter::Choice,
             .initial = "auto",
             .choices = {"auto", "little", "big"},
             .choiceLabels = {{"little", "little (Windows)"}, {"big", "big (Mac)"}},
             .group = group,
             .help = "Which end of a RAW heightmap's samples comes first."},
            {.name = "source-width",
             .label = "Width",
             .initial = 0,
             .maximum = limits::heightmapSamples,
             .group = group,
             .help = "The samples in a row of a RAW heightmap; 0 takes it to be square."},
            {.name = "source-channel",
             .label = "Channel",
             .type = Parameter::Choice,
             .initial = "auto",
             .choices = QStringList("auto") + channelNames,
             .group = group,
             .help = "The channel of a color picture that holds the heights."}};
}

Result<DecodedHeightmap> decodeHeightmap(const QByteArray& bytes, const QString& path,
                                         const HeightmapLayout& layout) {
    static const QStringList pictures = {"png", "tif", "tiff", "bmp", "gif", "jpg", "jpeg", "tga", "webp"};
    const QString extension = QFileInfo(path).suffix().toLower();
    return (pictures.contains(extension) ? fromPicture(bytes, extension, layout.channel)
                                         : fromRaw(bytes, extension, layout))
        .map_error([&](const Error& error) { return error.in(path); });
}

} // namespace levelweft
