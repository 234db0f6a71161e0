#include "core/base/packed_text.h"

#include <QJsonObject>
#include <QtEndian>

#include <zlib.h>
#include <zstd.h>

namespace levelweft {
namespace {

constexpr QLatin1StringView sharedKey("sharedText");
constexpr qsizetype lengthBytes = 4;

} // namespace

QString packedText(QByteArrayView bytes, Packing packing, int level) {
    if (packing == Packing::Zlib) {
        return QString::fromLatin1(
            qCompress(reinterpret_cast<const uchar*>(bytes.data()), bytes.size(), level).toBase64());
    }
    QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
    packed.truncate(ZSTD_isError(size) ? 0 : static_cast<qsizetype>(size));
    return QString::fromLatin1(packed.toBase64());
}

QByteArray unpackedText(const QString& text, Packing packing, qsizetype limit) {
    const QByteArray packed = QByteArray::fromBase64(text.toLatin1());
    if (packed.size() < lengthBytes) {
        return {};
    }
    const unsigned long long size = packing == Packing::Zlib
                                        ? qFromBigEndian<quint32>(packed.constData())
                                        : ZSTD_getFrameContentSize(packed.constData(), packed.size());
    if (size > static_cast<unsigned long long>(limit)) {
        return {};
    }
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (packing == Packing::Zstd) {
        const std::size_t made = ZSTD_decompress(bytes.data(), size, packed.constData(), packed.size());
        return made == size ? bytes : QByteArray();
    }
    // Unlike qUncompress, zlib itself stops at the length that was stated.
    uLongf made = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &made,
                                  reinterpret_cast<const Bytef*>(packed.constData()) + lengthBytes,
                                  packed.size() - lengthBytes);
    return status == Z_OK && made == size ? bytes : QByteArray();
}

QJsonValue sharedText(const QString& text) {
    return QJsonObject{{sharedKey, text}};
}

QJsonValue withPlainTexts(const QJsonValue& value) {
    if (!value.isObject()) {
        return value;
    }
    const QJsonObject members = value.toObject();
    if (members.size() == 1 && members.contains(sharedKey)) {
        return members[sharedKey];
    }
    QJsonObject plain;
    for (auto member = members.begin(); member != members.end(); ++member) {
        plain.insert(member.key(), withPlainTexts(member.value()));
    }
    return plain;
}

} // namespace levelweft
