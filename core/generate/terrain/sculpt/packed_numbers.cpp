#include "core/generate/terrain/sculpt/packed_numbers.h"

#include <QtEndian>

#include <zlib.h>

#include <vector>

namespace levelweft {

QString packedNumbers(const std::uint16_t* numbers, std::size_t count) {
    std::vector<quint16_le> differences(count);
    for (std::size_t at = 0; at < count; ++at) {
        differences[at] = static_cast<quint16>(numbers[at] - (at > 0 ? numbers[at - 1] : 0));
    }
    const auto* bytes = reinterpret_cast<const uchar*>(differences.data());
    return qCompress(bytes, std::ssize(differences) * 2, 1).toBase64();
}

bool unpackNumbers(const QString& text, std::uint16_t* numbers, std::size_t count) {
    // qCompress puts the length first. zlib is called directly, since it stops at the length expected.
    const QByteArray packed = QByteArray::fromBase64(text.toLatin1()).mid(4);
    uLongf length = count * 2;
    if (uncompress(reinterpret_cast<Bytef*>(numbers), &length,
                   reinterpret_cast<const Bytef*>(packed.constData()), packed.size()) != Z_OK ||
        length != count * 2) {
        return false;
    }
    for (std::size_t at = 0; at < count; ++at) {
        numbers[at] = static_cast<quint16>(qFromLittleEndian(numbers[at]) + (at > 0 ? numbers[at - 1] : 0));
    }
    return true;
}

} // namespace levelweft
