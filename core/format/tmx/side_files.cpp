#include "core/format/tmx/side_files.h"

#include "core/base/files.h"
#include "core/format/tmx/syntax/xml_file.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDir>

namespace levelweft::tmx {
namespace {

constexpr const char* signatureKey = "LevelweftTileset";

QString digestOf(const QImage& picture) {
    const QImage plain = picture.convertToFormat(QImage::Format_ARGB32);
    const QByteArrayView pixels(plain.constBits(), plain.sizeInBytes());
    return QString::fromLatin1(QCryptographicHash::hash(pixels, QCryptographicHash::Sha1).toHex());
}

QByteArray encoded(const QImage& picture) {
    constexpr int lightCompression = 80;
    QBuffer png;
    picture.save(&png, "png", lightCompression);
    return png.data();
}

/// Recognizes a picture from an older export, which has no digest, by its size and by being encoded byte for
/// byte as an export would encode it. A picture saved by a paint program is encoded differently.
bool isUnsignedExport(const QImage& picture, const QByteArray& bytes) {
    return picture.format() == QImage::Format_ARGB32 && picture.width() >= 8 * tilePixels &&
           picture.width() % tilePixels == 0 && picture.height() % tilePixels == 0 &&
           encoded(picture) == bytes;
}

} // namespace

QStringList filesUsedByMap(const QString& mapPath) {
    QStringList documents = {realPath(mapPath)};
    QStringList roots = {"map"};
    QStringList pictures;
    QString path = mapPath;
    for (qsizetype at = 0; at < documents.size(); path = documents.value(++at)) {
        for (XmlFile xml(path, roots[at]); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            const QString reference =
                xml.attributes()
                    .value(QLatin1String(xml.name() == u"object" ? "template" : "source"))
                    .toString();
            if (reference.isEmpty()) {
                continue;
            }
            const QString used = realPath(QFileInfo(path).dir().filePath(reference));
            if (xml.name() == u"image") {
                pictures += used;
            } else if (!documents.contains(used)) {
                documents += used;
                roots += xml.name() == u"object" ? "template" : "tileset";
            }
        }
    }
    pictures.removeDuplicates();
    return documents.mid(1) + pictures;
}

QString tilesetPicturePath(const QString& mapPath) {
    return withExtension(mapPath, "tileset.png");
}

QByteArray signedPng(const QImage& picture) {
    QImage plain = picture.convertToFormat(QImage::Format_ARGB32);
    plain.setText(signatureKey, digestOf(plain));
    return encoded(plain);
}

Result<> checkPictureIsOurs(const QString& path) {
    if (!QFileInfo::exists(path)) {
        return {};
    }
    return readFile(path).and_then([&](const QByteArray& bytes) -> Result<> {
        const QImage picture = QImage::fromData(bytes, "png");
        const QString signature = picture.text(signatureKey);
        if (signature.isEmpty() ? isUnsignedExport(picture, bytes) : signature == digestOf(picture)) {
            return {};
        }
        return fail("the map's tileset picture would replace this file, which no export made or which was "
                    "changed since; move it, or give the map another name",
                    path);
    });
}

} // namespace levelweft::tmx
