#include "core/base/aseprite.h"

#include "core/base/inflate.h"

#include <QMap>
#include <QPainter>

#include <array>

namespace levelweft {
namespace {

constexpr qint64 mostAsepritePixels = 1 << 26;

/// Little-endian numbers, which are 0 past the end.
class AsepriteBytes {
public:
    explicit AsepriteBytes(QByteArrayView bytes) : left_(bytes) {}

    QByteArrayView take(qint64 count) {
        isCutShort_ = isCutShort_ || count < 0 || count > left_.size();
        const QByteArrayView taken = left_.first(std::clamp<qint64>(count, 0, left_.size()));
        left_ = left_.sliced(taken.size());
        return taken;
    }
    int byte() { return static_cast<int>(number(1)); }
    int word() { return static_cast<int>(number(2)); }
    int signedWord() { return static_cast<qint16>(word()); }
    qint64 doubleWord() { return number(4); }
    /// A frame or a chunk, which starts with its own length.
    AsepriteBytes part() { return AsepriteBytes(take(doubleWord() - 4)); }

    QByteArrayView rest() const { return left_; }
    bool isCutShort() const { return isCutShort_; }

private:
    qint64 number(int size) {
        qint64 value = 0;
        int shift = 0;
        for (const char digit : take(size)) {
            value |= qint64{static_cast<uchar>(digit)} << std::exchange(shift, shift + 8);
        }
        return value;
    }

    QByteArrayView left_;
    bool isCutShort_ = false;
};

class AsepriteReader {
public:
    Result<QImage> read(AsepriteBytes file) {
        AsepriteBytes header(file.take(128));
        header.take(4);
        const int magic = header.word();
        const int frames = header.word();
        const QSize size{header.word(), header.word()};
        pixelBytes_ = header.word() / 8;
        hasLayerOpacity_ = (header.doubleWord() & 1) != 0;
        header.take(10);
        clearIndex_ = header.byte();
        if (magic != 0xa5e0 || size.isEmpty() || frames == 0 ||
            (pixelBytes_ != 1 && pixelBytes_ != 2 && pixelBytes_ != 4)) {
            return damaged();
        }
        if (qint64{size.width()} * size.height() * frames > mostAsepritePixels) {
            return fail("its frames are too large to be one sheet");
        }
        QImage sheet(size.width(), size.height() * frames, QImage::Format_ARGB32_Premultiplied);
        sheet.fill(Qt::transparent);
        for (int frame = 0; frame < frames; ++frame) {
            const AsepriteBytes bytes = file.part();
            if (const Result<> done = file.isCutShort() ? damaged() : readFrame(bytes); !done) {
                return fail(done.error());
            }
            paintFrame(sheet, QRect(QPoint(0, frame * size.height()), size));
        }
        return sheet;
    }

private:
    struct Layer {
        bool isShown = true;
        bool isBackground = false;
        double opacity = 1;
        std::optional<QPainter::CompositionMode> mode;
    };
    struct Cel {
        QPoint corner;
        double opacity = 1;
        int lift = 0;
        QImage image;
    };

    static tl::unexpected<Error> damaged() { return fail("this is not a whole Aseprite file"); }

    Result<> readFrame(AsepriteBytes frame) {
        if (frame.word() != 0xf1fa) {
            return damaged();
        }
        frame.take(10);
        frames_.emplaceBack();
        while (!frame.rest().isEmpty()) {
            AsepriteBytes chunk = frame.part();
            const int type = chunk.word();
            if (type == 0x2004) {
                readLayer(chunk);
            } else if (type == 0x2019) {
                readPalette(chunk);
            } else if (type == 0x0004 && !hasPalette_) {
                readOldPalette(chunk);
            } else if (Result<> done = type == 0x2005 ? readCel(chunk) : Result<>(); !done) {
                return done;
            }
            if (frame.isCutShort() || chunk.isCutShort()) {
                return damaged();
            }
        }
        return {};
    }

    void readLayer(AsepriteBytes& chunk) {
        static const QMap<int, QPainter::CompositionMode> modes = {
            {0, QPainter::CompositionMode_SourceOver},  {1, QPainter::CompositionMode_Multiply},
            {2, QPainter::CompositionMode_Screen},      {3, QPainter::CompositionMode_Overlay},
            {4, QPainter::CompositionMode_Darken},      {5, QPainter::CompositionMode_Lighten},
            {6, QPainter::CompositionMode_ColorDodge},  {7, QPainter::CompositionMode_ColorBurn},
            {8, QPainter::CompositionMode_HardLight},   {9, QPainter::CompositionMode_SoftLight},
            {10, QPainter::CompositionMode_Difference}, {11, QPainter::CompositionMode_Exclusion},
            {16, QPainter::CompositionMode_Plus}};
        constexpr int visible = 1;
        constexpr int background = 8;
        constexpr int reference = 64;
        const int flags = chunk.word();
        chunk.take(2);
        const int depth = chunk.word();
        chunk.take(4);
        const int mode = chunk.word();
        const double opacity = chunk.byte() / 255.0;
        const bool isShown =
            (flags & (visible | reference)) == visible && isShownAtDepth_.value(depth - 1, true);
        isShownAtDepth_[depth] = isShown;
        layers_ += Layer{isShown, (flags & background) != 0, hasLayerOpacity_ ? opacity : 1,
                         modes.contains(mode) ? std::optional(modes[mode]) : std::nullopt};
    }

    void readPalette(AsepriteBytes& chunk) {
        hasPalette_ = true;
        chunk.take(4);
        const qint64 first = chunk.doubleWord();
        const qint64 last = chunk.doubleWord();
        chunk.take(8);
        for (qint64 index = first; index <= last && index < std::ssize(colors_); ++index) {
            const bool isNamed = (chunk.word() & 1) != 0;
            const std::array parts{chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            colors_[index] = qRgba(parts[0], parts[1], parts[2], parts[3]);
            chunk.take(isNamed ? chunk.word() : 0);
        }
    }

    void readOldPalette(AsepriteBytes& chunk) {
        int index = 0;
        for (int packets = chunk.word(); packets > 0 && !chunk.isCutShort(); --packets) {
            index += chunk.byte();
            for (int count = (chunk.byte() + 255) % 256 + 1; count > 0; --count) {
                const std::array parts{chunk.byte(), chunk.byte(), chunk.byte()};
                colors_[index++ % colors_.size()] = qRgb(parts[0], parts[1], parts[2]);
            }
        }
    }

    Result<> readCel(AsepriteBytes& chunk) {
        enum Type { Raw, Linked, Packed };
        const int number = chunk.word();
        Cel cel{{chunk.signedWord(), chunk.signedWord()}, chunk.byte() / 255.0};
        const int type = chunk.word();
        cel.lift = chunk.signedWord();
        chunk.take(5);
        const Layer layer = layers_.value(number);
        if (!layer.isShown) {
            return {};
        }
        if (type > Packed || !layer.mode) {
            return fail(
                "it has a tilemap layer or a blend mode that cannot be drawn here; export it as a PNG");
        }
        if (type == Linked) {
            cel.image = frames_.value(chunk.word()).value(number).image;
        } else {
            const QSize size{chunk.word(), chunk.word()};
            const qint64 count = qint64{size.width()} * size.height();
            pixelsRead_ += count;
            QByteArray pixels = type == Raw ? chunk.rest().toByteArray() : QByteArray();
            const auto keep = [&](QByteArrayView more) {
                return pixels.append(more).size() <= count * pixelBytes_;
            };
            if (pixelsRead_ > 4 * mostAsepritePixels ||
                (type == Packed && !inflateAll(chunk.rest().toByteArray(), keep)) ||
                pixels.size() < count * pixelBytes_) {
                return damaged();
            }
            cel.image = imageOf(pixels, size, layer.isBackground);
        }
        frames_.last()[number] = cel;
        return {};
    }

    QImage imageOf(const QByteArray& pixels, QSize size, bool isBackground) const {
        QImage image(size, QImage::Format_ARGB32);
        const auto* at = reinterpret_cast<const uchar*>(pixels.constData());
        for (int y = 0; y < image.height(); ++y) {
            auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
            for (int x = 0; x < size.width(); ++x, at += pixelBytes_) {
                if (pixelBytes_ == 1) {
                    row[x] = *at == clearIndex_ && !isBackground ? 0 : colors_[*at];
                } else {
                    row[x] = pixelBytes_ == 2 ? qRgba(*at, *at, *at, at[1]) : qRgba(*at, at[1], at[2], at[3]);
                }
            }
        }
        return image;
    }

    void paintFrame(QImage& sheet, QRect place) const {
        const QMap<int, Cel>& cels = frames_.last();
        QList<int> order = cels.keys();
        std::ranges::sort(order, {},
                          [&](int layer) { return std::pair(layer + cels[layer].lift, cels[layer].lift); });
        QPainter painter(&sheet);
        painter.setClipRect(place);
        for (const int number : std::as_const(order)) {
            const Layer layer = layers_.value(number);
            const Cel cel = cels[number];
            painter.setCompositionMode(layer.mode.value_or(QPainter::CompositionMode_SourceOver));
            painter.setOpacity(layer.opacity * cel.opacity);
            painter.drawImage(place.topLeft() + cel.corner, cel.image);
        }
    }

    int pixelBytes_ = 4;
    int clearIndex_ = 0;
    bool hasLayerOpacity_ = false;
    bool hasPalette_ = false;
    qint64 pixelsRead_ = 0;
    std::array<QRgb, 256> colors_{};
    QList<Layer> layers_;
    /// Of the last layer at each depth, which is the group of those that follow it one deeper.
    QMap<int, bool> isShownAtDepth_;
    /// The cels of each frame, by layer.
    QList<QMap<int, Cel>> frames_;
};

} // namespace

Result<QImage> asepritePicture(const QByteArray& bytes) {
    return AsepriteReader().read(AsepriteBytes(bytes));
}

} // namespace levelweft
