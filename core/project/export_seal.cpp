#include "core/project/export_seal.h"

#include <QFile>
#include <QFileInfo>
#include <QtEndian>

#include <libdeflate.h>

namespace levelweft {
namespace {

constexpr QByteArrayView xmlSealStart("<!-- Levelweft export ");
constexpr QByteArrayView pngSealStart("tEXtLevelweftExport");
constexpr qsizetype pngLengthBytes = 4;
/// A seal starts within this many bytes of the file's end.
constexpr qsizetype sealReach = 64;

quint32 checksumOf(QByteArrayView bytes) {
    return libdeflate_crc32(0, bytes.data(), static_cast<std::size_t>(bytes.size()));
}

QByteArray checksumText(QByteArrayView bytes) {
    return QByteArray::number(checksumOf(bytes), 16).rightJustified(8, '0');
}

QByteArray pngChunkOf(const QByteArray& typeAndContent) {
    const auto bytesOfNumber = [](quint32 number) {
        QByteArray bytes(pngLengthBytes, 0);
        qToBigEndian(number, bytes.data());
        return bytes;
    };
    return bytesOfNumber(static_cast<quint32>(typeAndContent.size() - 4)) + typeAndContent +
           bytesOfNumber(checksumOf(typeAndContent));
}

/// Git may change the ends of lines in a checkout, which is no edit.
QByteArray withPlainLineEnds(QByteArrayView text) {
    QByteArray plain = QByteArray::fromRawData(text.data(), text.size());
    return plain.contains('\r') ? plain.replace("\r\n", "\n") : plain;
}

/// A file's bytes, split into its content and the ending that holds its seal.
class ExportedFile {
public:
    explicit ExportedFile(const QString& path) : ExportedFile(path, path) {}
    /// Reads the file as the kind that the extension of `name` says.
    ExportedFile(const QString& path, const QString& name)
        : file_(path), suffix_(QFileInfo(name).suffix().toLower()) {
        if (QFileInfo(path).isFile() && file_.open(QIODevice::ReadOnly)) {
            const uchar* start = file_.map(0, file_.size());
            bytes_ = {start, start ? file_.size() : 0};
        }
    }

    bool isReadable() const { return !bytes_.isEmpty(); }
    bool takesSeal() const { return isReadable() && (isPng() || suffix_ == "tmx" || suffix_ == "svg"); }
    QByteArrayView content() const { return bytes_.first(contentSize()); }
    QByteArrayView ending() const { return bytes_.sliced(contentSize()); }

    QByteArray sealedEnding() const {
        return isPng() ? pngChunkOf(pngSealStart.toByteArray() + '\0' + checksumText(content())) +
                             pngChunkOf("IEND")
                       : xmlSealStart.toByteArray() + checksumText(withPlainLineEnds(content())) + " -->\n";
    }

    bool isUnchanged() const {
        if (suffix_ == "glb") {
            return bytes_.contains(R"("generator":"Levelweft )");
        }
        return takesSeal() &&
               (isPng() ? ending().toByteArray() : withPlainLineEnds(ending())) == sealedEnding();
    }

private:
    bool isPng() const { return suffix_ == "png"; }

    qsizetype contentSize() const {
        const qsizetype from = std::max(bytes_.size() - sealReach, pngLengthBytes);
        const qsizetype seal = bytes_.indexOf(isPng() ? pngSealStart : xmlSealStart, from);
        const qsizetype ending = seal < 0 && isPng() ? bytes_.lastIndexOf("IEND") : seal;
        return ending < from ? bytes_.size() : ending - (isPng() ? pngLengthBytes : 0);
    }

    QFile file_;
    QString suffix_;
    QByteArrayView bytes_;
};

} // namespace

void sealExport(const QString& path) {
    qsizetype contentSize = 0;
    QByteArray plain;
    QByteArray sealed;
    if (const ExportedFile exported(path); exported.takesSeal()) {
        contentSize = exported.content().size();
        plain = exported.ending().toByteArray();
        sealed = exported.sealedEnding();
    }
    QFile file(path);
    if (sealed.isEmpty() || !file.open(QIODevice::ReadWrite | QIODevice::Unbuffered)) {
        return;
    }
    const auto endWith = [&](const QByteArray& ending) {
        return file.seek(contentSize) && file.write(ending) == ending.size() &&
               file.resize(contentSize + ending.size());
    };
    if (!endWith(sealed)) {
        endWith(plain);
    }
}

bool isUnchangedExport(const QString& path) {
    return ExportedFile(path).isUnchanged();
}

bool haveSameContent(const QString& path, const QString& otherPath) {
    const ExportedFile one(path);
    const ExportedFile other(otherPath, path);
    return one.isReadable() && one.content() == other.content();
}

} // namespace levelweft
