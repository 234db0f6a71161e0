#pragma once

#include "core/format/tmx/source_map.h"
#include "core/model/layers.h"
#include "core/model/stage.h"

namespace levelweft::tmx {

/// The context of the layer or group whose opening tag is `element`, combined with `outer`, that of the
/// enclosing group.
LayerContext contextOfLayer(XmlFile& xml, const Element& element, const LayerContext& outer);

/// Gives the layer a name that none of `layers` has, and puts it on top of them.
void listLayer(LayerList& layers, LayerContext& context, const QString& group);

/// The picture of an <imagelayer>, if it names one.
std::optional<ImageLayer> imageOfLayer(const XmlFile& xml, const SourceLayer& layer,
                                       const MapGeometry& geometry);
/// Makes the <imagelayer> show `image`, or no picture, changing only what differs. Paths are relative to
/// `folder`.
void setImageOfLayer(Element& element, const ImageLayer* image, const QString& folder);

} // namespace levelweft::tmx
