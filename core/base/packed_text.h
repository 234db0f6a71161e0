#pragma once

#include <QJsonValue>

namespace levelweft {

/// Recipe files hold both: zlib behind a length, as `qCompress` writes it, and zstd.
enum class Packing { Zlib, Zstd };

/// `bytes` compressed, in base64, for a JSON file.
QString packedText(QByteArrayView bytes, Packing packing, int level = 1);
/// Empty when `text` is damaged, or holds more than `limit` bytes.
QByteArray unpackedText(const QString& text, Packing packing, qsizetype limit);

/// A changed JSON object copies all its strings, but shares the objects inside it. So a long text that many
/// undo steps have in common is kept in an object of its own, until it is written.
QJsonValue sharedText(const QString& text);
/// `value` with each `sharedText` in it as a plain string.
QJsonValue withPlainTexts(const QJsonValue& value);

} // namespace levelweft
