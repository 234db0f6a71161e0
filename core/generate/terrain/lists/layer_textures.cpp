#include "core/generate/terrain/lists/layer_textures.h"

#include "core/base/packed_text.h"
#include "core/base/recent.h"
#include "core/generate/terrain/lists/terrain_lists.h"
#include "core/model/ground/field.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QImageReader>
#include <QRegularExpression>

namespace levelweft {
namespace {

constexpr int largestTexture = 1024;

struct RecentTextures : Recent<QImage, mostGroundLayers> {};

/// Stores the layer's texture in `copies`, named by a hash of its bytes, and sets the layer's color to the
/// texture's average.
Result<> copyTexture(Values& layer, QJsonObject& copies) {
    const QString path = layer.text("texture");
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    QImage image = reader.read().convertToFormat(QImage::Format_RGB32);
    if (image.isNull()) {
        return fail("this texture cannot be read: " + reader.errorString().toLower(), path);
    }
    if (std::max(image.width(), image.height()) > largestTexture) {
        image = image.scaled(image.size().boundedTo({largestTexture, largestTexture}), Qt::IgnoreAspectRatio,
                             Qt::SmoothTransformation);
    }
    QBuffer png;
    image.save(&png, "png");
    const QString name =
        "texture_" + QCryptographicHash::hash(png.data(), QCryptographicHash::Sha1).left(6).toHex() + ".png";
    copies[name] = sharedText(png.data().toBase64());
    layer.set("texture", name);
    layer.set("color",
              image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0).name());
    return {};
}

} // namespace

Result<> copyTextures(Values& terrain, QJsonObject& data) {
    Result<ListEntries> layers = layerList().read(terrain);
    if (!layers) {
        return fail(layers.error());
    }
    const QJsonObject before = data.take("textures").toObject();
    QJsonObject copies;
    for (Values& layer : *layers) {
        if (const QString name = layer.text("texture"); before.contains(name)) {
            copies[name] = before[name];
        } else if (!name.isEmpty()) {
            if (Result<> copied = copyTexture(layer, copies); !copied) {
                return copied;
            }
            terrain = layerList().written(terrain, *layers);
        }
    }
    if (!copies.isEmpty()) {
        data["textures"] = copies;
    }
    return {};
}

QByteArray textureBytes(const QJsonObject& data, const QString& name) {
    // The name becomes that of a file among the maps.
    static const QRegularExpression copyName("^texture_[0-9a-f]+\\.png$");
    return copyName.match(name).hasMatch()
               ? QByteArray::fromBase64(withPlainTexts(data["textures"][name]).toString().toLatin1())
               : QByteArray();
}

std::shared_ptr<const QImage> textureImage(const QJsonObject& data, const QString& name,
                                           const Assets& assets) {
    auto& recent = assets.part<RecentTextures>();
    if (auto known = recent.find(name)) {
        return known;
    }
    const QImage image = QImage::fromData(textureBytes(data, name), "png");
    return image.isNull() ? nullptr : recent.keep(name, std::make_shared<const QImage>(image));
}

} // namespace levelweft
