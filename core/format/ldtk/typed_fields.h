#pragma once

#include "core/format/ldtk/project_art.h"

#include <QSet>

namespace levelweft::ldtk {

/// Turns the pixels of one level, with y down, into its world units.
struct LevelFrame {
    QPointF pointAt(QPointF pixel) const {
        return {pixel.x() / cellPixels - 0.5, rows - 0.5 - pixel.y() / cellPixels};
    }

    double cellPixels = 16;
    int rows = 1;
};

/// Converts LDtk's field definitions into declared properties, and its field values into objects' fields.
class TypedFields {
public:
    TypedFields(const ProjectFile& project, ProjectArt& art, const QString& levelFolder);

    DeclaredProperties declarations(const QJsonArray& fieldDefinitions) const;
    /// Whether entities of this definition refer to entities of the same definition in other levels.
    bool isDoorway(const QJsonValue& entityUid) const { return doorways_.contains(entityUid.toInt()); }

    /// `fields` with the field values of `owner`, an entity or a level. `grid` is the size in pixels of the
    /// cells in which its points are given.
    Fields withValues(Fields fields, const QJsonValue& owner, const QString& levelName,
                      const LevelFrame& frame, int grid);

private:
    struct Entity {
        QString levelName;
        int definition = 0;
    };

    void findReferencesAcrossLevels(const QJsonValue& entity, const QString& levelName);
    Property declaration(const QJsonValue& definition) const;
    QString textOf(const QJsonValue& value, const QString& type, const QString& levelName,
                   const LevelFrame& frame, int grid);

    const ProjectFile& project_;
    ProjectArt& art_;
    QDir levelFolder_;
    /// By iid.
    QHash<QString, Entity> entities_;
    /// The uids of the fields that somewhere refer to another level.
    QSet<int> crossLevelFields_;
    /// The uids of the entity definitions that are doorways.
    QSet<int> doorways_;
};

} // namespace levelweft::ldtk
