#pragma once

#include "core/format/ldtk/project_prefabs.h"
#include "core/model/dressing/level_dressing.h"

namespace levelweft::ldtk {

/// Where a tile's object lies, in pixels from the top left corner that LDtk gives for it.
QPointF tileAnchorOf(const QJsonValue& layerDefinition, const Tileset& tileset, int cellPixels);
/// The fields of a tile that is `alpha` opaque.
Fields withTileOpacity(const Fields& fields, double alpha);

/// Makes the project's dressing of its auto-layer rules: a rule set for each layer that has rules, and a
/// further one for each other tileset that a level gives that layer.
class AutoLayers {
public:
    AutoLayers(const ProjectFile& project, Palette& palette, ProjectArt& art, const ProjectPrefabs& prefabs)
        : project_(project), palette_(palette), art_(art), prefabs_(prefabs) {}

    /// Puts the rules for this layer, drawn with that tileset, into the palette if they are not there yet.
    /// Returns the layer that they dress, which is empty when there is nothing to dress it with.
    Result<QString> ruleSetFor(const QJsonValue& layerDefinition, const QJsonValue& tilesetUid);
    /// The seed and the groups of rules that a level has on one of its layers.
    LayerDressing dressingFor(const QJsonValue& level, const QJsonValue& layer) const;

private:
    QString freeArtLayer(const QJsonValue& layerDefinition, const QString& origin) const;

    const ProjectFile& project_;
    Palette& palette_;
    ProjectArt& art_;
    const ProjectPrefabs& prefabs_;
    /// By the uids of the layer and the tileset.
    std::map<std::pair<int, int>, QString> artLayers_;
};

} // namespace levelweft::ldtk
