#pragma once

#include <QHash>
#include <QString>

namespace levelweft {

/// How the designer is working with a layer. It belongs to the view and is not saved with the level.
struct LayerState {
    bool visible = true;
    bool locked = false;

    bool isEditable() const { return visible && !locked; }
    bool operator==(const LayerState&) const = default;
};

/// By layer name. A layer that is not listed has the default state.
using LayerStates = QHash<QString, LayerState>;

} // namespace levelweft
