#pragma once

#include "core/format/tmx/typed_properties.h"

#include <QJsonArray>

namespace levelweft::tmx {

/// The classes and enums of a Tiled project, and the object types that came before those.
class ProjectTypes {
public:
    /// From the .tiled-project in `folder` or the nearest folder above it. Without one there are none.
    static Result<ProjectTypes> above(const QString& folder);

    /// With their defaults. The members of a member are named "class.member".
    PropertyTypes membersOf(const QString& kind) const;
    /// A text whose type is one of the enums becomes a choice.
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
