#pragma once

#include "core/model/layers.h"

class QWidget;

namespace levelweft {

struct LayerAnswer {
    QString name;
    LayerLook look;
};

/// Shows the form for the name and look of `layer`, or for a new layer if that is empty. Null when it was
/// cancelled.
std::optional<LayerAnswer> askAboutLayer(QWidget* parent, const LayerList& layers, const QString& layer);

} // namespace levelweft
