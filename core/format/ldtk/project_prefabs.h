#pragma once

#include "core/format/ldtk/typed_fields.h"

namespace levelweft::ldtk {

/// Puts a prefab into the palette for each of a project's IntGrid values and entities. Those of an earlier
/// import of the same project keep what the designer has made of them.
class ProjectPrefabs {
public:
    ProjectPrefabs(const ProjectFile& project, Palette& palette, ProjectArt& art, const TypedFields& fields,
                   tmx::Notes& notes);

    /// For a value that the layer does not define, a name that no object has unless the level holds that
    /// value.
    Name ofValue(const QJsonValue& layerDefinition, int value) const;
    Name ofEntity(const QJsonValue& entity) const;
    /// The prefab whose one object holds a level's own fields.
    Name ofLevelFields() const { return levelFields_; }

private:
    void addValues(const QJsonValue& layer);
    void addEntity(const QJsonValue& definition);
    /// Lists `prefab` under the first of `names` that is free or its own, else under a numbered one.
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

/// The level's layer for what is placed on one of the project's.
QString layerNameFor(const QJsonValue& layerDefinition);

} // namespace levelweft::ldtk
