#include "core/format/tmx/edited_map/layer_cells.h"

#include "core/base/files.h"
#include "core/format/tmx/new_map/object_writer.h"

#include <QRect>
#include <QtEndian>

#include <zlib.h>
#include <zstd.h>

namespace levelweft::tmx {
namespace {

QByteArray compressed(const QByteArray& bytes, const QString& compression) {
    if (compression == "zstd") {
        QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), '\0');
        return packed.first(static_cast<qsizetype>(
            ZSTD_compress(packed.data(), packed.size(), bytes.constData(), bytes.size(), 1)));
    }
    if (compression != "zlib" && compression != "gzip") {
        return bytes;
    }
    // Tiled uses the default level, so with that an untouched layer keeps its bytes. It is too slow for a
    // layer of more than 512 x 512 cells.
    const int effort = bytes.size() <= 1 << 20 ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED;
    // Qt puts the length before a zlib stream.
    QByteArray stream = qCompress(bytes, effort).mid(4);
    if (compression == "zlib") {
        return stream;
    }
    // A gzip stream holds the same compressed bytes as a zlib stream, between another header and trailer.
    const std::array<quint32_le, 2> trailer = {
        quint32_le(static_cast<quint32>(
            crc32_z(0, reinterpret_cast<const Bytef*>(bytes.constData()), bytes.size()))),
        quint32_le(static_cast<quint32>(bytes.size()))};
    return QByteArray::fromHex("1f8b0800000000000003") + stream.mid(2).chopped(4) +
           QByteArray(reinterpret_cast<const char*>(trailer.data()), sizeof trailer);
}

} // namespace

bool LayerCells::put(QPoint cell, Gid gid) {
    std::vector<Gid>* gids = &block_;
    if (isInfinite_) {
        const auto within = [](int at, int side) { return (at % side + side) % side; };
        const QPoint inner(within(cell.x(), size_.width()), within(cell.y(), size_.height()));
        gids = &chunks_[{cell.y() - inner.y(), cell.x() - inner.x()}];
        cell = inner;
    } else if (size_.isEmpty() || !QRect({}, size_).contains(cell)) {
        return false;
    }
    if (gids->empty()) {
        gids->resize(static_cast<std::size_t>(size_.width()) * size_.height());
    }
    Gid& slot = (*gids)[static_cast<std::size_t>(cell.y()) * size_.width() + cell.x()];
    const bool isFree = slot == 0;
    slot = isFree ? gid : slot;
    return isFree;
}

void LayerCells::write(QXmlStreamWriter& xml, const Element& data) const {
    if (!isInfinite_ && block_.empty()) {
        writeBlock(xml, data, std::vector<Gid>(static_cast<std::size_t>(size_.width()) * size_.height()));
    } else if (!isInfinite_) {
        writeBlock(xml, data, block_);
    }
    for (const auto& [corner, gids] : chunks_) {
        writeStart(xml, Element{"chunk"}
                            .set("x", corner.second)
                            .set("y", corner.first)
                            .set("width", size_.width())
                            .set("height", size_.height()));
        writeBlock(xml, data, gids);
        xml.writeEndElement();
    }
}

void LayerCells::writeBlock(QXmlStreamWriter& xml, const Element& data, const std::vector<Gid>& gids) const {
    if (data["encoding"].isEmpty()) {
        for (const Gid gid : gids) {
            writeElement(xml, gid == 0 ? Element{"tile"} : Element{"tile"}.set("gid", gid));
        }
        return;
    }
    // Digits and base64 need no escaping, so they go straight to the device. Escaping would dominate the
    // time.
    xml.writeCharacters("\n");
    if (data["encoding"] == "csv") {
        std::string row;
        for (std::size_t first = 0; first < gids.size(); first += size_.width()) {
            row.clear();
            appendCsv(row, &gids[first], size_.width());
            if (first + size_.width() == gids.size()) {
                row.pop_back();
            }
            writeBytes(*xml.device(), row += '\n');
        }
    } else {
        QByteArray bytes(static_cast<qsizetype>(gids.size() * sizeof(Gid)), '\0');
        if (!bytes.isEmpty()) {
            qToLittleEndian<Gid>(gids.data(), std::ssize(gids), bytes.data());
        }
        // The indents are Tiled's, which are the same at any depth.
        xml.device()->write("   " + compressed(bytes, data["compression"]).toBase64() + "\n  ");
    }
}

} // namespace levelweft::tmx
