#include "core/format/tmx/source_map.h"

#include <QJsonArray>

namespace levelweft::tmx {
namespace {

constexpr QLatin1StringView sourceSection("tiled");

void writeSourceLayer(QXmlStreamWriter& xml, const SourceLayer& layer, const CellWriter& writeCells) {
    writeStart(xml, layer.element);
    for (const Element& child : layer.element.children) {
        if (child.name == u"data" && layer.element.name == u"layer" && writeCells) {
            writeStart(xml, child);
            writeCells(xml, layer);
            xml.writeEndElement();
        } else {
            writeElement(xml, child);
        }
    }
    for (const SourceObject& object : layer.objects) {
        writeElement(xml, object.element);
    }
    for (const SourceLayer& inner : layer.layers) {
        writeSourceLayer(xml, inner, writeCells);
    }
    xml.writeEndElement();
}

} // namespace

void writeSourceMap(QIODevice& device, const SourceLayer& root, const CellWriter& writeCells) {
    QXmlStreamWriter xml(&device);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(1);
    xml.writeStartDocument();
    writeSourceLayer(xml, root, writeCells);
    xml.writeEndDocument();
}

void keepSourceMap(Level& level, const SourceLayer& root, const QString& folder) {
    QBuffer text;
    text.open(QIODevice::WriteOnly);
    writeSourceMap(text, root);
    const QStringList lines = QString::fromUtf8(text.data()).trimmed().split('\n').mid(1);
    level.sections[sourceSection] = QJsonObject{{"file", folder}, {"map", QJsonArray::fromStringList(lines)}};
}

bool hasSourceMap(const Level& level) {
    return !level.sections[sourceSection]["map"].toArray().isEmpty();
}

QString sourceFolderOf(const Level& level) {
    return level.sections[sourceSection]["file"].toString();
}

QByteArray sourceMapTextOf(const Level& level) {
    return level.sections[sourceSection]["map"].toVariant().toStringList().join('\n').toUtf8() + '\n';
}

} // namespace levelweft::tmx
