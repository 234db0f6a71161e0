#pragma once

#include "core/format/ldtk/typed_fields.h"

namespace levelweft::ldtk {

/// Adds a prefab to the palette for each of a project's IntGrid values and entities. Prefabs from an earlier
/// import of the same project keep the designer's changes, and only their properties are refreshed.
class ProjectPrefabs {
public:
    ProjectPrefabs(const ProjectFile& project, Palette& palette, ProjectArt& art, const TypedFields& fields,
                   tmx::Notes& notes);

    /// The prefab for an IntGrid value. A value that the layer does not define gets a made-up name, which is
    /// not added to the palette.
    Name ofValue(const QJsonValue& layerDefinition, int value) const;
    Name ofEntity(const QJsonValue& entity) const;
    /// The prefab whose one object holds a level's own fields.
    Name ofLevelFields() const { return levelFields_; }

private:
    void addValues(const QJsonValue& layer);
    void addEntity(const QJsonValue& definition);
    /// Adds `prefab` under the first free one of `names`, or else under a numbered name. If an earlier import
    /// made a prefab for the same `key`, that one is reused. Returns the name.
    Name add(Prefab prefab, const QStringList& names, const QString& key);

    const ProjectFile& project_;
    Palette& palette_;
    ProjectArt& art_;
    const TypedFields& fields_;
    tmx::Notes& notes_;
    /// By the layer's uid and the value.
    std::map<std::pair<int, int>, Name> values_;
    QHash<int, Name> entities_;
    Name levelFields_;
};

/// The name of the level's layer that stands for an LDtk layer.
QString layerNameFor(const QJsonValue& layerDefinition);

} // namespace levelweft::ldtk
