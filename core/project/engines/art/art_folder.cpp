#include "core/project/engines/art/art_folder.h"

#include "core/base/files.h"
#include "core/model/art/pictures.h"

#include <QBuffer>
#include <QColorSpace>
#include <QCryptographicHash>
#include <QRegularExpression>

namespace levelweft {
namespace {

QByteArray pngForEngines(const QImage& picture) {
    QImage image = picture.convertToFormat(QImage::Format_ARGB32);
    // Levelweft shows pixel values as they are, whereas an engine would apply the picture's gamma to them.
    image.setColorSpace({});
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace

QString ArtFolder::nameFor(const QString& stem, const QString& extension, const QByteArray& identity) {
    static const QRegularExpression forbidden("[^A-Za-z0-9_]");
    const QByteArray hash = QCryptographicHash::hash(identity, QCryptographicHash::Md5).toHex().left(12);
    return QString(stem).replace(forbidden, "_").left(40) + '-' + QString::fromLatin1(hash) + '.' + extension;
}

void ArtFolder::keep(const QString& name, const std::function<QByteArray()>& make) {
    kept_ += name;
    if (written_ && !hasFile(name)) {
        written_ = writeFile(folder_.filePath(name + ".bytes"), make());
    }
}

QString ArtFolder::put(const QString& stem, const QString& extension, const QByteArray& bytes) {
    QString name = nameFor(stem, extension, bytes);
    keep(name, [&] { return bytes; });
    return name;
}

QString ArtFolder::putImage(const QString& stem, const QImage& image) {
    return put(stem, "png", pngForEngines(image));
}

QString ArtFolder::putPicture(const QString& path, std::optional<QRgb> transparent) {
    const auto [known, isNew] = pictures_.try_emplace({path, transparent});
    if (!isNew) {
        return known->second;
    }
    const QByteArray source = readFile(path).value_or(QByteArray());
    QString name = nameFor(QFileInfo(path).completeBaseName(), "png",
                           source + (transparent ? QByteArray::number(*transparent) : QByteArray()));
    QImage image;
    if (!hasFile(name)) {
        image = transparent ? Pictures().image(path, transparent) : readPicture(path).value_or(QImage());
        if (image.isNull()) {
            note(QString("The picture %1 cannot be read, so the game does not get it.").arg(path));
            return {};
        }
    }
    keep(name, [&] { return pngForEngines(image); });
    known->second = name;
    return name;
}

Result<QStringList> ArtFolder::finish(const QByteArray& catalog) {
    if (const QString path = catalogIn(folder_.path()); written_ && readFile(path) != catalog) {
        written_ = writeFile(path, catalog);
    }
    return written_.map([&] {
        // Unity puts a .meta file beside each.
        static const QRegularExpression ours(R"(^(\w*-[0-9a-f]{12}\.(?:png|jpg|mesh))\.bytes(?:\.meta)?$)");
        for (const QString& file : folder_.entryList(QDir::Files)) {
            if (const auto found = ours.match(file); found.hasMatch() && !kept_.contains(found.captured(1))) {
                folder_.remove(file);
            }
        }
        notes_.removeDuplicates();
        return notes_;
    });
}

} // namespace levelweft
