#include "core/generate/terrain/sculpt/packed_numbers.h"

#include "core/base/packed_text.h"

#include <QtEndian>

#include <vector>

namespace levelweft {

QString packedNumbers(const std::uint16_t* numbers, std::size_t count) {
    std::vector<quint16_le> differences(count);
    for (std::size_t at = 0; at < count; ++at) {
        differences[at] = static_cast<quint16>(numbers[at] - (at > 0 ? numbers[at - 1] : 0));
    }
    return packedText({reinterpret_cast<const char*>(differences.data()), std::ssize(differences) * 2},
                      Packing::Zlib);
}

bool unpackNumbers(const QString& text, std::uint16_t* numbers, std::size_t count) {
    const auto length = static_cast<qsizetype>(count) * 2;
    const QByteArray bytes = unpackedText(text, Packing::Zlib, length);
    if (bytes.size() != length) {
        return false;
    }
    for (std::size_t at = 0; at < count; ++at) {
        numbers[at] = static_cast<quint16>(qFromLittleEndian<quint16>(bytes.constData() + at * 2) +
                                           (at > 0 ? numbers[at - 1] : 0));
    }
    return true;
}

} // namespace levelweft
