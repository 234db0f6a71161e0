#include "core/format/tmx/layer_data.h"

#include "core/base/limits.h"
#include "core/base/words.h"

#include <QtEndian>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

using namespace Qt::StringLiterals;

namespace levelweft::tmx {
namespace {

/// Takes the next piece of unpacked data, and returns whether it wants more.
using ByteSink = std::function<bool(QByteArrayView)>;
constexpr qsizetype pieceBytes = 1 << 16;

/// Reads gzip and zlib alike. Returns whether the data was whole.
bool inflateAll(const QByteArray& packed, const ByteSink& sink) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.constData()),
                    .avail_in = static_cast<uInt>(packed.size())};
    constexpr int eitherHeader = 32;
    int status = inflateInit2(&stream, MAX_WBITS + eitherHeader);
    QByteArray piece(pieceBytes, '\0');
    for (bool wanted = true; wanted && status == Z_OK;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = pieceBytes;
        status = inflate(&stream, Z_NO_FLUSH);
        wanted = sink({piece.constData(), pieceBytes - stream.avail_out});
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

bool unzstdAll(const QByteArray& packed, const ByteSink& sink) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_inBuffer input{packed.constData(), static_cast<std::size_t>(packed.size()), 0};
    QByteArray piece(pieceBytes, '\0');
    for (;;) {
        ZSTD_outBuffer output{piece.data(), pieceBytes, 0};
        const std::size_t remaining = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(remaining) != 0 || !sink({piece.constData(), static_cast<qsizetype>(output.pos)})) {
            return false;
        }
        if (input.pos == input.size && (remaining == 0 || output.pos < output.size)) {
            return remaining == 0;
        }
    }
}

/// Gathers the gids of one block.
class BlockReader {
public:
    BlockReader(XmlFile& xml, QRect cells, Allowance& allowance)
        : xml_(xml), block_{cells}, area_(std::int64_t{cells.width()} * cells.height()),
          allowance_(allowance) {}

    /// Returns whether there is room for more.
    bool add(Gid gid) {
        if ((gid & tileMask) != 0) {
            block_.entries.push_back({static_cast<std::uint32_t>(count_), gid});
            --allowance_.objects;
        }
        return ++count_ <= area_ && allowance_.objects >= 0;
    }

    /// Decodes the element's text, and returns the block unless there was a fault.
    const TileBlock* finish(const QString& encoding, const QString& compression, QStringView text) {
        allowance_.cells -= area_;
        if (allowance_.cells < 0) {
            xml_.refuse("the tile layers pass the limit of 256 million cells");
        } else if (encoding == "csv") {
            addCsv(text);
        } else if (encoding == "base64") {
            addBase64(compression, text);
        } else if (!encoding.isEmpty()) {
            xml_.refuse(
                QString("a layer's encoding must be csv or base64, not \"%1\"").arg(encoding.left(40)));
        }
        if (allowance_.objects < 0) {
            xml_.refuse(limits::tooManyObjects);
        } else if (count_ != area_) {
            const QString found = count_ > area_ ? "more" : QString::number(count_);
            xml_.refuse(QString("this layer should have %1 but has %2").arg(counted(area_, "cell"), found));
        }
        return xml_.hasError() ? nullptr : &block_;
    }

private:
    void addCsv(QStringView text) {
        const char16_t* at = text.utf16();
        const char16_t* const end = at + text.size();
        const auto skipBlanks = [&] {
            at = std::find_if(at, end, [](char16_t letter) { return letter > ' '; });
        };
        for (skipBlanks(); at != end; skipBlanks()) {
            const char16_t* const start = at;
            std::uint64_t gid = 0;
            for (; at != end && *at >= '0' && *at <= '9' && gid <= ~Gid{0}; ++at) {
                gid = gid * 10 + (*at - '0');
            }
            const bool isGid = at != start && gid <= ~Gid{0};
            skipBlanks();
            if (!isGid || (at != end && *at++ != ',')) {
                xml_.refuse(QString("cell %1 of this layer is not a tile number").arg(count_ + 1));
                return;
            }
            if (!add(static_cast<Gid>(gid))) {
                return;
            }
        }
    }

    void addBase64(const QString& compression, QStringView text) {
        const QByteArray bytes = QByteArray::fromBase64(text.toLatin1());
        QByteArray pending;
        bool hasRoom = true;
        const ByteSink sink = [&](QByteArrayView piece) {
            pending += piece;
            qsizetype at = 0;
            for (; hasRoom && at + 4 <= pending.size(); at += 4) {
                hasRoom = add(qFromLittleEndian<Gid>(pending.constData() + at));
            }
            pending.remove(0, at);
            return hasRoom;
        };
        bool whole = false;
        if (compression.isEmpty()) {
            whole = sink(bytes);
        } else if (compression == "gzip" || compression == "zlib") {
            whole = inflateAll(bytes, sink);
        } else if (compression == "zstd") {
            whole = unzstdAll(bytes, sink);
        } else {
            xml_.refuse(QString("a layer's compression must be gzip, zlib or zstd, not \"%1\"")
                            .arg(compression.left(40)));
        }
        if (hasRoom && (!whole || !pending.isEmpty())) {
            xml_.refuse("this layer's data is damaged");
        }
    }

    XmlFile& xml_;
    TileBlock block_;
    std::int64_t area_;
    std::int64_t count_ = 0;
    Allowance& allowance_;
};

struct DataReader {
    XmlFile& xml;
    QString encoding;
    QString compression;
    Allowance& allowance;
    const std::function<void(const TileBlock&)>& take;

    QRect chunkCells() const {
        constexpr int far = Grid::farthestCell;
        const auto part = [&](QLatin1String name, int low) {
            return static_cast<int>(xml.integer(name, low, far));
        };
        return {part("x"_L1, -far), part("y"_L1, -far), part("width"_L1, 1), part("height"_L1, 1)};
    }

    void read(QRect cells, bool isChunk) const {
        BlockReader reader(xml, cells, allowance);
        QString text;
        bool hasContent = false;
        while (!xml.atEnd() && xml.readNext() != QXmlStreamReader::EndElement) {
            if (xml.isCharacters() && !xml.isWhitespace()) {
                text += xml.text();
                hasContent = true;
            } else if (xml.isStartElement() && xml.name() == u"chunk" && !isChunk) {
                read(chunkCells(), true);
            } else if (xml.isStartElement()) {
                hasContent = true;
                if (xml.name() == u"tile" &&
                    !reader.add(static_cast<Gid>(xml.integer("gid"_L1, 0, ~Gid{0})))) {
                    break;
                }
                xml.skipCurrentElement();
            }
        }
        // The <data> of an infinite map holds only chunks, or nothing.
        if (const TileBlock* block = hasContent ? reader.finish(encoding, compression, text) : nullptr) {
            take(*block);
        }
    }
};

} // namespace

void readLayerData(XmlFile& xml, QSize size, Allowance& allowance,
                   const std::function<void(const TileBlock&)>& take) {
    DataReader{xml, xml.string("encoding"_L1), xml.string("compression"_L1), allowance, take}.read({{}, size},
                                                                                                   false);
}

} // namespace levelweft::tmx
