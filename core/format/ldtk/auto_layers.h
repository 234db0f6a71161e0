#pragma once

#include "core/format/ldtk/project_prefabs.h"
#include "core/model/dressing/level_dressing.h"

namespace levelweft::ldtk {

/// Where a tile's object lies, in pixels from the top left corner that LDtk gives for it.
QPointF tileAnchorOf(const QJsonValue& layerDefinition, const Tileset& tileset, int cellPixels);
/// Adds tileOpacity to `fields` when `alpha` is below 1.
Fields withTileOpacity(const Fields& fields, double alpha);

/// Converts LDtk's auto-layer rules into dressing: a rule set for each layer that has rules, and a further
/// one for each other tileset that a level gives that layer.
class AutoLayers {
public:
    AutoLayers(const ProjectFile& project, Palette& palette, ProjectArt& art, const ProjectPrefabs& prefabs)
        : project_(project), palette_(palette), art_(art), prefabs_(prefabs) {}

    /// Adds the rule set for this layer and tileset to the palette, unless it is there already. Returns the
    /// name of the layer that the rules draw on, or an empty string when the layer has no rules, source or
    /// tileset.
    Result<QString> ruleSetFor(const QJsonValue& layerDefinition, const QJsonValue& tilesetUid);
    /// The seed and the groups of rules that a level has on one of its layers.
    LayerDressing dressingFor(const QJsonValue& level, const QJsonValue& layer) const;

private:
    QString freeArtLayer(const QJsonValue& layerDefinition, const QString& origin) const;

    const ProjectFile& project_;
    Palette& palette_;
    ProjectArt& art_;
    const ProjectPrefabs& prefabs_;
    /// The results of `ruleSetFor`, by the uids of the layer and the tileset.
    std::map<std::pair<int, int>, QString> artLayers_;
};

} // namespace levelweft::ldtk
