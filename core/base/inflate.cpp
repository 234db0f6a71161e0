#include "core/base/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

namespace levelweft {

bool inflateAll(const QByteArray& packed, const ByteSink& sink) {
    constexpr qsizetype pieceBytes = 1 << 16;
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

} // namespace levelweft
