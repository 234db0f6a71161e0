#include "tests/support/model_fixtures.h"

#include "tests/support/fixtures.h"

#include <QBuffer>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

namespace levelweft {

QByteArray boxObj(Vec3 low, Vec3 high, QRgb color, int squares) {
    QString text;
    const QString tint =
        QString("%1 %2 %3").arg(qRed(color) / 255.0).arg(qGreen(color) / 255.0).arg(qBlue(color) / 255.0);
    for (int face = 0; face < 6 * squares * squares; ++face) {
        const int axis = face % 3;
        const bool isHigh = face % 6 >= 3;
        const QPoint square(face / 6 % squares, face / 6 / squares);
        for (const QPoint corner : {QPoint(0, 0), QPoint(1, 0), QPoint(1, 1), QPoint(0, 1)}) {
            const QPointF share = QPointF(square + (isHigh ? corner : corner.transposed())) / squares;
            Vec3 point = isHigh ? high : low;
            const auto set = [&](int along, double part) {
                point[along] = std::lerp(low[along], high[along], static_cast<float>(part));
            };
            set((axis + 1) % 3, share.x());
            set((axis + 2) % 3, share.y());
            text += QString("v %1 %2 %3 %4\n").arg(point.x).arg(point.y).arg(point.z).arg(tint);
        }
        text += "f -4 -3 -2 -1\n";
    }
    return text.toLatin1();
}

QByteArray quarteredPng() {
    constexpr int side = 32;
    constexpr std::array<QRgb, 4> colors = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};
    QImage image(side, side, QImage::Format_RGB32);
    for (int at = 0; at < side * side; ++at) {
        image.setPixel(at % side, at / side, colors.at(at % side * 2 / side + at / side * 2 / side * 2));
    }
    QBuffer file;
    image.save(&file, "png");
    return file.data();
}

QJsonObject squareGltf(const QString& uri, const QJsonObject& transform) {
    QByteArray data;
    for (const auto [u, v] : {std::array{0.0F, 0.0F}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
        const std::array vertex = {2 * u - 1, 0.0F, 2 * v - 1, u, v};
        data.append(reinterpret_cast<const char*>(vertex.data()), sizeof(vertex));
    }
    const QString text =
        R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "extensionsUsed": ["KHR_texture_transform"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": %1}}}}],
        "textures": [{"source": 0}], "images": [{"uri": "%2"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 6, "type": "VEC2"}],
        "bufferViews": [{"buffer": 0, "byteLength": 120, "byteStride": 20}],
        "buffers": [{"byteLength": 120, "uri": "data:application/octet-stream;base64,%3"}]})";
    return QJsonDocument::fromJson(
               text.arg(QString(jsonBytes(transform)), uri, QString(data.toBase64())).toUtf8())
        .object();
}

QByteArray jsonBytes(const QJsonObject& json) {
    return QJsonDocument(json).toJson();
}

QJsonObject glbJson(const QString& path) {
    const QByteArray bytes = bytesOf(path);
    return QJsonDocument::fromJson(bytes.mid(20, qFromLittleEndian<quint32>(bytes.constData() + 12)))
        .object();
}

} // namespace levelweft
