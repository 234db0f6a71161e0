#pragma once

#include "core/format/tmx/properties/typed_properties.h"

#include <QJsonArray>

namespace levelweft::tmx {

/// The classes and enums of a Tiled project, and the object types that older projects have instead.
class ProjectTypes {
public:
    /// Reads the .tiled-project file in `folder` or the nearest folder above it. The result is empty if there
    /// is none.
    static Result<ProjectTypes> above(const QString& folder);

    /// The members of a class, with their defaults. Nested members are named "outer.inner".
    PropertyTypes membersOf(const QString& kind) const;
    /// Turns a text property whose Tiled type is one of the enums into a choice.
    Property withChoices(Property property) const;

private:
    Result<> readProject(const QString& path);
    Result<> readObjectTypes(const QString& path);
    void addMembers(PropertyTypes& members, const QString& kind, const QString& prefix,
                    QStringList within) const;

    QHash<QString, QJsonArray> classes_;
    QHash<QString, QStringList> enums_;
};

} // namespace levelweft::tmx
