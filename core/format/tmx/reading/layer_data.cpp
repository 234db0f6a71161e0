#include "core/format/tmx/reading/layer_data.h"

#include "core/base/inflate.h"
#include "core/base/limits.h"
#include "core/base/words.h"

#include <QtEndian>

#include <zstd.h>

namespace levelweft::tmx {
namespace {

bool unzstdAll(const QByteArray& packed, const ByteSink& sink) {
    constexpr qsizetype pieceBytes = 1 << 16;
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
    BlockReader(XmlFile& xml, QRect cells, ReadBudget& budget, const BlockSink& take)
        : xml_(xml), block_{cells}, area_(std::int64_t{cells.width()} * cells.height()), budget_(budget),
          take_(take), mayExceedLimit_(area_ > budget.objects) {}

    /// Returns whether there is room for more.
    bool add(Gid gid) {
        if ((gid & tileMask) != 0) {
            block_.entries.push_back({static_cast<std::uint32_t>(count_), gid});
            --budget_.objects;
            if (block_.entries.size() == 1 << 17 && !mayExceedLimit_) {
                take_(block_);
                block_.entries.clear();
            }
        }
        return ++count_ <= area_ && budget_.objects >= 0;
    }

    /// Decodes the element's text, and hands over the remaining tiles unless there was a fault.
    void finish(const QString& encoding, const QString& compression, QStringView text) {
        budget_.cells -= area_;
        if (budget_.cells < 0) {
            xml_.refuse("the tile layers pass the limit of 256 million cells");
        } else if (encoding == "csv") {
            addCsv(text);
        } else if (encoding == "base64") {
            addBase64(compression, text);
        } else if (!encoding.isEmpty()) {
            xml_.refuse(
                QString("a layer's encoding must be csv or base64, not \"%1\"").arg(encoding.left(40)));
        }
        if (budget_.objects < 0) {
            xml_.refuse(limits::tooManyObjects);
        } else if (count_ != area_) {
            const QString found = count_ > area_ ? "more" : QString::number(count_);
            xml_.refuse(QString("this layer should have %1 but has %2").arg(counted(area_, "cell"), found));
        }
        if (!xml_.hasError()) {
            take_(block_);
        }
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
            if (!isGid || (at != end && *at != ',')) {
                xml_.refuse(QString("cell %1 of this layer is not a tile number").arg(count_ + 1));
                return;
            }
            at += at == end ? 0 : 1;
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
    ReadBudget& budget_;
    const BlockSink& take_;
    /// Whether the block could exceed the object limit. If so, its tiles are held back until all are counted,
    /// so that the map is refused before memory is spent on objects.
    bool mayExceedLimit_;
};

struct DataReader {
    XmlFile& xml;
    QString encoding;
    QString compression;
    ReadBudget& budget;
    const BlockSink& take;

    QRect chunkCells() const {
        constexpr int far = Grid::farthestCell;
        const auto part = [&, chunk = xml.start()](const char* name, int low) {
            return static_cast<int>(xml.integer(chunk, name, low, far));
        };
        return {part("x", -far), part("y", -far), part("width", 1), part("height", 1)};
    }

    void read(QRect cells, bool isChunk) const {
        BlockReader reader(xml, cells, budget, take);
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
                if (xml.name() == u"tile" && !reader.add(xml.gid(xml.start()))) {
                    break;
                }
                xml.skipCurrentElement();
            }
        }
        // The <data> of an infinite map holds only chunks, or nothing.
        if (hasContent) {
            reader.finish(encoding, compression, text);
        }
    }
};

} // namespace

void readLayerData(XmlFile& xml, QSize size, ReadBudget& budget, const BlockSink& take) {
    const Element data = xml.start();
    DataReader{xml, data["encoding"], data["compression"], budget, take}.read({{}, size}, false);
}

} // namespace levelweft::tmx
