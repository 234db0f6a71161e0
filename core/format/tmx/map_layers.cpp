#include "core/format/tmx/map_layers.h"

#include "core/base/words.h"
#include "core/format/tmx/tilesets/tileset_elements.h"

#include <QDir>

namespace levelweft::tmx {
namespace {

QRgb tintedBy(QRgb one, QRgb other) {
    const auto channel = [&](int (*part)(QRgb)) { return (part(one) * part(other) + 127) / 255; };
    return qRgba(channel(qRed), channel(qGreen), channel(qBlue), channel(qAlpha));
}

} // namespace

LayerContext contextOfLayer(XmlFile& xml, const Element& element, const LayerContext& outer) {
    LayerContext context = outer;
    if (++context.depth > nestingLimit) {
        xml.refuse("groups are nested deeper than the limit of 256 levels");
    }
    const bool isOldImage =
        element.name == u"imagelayer" && !element.has("offsetx") && !element.has("offsety");
    context.offset += isOldImage ? xml.point(element, "x", "y") : xml.point(element, "offsetx", "offsety");
    context.isHidden = context.isHidden || element["visible"] == "0";
    const QPointF parallax = xml.point(element, "parallaxx", "parallaxy", 1);
    context.look = {
        .opacity = outer.look.opacity * std::clamp(xml.number(element, "opacity", 1), 0.0, 1.0),
        .parallax = {outer.look.parallax.x() * parallax.x(), outer.look.parallax.y() * parallax.y()},
        .tint = tintedBy(outer.look.tint, tiledColor(element["tintcolor"]).value_or(LayerLook().tint))};
    context.name = element["name"];
    return context;
}

void listLayer(LayerList& layers, LayerContext& context, const QString& group) {
    QString stem = context.name.simplified().isEmpty() ? "Layer" : context.name.simplified();
    if (layers.looks.contains(stem) && !group.isEmpty()) {
        stem = group.simplified() + '/' + stem;
    }
    context.name = freeName(stem, " ", [&](const QString& name) { return layers.looks.contains(name); });
    layers.names += context.name;
    context.look.extraJson[sourceLayerMember] = layers.names.size();
    layers.looks[context.name] = context.look;
}

std::optional<ImageLayer> imageOfLayer(const XmlFile& xml, const SourceLayer& layer,
                                       const MapGeometry& geometry) {
    const Element& image = layer.element.child("image");
    if (image["source"].isEmpty()) {
        return std::nullopt;
    }
    return ImageLayer{
        layer.context.name,         xml.resolved(image["source"]),   geometry.pointAt(layer.context.offset),
        tiledColor(image["trans"]), layer.element["repeatx"] == "1", layer.element["repeaty"] == "1"};
}

void setImageOfLayer(Element& element, const ImageLayer* image, const QString& folder) {
    const QString source = element.child("image")["source"];
    if (!source.isEmpty() && (!image || image->file != QDir::cleanPath(QDir(folder).filePath(source)))) {
        element.removeChildren("image");
    }
    if (!image) {
        return;
    }
    Element& picture = element.ensureChild("image");
    if (!picture.has("source")) {
        picture.set("source", QDir(folder).relativeFilePath(image->file));
    }
    if (image->transparent != tiledColor(picture["trans"])) {
        picture.set("trans", image->transparent ? tiledColorText(*image->transparent).mid(1) : "");
    }
    element.setUnless("repeatx", image->repeatsAcross ? 1 : 0, 0);
    element.setUnless("repeaty", image->repeatsDown ? 1 : 0, 0);
}

} // namespace levelweft::tmx
